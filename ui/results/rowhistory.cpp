#include "ui/results/rowhistory.h"

#include "model/tr.h"
#include "ui/document/figures.h"

namespace starwright {
namespace {

QString versionEvent(bool isFirst, bool wasDeleted, bool isDeleted)
{
    if (isDeleted)
        return Tr::tr("Flagged as deleted");
    if (isFirst)
        return Tr::tr("First loaded");
    return wasDeleted ? Tr::tr("Back in the source") : QString();
}

QString versionPeriod(const Version &version, bool showsTime)
{
    const auto moment = [showsTime](const QDateTime &utc) {
        const QDateTime local = utc.toLocalTime();
        return showsTime ? dayText(local.date()) + local.toString(" HH:mm") : dayText(local.date());
    };
    const QDateTime &from = version.validFrom;
    const QDateTime &to = version.validTo;
    if (from.isValid())
        return to.isValid() ? Tr::tr("%1 to %2").arg(moment(from), moment(to))
                            : Tr::tr("Since %1").arg(moment(from));
    return to.isValid() ? Tr::tr("Until %1").arg(moment(to)) : Tr::tr("From the beginning");
}

bool startOnOneDay(const Version &one, const Version &other)
{
    return one.validFrom.toLocalTime().date() == other.validFrom.toLocalTime().date();
}

} // namespace

QList<ShownVersion> shownVersions(const Table &table, const QList<Version> &stored)
{
    const bool showsTime = std::ranges::adjacent_find(stored, startOnOneDay) != stored.end();
    QList<ShownVersion> shown;
    for (qsizetype i = 0; i < stored.size(); ++i) {
        const Version &version = stored[i];
        const Version before = stored.value(i + 1);
        ShownVersion each = {
            .number = stored.size() - i,
            .state = version.validTo.isValid() ? ShownVersion::State::Past : ShownVersion::State::Current,
            .isDeleted = version.isDeleted,
            .from = version.validFrom,
            .to = version.validTo,
            .period = versionPeriod(version, showsTime) + " · " + Tr::tr("Run %1").arg(version.processId),
            .event = version.isPlaceholder
                         ? Tr::tr("A placeholder, until its row arrives")
                         : versionEvent(i + 1 == stored.size(), before.isDeleted, version.isDeleted),
            .row = {version.cells, before.cells}};
        for (qsizetype cell = 0; cell < table.columns.size(); ++cell) {
            const Column &column = table.columns[cell];
            const GridColumn candidate = {column.name.text(), {}, cellFormat(column, {}), cell};
            if (candidate.isChangedIn(each.row))
                each.changed.append(candidate);
        }
        shown.append(each);
    }
    return shown;
}

std::optional<ShownVersion> pendingVersion(const Table &table, const QList<GridColumn> &columns,
                                           const Row &row, qsizetype number)
{
    if (!row.mark || row.mark == Mark::Unchanged || row.isIgnored)
        return {};
    // Target Output ends with the Delete Flag.
    const bool wasDeleted = row.mark == Mark::Update && columns.last().isChangedIn(row);
    ShownVersion pending = {.number = number,
                            .state = ShownVersion::State::Pending,
                            .isDeleted = row.mark == Mark::Delete,
                            .period = Tr::tr("From the next run"),
                            .event =
                                versionEvent(row.mark == Mark::Insert, wasDeleted, row.mark == Mark::Delete),
                            .row = row};
    bool makesVersion = row.mark != Mark::Update || wasDeleted;
    for (const GridColumn &column : columns) {
        const Column *declared = findNamed(table.columns, column.title);
        if (!declared || !column.isChangedIn(row))
            continue;
        pending.changed.append(column);
        makesVersion = makesVersion || declared->onChange == OnChange::Version;
    }
    return makesVersion ? std::optional(pending) : std::nullopt;
}

} // namespace starwright
