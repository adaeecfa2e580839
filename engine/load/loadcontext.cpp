#include "engine/load/loadcontext.h"

#include "engine/database/nativeoperators.h"
#include "engine/values/excerpt.h"
#include "model/tr.h"

#include <QLocale>

namespace starwright {

LoadContext::LoadContext(const RunContext &run, const Load &loaded, LoadReport &outcome)
    : RunContext(run), database(space.database), dialect(space.dialect), load(loaded),
      table(*space.project.table(load.into)), stored(storedTable(table)), shape(shapeOf(space, load)),
      report(outcome)
{}

LoadContext::~LoadContext()
{
    space.tables.rollBack();
    // This only frees space early: scratch tables go with the connection in any case.
    NativeOperators *native = database.native();
    for (const QString &scratch : std::as_const(m_scratchTables)) {
        std::ignore = attempt([&] {
            if (native)
                isTest() ? native->shelve(scratch) : native->forget(scratch);
            if (!isTest())
                database.execute("DROP TABLE IF EXISTS " + scratch);
            return Done();
        });
    }
}

QString LoadContext::ownsRow() const
{
    return table.isKeyed() ? "t.source_system_id = " + literal(load.sourceSystem) : QString("TRUE");
}

QString LoadContext::isRealRow() const
{
    return table.kind == TableKind::Dimension ? "t.surrogate_key <> 0"
           : table.kind == TableKind::Hub     ? "t.insert_process_id <> 0"
                                              : "TRUE";
}

bool LoadContext::holdsOwnRows() const
{
    return database.hasRows(target(), table.isKeyed() ? ownsRow() : isRealRow());
}

QString LoadContext::sameKey(const QString &alias) const
{
    QStringList conditions;
    for (const Field &key : shape.keys())
        conditions.append(sql("t.%1 = %2.%3", dialect.quoted(key.column.name), alias, key.staged));
    return allOf(conditions << ownsRow());
}

QString LoadContext::updatedProcessIds() const
{
    return sql(
        "CASE WHEN t.update_process_ids = '[]' THEN '[%1]' "
        "WHEN t.update_process_ids = '[%1]' OR t.update_process_ids LIKE '%,%1]' THEN t.update_process_ids "
        "ELSE rtrim(t.update_process_ids, ']') || ',%1]' END",
        processId);
}

QString LoadContext::clockLiteral() const
{
    return dialect.constant(storedTime(clock), {TypeKind::TimestampTz});
}

NativeOperators *LoadContext::native() const
{
    return takesNoShortcuts || options.usesSqlAlone ? nullptr : database.native();
}

LoadContext::Scratch LoadContext::materialise(const char *purpose, const ResultColumns &columns,
                                              const QString &select, const QStringList &order)
{
    const QString name = newScratchTable(purpose);
    const qint64 rows = database.materialise(name, columns, select, order);
    reportScratch(rows);
    return {name, rows};
}

void LoadContext::reportScratch(qint64 rowsAdded) const
{
    if (rowsAdded >= 10'000)
        job.reportScratch(database.scratchBytes());
}

void LoadContext::makeWritable(const QString &scratchTable) const
{
    if (NativeOperators *native = database.native())
        native->unpack(scratchTable);
}

void LoadContext::index(const QString &scratchTable, const QStringList &columns) const
{
    if (database.native() && database.native()->isSortedBy(scratchTable, columns))
        return;
    makeWritable(scratchTable);
    database.execute(dialect.createIndex(database.unusedScratchName("index"), scratchTable, columns, false));
}

Failure LoadContext::failure(const QString &field, const QString &message) const
{
    return Failure({load.ref(), field, message});
}

QString quotedValue(const QString &value)
{
    constexpr qsizetype mostCharacters = 80;
    return Tr::tr("“%1”").arg(excerptOf(value, mostCharacters));
}

QString grouped(qint64 count)
{
    return QLocale().toString(count);
}

QString someOf(const QStringList &items, qint64 total)
{
    if (total <= items.size())
        return items.join(", ");
    return Tr::tr("%1 and %2 more").arg(items.join(", "), grouped(total - items.size()));
}

} // namespace starwright
