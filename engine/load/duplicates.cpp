#include "engine/load/duplicates.h"

#include "model/tr.h"

namespace starwright {

void failAtDuplicates(const LoadContext &context, const QString &stage)
{
    const QList<Field> keys = context.shape.keys();
    QStringList spelled;
    for (const Field &key : keys)
        spelled.append(context.dialect.spelled({key.staged, key.column.type}, Spelling::Fixed));
    const QList<Record> repeated =
        context.database.records(sql("SELECT count(*) OVER (), count(*), min(sw_line), max(sw_line), %1 FROM "
                                     "%2 GROUP BY %3 HAVING count(*) > 1 "
                                     "ORDER BY %3 LIMIT 10",
                                     commas(spelled), stage, commas(stagedNames(keys))));

    const bool isPerDay = context.table.isKeyed() && keys.size() > 1;
    const Source *source = context.space.project.source(context.load.input());
    QStringList named;
    for (const Record &record : repeated) {
        const QString key = isPerDay ? Tr::tr("%1 on %2").arg(quotedValue(record[5]), record[4])
                                     : quotedValue(record.mid(4).join(u'|'));
        const QString times =
            record[1] == "2" ? Tr::tr("%1 twice").arg(key) : Tr::tr("%1 %2 times").arg(key, record[1]);
        const bool hasLines = source && !source->file.isEmpty() && !record[2].isNull();
        const QString lines =
            record[1] == "2" ? Tr::tr("%1 (lines %2 and %3)") : Tr::tr("%1 (first in line %2, last in %3)");
        named.append(hasLines && named.size() < 2 ? lines.arg(times, record[2], record[3]) : times);
    }
    const Names columns =
        matchingInputs(context.load, namesOf(context.space.resolver.columns(context.load.input())));
    throw context.failure(
        "sourceId", (isPerDay ? Tr::tr("Output Contains Duplicates in Source ID Per Partition.")
                              : Tr::tr("Output Contains Duplicates in Source ID."))
                        + u' '
                        + Tr::tr("%1 has %2. Make each key come once, or add to the Source ID (%3) what "
                                 "tells these rows apart.")
                              .arg(context.load.input().text(),
                                   someOf(named, repeated.value(0).value(0).toLongLong()), listed(columns)));
}

} // namespace starwright
