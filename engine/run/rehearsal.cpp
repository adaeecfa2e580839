#include "engine/run/rehearsal.h"

#include "engine/deploy/planning.h"
#include "engine/rows/queryrows.h"
#include "engine/run/player.h"
#include "engine/run/preflight.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// Source ID first, as people look for it.
QList<Field> shownFields(const Table &table, const Shape &shape)
{
    QList<Field> fields = shape.fields;
    if (table.hasSnapshotDate())
        fields.swapItemsAt(0, 1);
    return fields;
}

RowQuery rowsMarked(const Table &table, const LoadRows &rows, Mark mark)
{
    constexpr qint64 mostSortedRows = 100'000;
    const Delta &delta = *rows.delta;
    RowQuery query{.from = delta.relation + " AS d",
                   .condition = hasMark(mark),
                   .mark = mark,
                   .count = delta.count(mark)};
    if (mark == Mark::Unchanged) {
        query.from =
            sql("%1 AS d LEFT JOIN %2 AS c ON c.sw_row = d.sw_position", rows.stage.table, delta.relation);
        query.condition = "c.sw_row IS NULL AND d.sw_held IS NULL";
    } else {
        query.isIgnored = "NOT " + rows.isWritten;
    }
    if (!rows.shape.keys().isEmpty() || mark != Mark::Delete)
        query.order = "d.sw_position";
    // Source IDs are text, and 9 should still come before 10.
    if (table.isKeyed() && *query.count < mostSortedRows) {
        const QString sourceId = "d." + rows.shape.field("source_id")->staged;
        const bool isNumber =
            rows.shape.sourceId.size() == 1 && rows.shape.sourceId[0].type == Type{TypeKind::Integer};
        query.order = sql("%1, d.sw_position", isNumber ? sql("length(%1), %1", sourceId) : sourceId);
    }

    const bool flags = table.kind == TableKind::Dimension;
    const bool hasOld = mark == Mark::Update || (mark == Mark::Delete && flags);
    for (const Field &field : shownFields(table, rows.shape)) {
        query.cells.append({"d." + field.staged, field.column.type});
        if (hasOld)
            query.oldCells.append({"d." + field.old, field.column.type});
    }
    if (flags) {
        query.cells.append({mark == Mark::Delete ? "TRUE" : "FALSE", Type{TypeKind::Boolean}});
        if (hasOld)
            query.oldCells.append({"d.sw_flagged", Type{TypeKind::Boolean}});
    }
    return query;
}

FactDays factDaysOf(Database &database, const Table &table, const LoadRows &rows)
{
    const Field &day = *rows.shape.field("snapshot_date");
    FactDays days;
    for (const Mark mark : {Mark::Insert, Mark::Update, Mark::Delete, Mark::Unchanged}) {
        if (rows.delta->count(mark) == 0)
            continue;
        const RowQuery query = rowsMarked(table, rows, mark);
        for (const Record &record : database.records(
                 sql("SELECT d.%1, d.%2, count(*) FROM %3 WHERE %4 GROUP BY 1, 2", day.staged,
                     mark == Mark::Update ? day.old : day.staged, query.from, query.condition))) {
            days.marked.append({QDate::fromString(record[0], Qt::ISODate),
                                QDate::fromString(record[1], Qt::ISODate), mark, record[2].toLongLong()});
        }
    }
    days.hasSourceIdOnSeveralDays =
        database.hasRows(sql("(SELECT 1 FROM %1 GROUP BY %2 HAVING count(*) > 1)", rows.stage.table,
                             rows.shape.field("source_id")->staged),
                         "TRUE");
    return days;
}

class ChainRehearsal final : public Rehearsal
{
public:
    ChainRehearsal(const Project &project, const RunOptions &options, Job &job)
        : m_report(startReport(options))
    {
        m_timer.start();
        concludeReport(m_report, job, [&] { return play(project, options, job); });
    }

    const RunReport &report() const override { return m_report; }
    bool hasRows(const Name &load) const override { return m_rows.value(load).delta.has_value(); }
    qint64 markCount(const Name &load, Mark mark) const override
    {
        return m_rows.value(load).delta.value_or(Delta()).count(mark);
    }

    Result<SharedRows> sourceTable(const Name &load, const QString &search, Job &job) override
    {
        return withRows(load, job,
                        [&](const LoadRows &rows) { return inputRows(m_space, rows.read, search); });
    }

