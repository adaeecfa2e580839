#include "engine/load/duplicates.h"

#include "engine/load/loadinput.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// `record` has the count, the first and last line, then the key's values.
QString repeatedKey(const LoadContext &context, const Record &record, bool namesLines)
{
    const qsizetype keys = context.shape.keys().size();
    const bool isPerDay = context.table.isKeyed() && keys > 1;
    QString key = isPerDay ? Tr::tr("%1 on %2").arg(quotedValue(record[4]), record[3])
                           : quotedValue(record.mid(3, keys).join(u'|'));
    if (context.shape.versions == Versions::All)
        key = Tr::tr("%1 from %2 UTC").arg(key, record.last());
    QString times =
        record[0] == "2" ? Tr::tr("%1 twice").arg(key) : Tr::tr("%1 %2 times").arg(key, record[0]);
    const Source *source = context.space.project.source(context.load.input());
    if (!namesLines || !source || source->file.isEmpty() || record[1].isNull())
        return times;
    return (record[0] == "2" ? Tr::tr("%1 (lines %2 and %3)") : Tr::tr("%1 (first in line %2, last in %3)"))
        .arg(times, record[1], record[2]);
}

} // namespace

void checkGrain(const LoadContext &context, const Stage &stage)
{
    if (!stage.mayRepeat || context.shape.keys().isEmpty())
        return;
    const bool hasAnnounced = stage.count(SetAside::Fate::Announced) > 0;
    if (!hasAnnounced
        && context.database.number(
               sql("SELECT %1 FROM %2", context.dialect.repeats(stage.identity), stage.table))
               == 0)
        return;

    QStringList spelled;
    for (const QString &column : stage.identity)
        spelled.append(
            context.dialect.spelled({column, findNamed(stage.columns, column)->type}, Spelling::Fixed));
    const QString rows = stage.withAside(stage.identity + QStringList{"sw_line"}, [](const SetAside &aside) {
        return aside.fate == SetAside::Fate::Announced;
    });
    const QList<Record> repeated = context.database.records(sql(
        "SELECT count(*) OVER (), count(*), min(sw_line), max(sw_line), %1 FROM %2 AS s GROUP BY %3 HAVING "
        "count(*) > 1 ORDER BY %3 LIMIT 10",
        commas(spelled), rows, commas(stage.identity)));
    if (repeated.isEmpty())
        return;

    QStringList named;
    for (const Record &record : repeated)
        named.append(repeatedKey(context, record.mid(1), named.size() < 2));
    const bool isPerDay = context.table.isKeyed() && context.shape.keys().size() > 1;
    const Names columns = matchingInputs(context.load, namesOf(inputColumnsOf(context.space, context.load)));
    throw context.failure(
        "sourceId",
        (isPerDay ? Tr::tr("Output Contains Duplicates in Source ID Per Partition.")
                  : Tr::tr("Output Contains Duplicates in Source ID."))
            + u' '
            + Tr::tr("%1 has %2. Make each key come once, deduplicate the rows, or add to the Source ID "
                     "(%3) what tells them apart.")
                  .arg(listed(context.load.from), someOf(named, repeated[0][0].toLongLong()),
                       listed(columns)));
}

} // namespace starwright
