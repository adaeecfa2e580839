#include "engine/load/vault.h"

#include "engine/load/hashing.h"
#include "engine/load/history.h"
#include "model/tr.h"
#include "model/vault.h"

namespace starwright {
namespace {

constexpr auto hasNoLaterRow = " AS n WHERE n.hash_key = t.hash_key AND n.load_time > t.load_time)";

} // namespace

QString latestSatelliteRows(const QString &satellite)
{
    return sql("(SELECT * FROM %1 AS t WHERE NOT EXISTS (SELECT 1 FROM %1%2)", satellite, hasNoLaterRow);
}

OrphanFindings judgeMissingParents(const LoadContext &context, const Delta &delta)
{
    OrphanFindings findings;
    for (const Field &field : delta.inserts > 0 ? context.shape.fields : QList<Field>()) {
        const Table *parent = field.isKey                  ? context.space.project.parentOf(context.table)
                              : field.column.isReference() ? field.parts.first().hub
                                                           : nullptr;
        const qint64 count =
            parent ? context.database.number(
                sql("SELECT count(*) FROM %1 AS d WHERE %2 AND NOT EXISTS (SELECT 1 FROM %3 AS p WHERE "
                    "p.hash_key = d.%4)",
                    delta.relation, hasMark(Mark::Insert), context.space.tables.read(storedTable(*parent)),
                    field.staged))
                   : 0;
        if (count == 0)
            continue;
        const QString finding =
            Tr::tr("In %Ln new row(s), %1 is a key that %2 does not have.", nullptr, int(count))
                .arg(listed(namesOf(inputsOf(field))), parent->name.text())
            + u' ';
        if (context.load.mappingOf(field.column.name).orphans.value_or(context.load.orphans) == Orphans::Fail)
            throw context.failure("orphans", finding + Tr::tr("Load those keys first."));
        findings.count += count;
        findings.warnings.append(finding + Tr::tr("Such rows join it once their key arrives."));
    }
    return findings;
}

RowInsert vaultInsert(const LoadContext &context, const Delta &delta)
{
    const Dialect &dialect = context.dialect;
    const bool isSatellite = context.table.kind == TableKind::Satellite;
    QHash<Name, QString> values = {
        {"hash_key", "d." + context.shape.field("hash_key")->staged},
        {"load_time",
         isSatellite ? timeAfterNewest(context, context.target(), "load_time") : context.clockLiteral()},
        {"record_source", literal(context.load.sourceSystem)},
        {"insert_process_id", QString::number(context.processId)},
    };
    QList<Expression> declared;
    bool carriesOver = false;
    for (const Column &column : storedDeclaredColumns(context.table)) {
        const Field *field = context.shape.field(column.name);
        carriesOver |= !field;
        declared.append({field ? "d." + field->staged : "t." + dialect.quoted(column.name), column.type});
        values.insert(column.name, declared.last().text);
    }
    if (isSatellite) {
        values.insert("hash_diff",
                      rowHash(dialect, hashAlgorithmOf(context.space.project, context.table), declared));
        values.insert("delete_flag", hasMark(Mark::Delete));
    }

    QStringList list;
    for (const Column &column : context.stored.columns)
        list.append(values.value(column.name));
    const Names columns = namesOf(context.stored.columns);
    const QString select = sql("SELECT %1\nFROM %2 AS d", commas(list), delta.relation);
    if (!carriesOver)
        return {columns, {select}};
    return {columns,
            {select + " LEFT JOIN ",
             sql(" AS t ON t.hash_key = %1 AND NOT EXISTS (SELECT 1 FROM ", values.value("hash_key")),
             hasNoLaterRow}};
}

} // namespace starwright