    Result<SharedRows> targetOutput(const Name &load, Marks marks, const QString &search, Job &job) override
    {
        return withRows(load, job, [&](const LoadRows &rows) {
            const Table &table = tableOf(load);
            Columns columns;
            for (const Field &field : shownFields(table, rows.shape))
                columns.append(field.column);
            if (table.kind == TableKind::Dimension)
                columns.append({"delete_flag", {TypeKind::Boolean}});
            QList<RowQuery> queries;
            for (const Mark mark : {Mark::Insert, Mark::Update, Mark::Delete, Mark::Unchanged}) {
                if (marks.testFlag(mark) && rows.delta->count(mark) > 0)
                    queries.append(rowsMarked(table, rows, mark));
            }
            return queryRows(m_space, columns, queries, search);
        });
    }

    Result<SharedRows> quarantined(const Name &load, const QString &search, Job &job) override
    {
        return withRows(load, job, [&](const LoadRows &rows) {
            Columns columns = {{"reason", {}}};
            RowQuery query{.from = rows.stage.table,
                           .condition = "sw_held IS NOT NULL",
                           .order = "sw_position",
                           .cells = {{rows.quarantineReason, Type()}},
                           .count = rows.stage.held};
            for (const ResultColumn &column : rows.read.columns) {
                columns.append({column.name, {}});
                query.cells.append({m_space->dialect.jsonValue("sw_held", column.name), Type()});
            }
            return queryRows(m_space, columns, {query}, search);
        });
    }

    Result<FactDays> days(const Name &load, Job &job) override
    {
        job.beginStep(Tr::tr("Counting the rows of each day"));
        return attemptOn(*m_space, job,
                         [&] { return factDaysOf(m_space->database, tableOf(load), m_rows.value(load)); });
    }

private:
    Problems play(const Project &project, const RunOptions &options, Job &job);
    const Table &tableOf(const Name &load) const
    {
        return *m_space->project.table(m_space->project.load(load)->into);
    }

    Result<SharedRows> withRows(const Name &load, Job &job,
                                const std::function<SharedRows(const LoadRows &)> &open) const
    {
        if (!hasRows(load))
            return Problem{{ObjectKind::Load, load},
                           {},
                           Tr::tr("The test of %1 did not get as far as comparing rows.").arg(load.text())};
        return attemptOn(*m_space, job, [&] { return open(m_rows.value(load)); });
    }

    RunReport m_report;
    QElapsedTimer m_timer;
    std::shared_ptr<Workspace> m_space;
    QHash<Name, LoadRows> m_rows;
};

Problems ChainRehearsal::play(const Project &project, const RunOptions &options, Job &job)
{
    const Selection selection = selectLoads(project, options, Access::Read);
    const QSet<ObjectRef> involved = involvedIn(project, {}, selection.played);
    // A test of everything answers for a run. One of a few Loads is not held up by work in progress
    // elsewhere.
    const bool isOfAll = options.names.isEmpty();
    if (Problems errors = isOfAll ? errorsOutsideDrafts(project) : errorsOf(project, involved);
        !errors.isEmpty())
        return errors;
    if (!selection.refusals.isEmpty())
        return selection.refusals;

    job.beginStep(Tr::tr("Checking the project"));
    m_space = std::make_shared<Workspace>(project, Access::Read);
    const Database::Watch watch(m_space->database, &job);
    const RunContext run{*m_space, job, options, nextProcessId(m_space->database),
                         clockOf(options, m_report)};
    Project deployed = project;
    deployed.tables.removeIf([&](const Table &table) { return !isOfAll && !involved.contains(table.ref()); });
    deployed.transformations.removeIf(
        [&](const Transformation &each) { return !isOfAll && !involved.contains(each.ref()); });
    if (Problems refusals = planOn(deployed, m_space->database).refusals; !refusals.isEmpty())
        return refusals;
    if (Problems errors = preflightErrors(run, selection.played); !errors.isEmpty())
        return errors;

    Player player(run, selection, m_report, nullptr, m_timer);
    player.play();
    m_rows = player.rows();
    return {};
}

} // namespace

std::shared_ptr<Rehearsal> testLoads(const Project &project, const RunOptions &options, Job &job)
{
    return std::make_shared<ChainRehearsal>(project, options, job);
}

} // namespace starwright
