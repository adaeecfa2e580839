#include "engine/load/orphans.h"

#include "engine/deploy/records.h"
#include "engine/load/keys.h"
#include "engine/load/lookup.h"
#include "engine/load/placeholders.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// Members whose Source ID is one of `values` but for case or blanks. A large Dimension is asked by its
/// index.
QString nearMisses(const LoadContext &context, const Reference &reference, const QStringList &values)
{
    const QString dimension = context.space.tables.read(storedTable(*reference.dimension));
    QStringList folded;
    QStringList variants;
    for (const QString &value : values) {
        const QString bare = value.trimmed();
        folded.append(sql("lower(%1)", literal(bare)));
        for (const QString &variant :
             {bare, bare.toUpper(), bare.toLower(), QString(bare + u' '), QString(u' ' + bare)})
            variants.append(literal(variant));
    }
    const QList<Record> members = context.database.records(
        sql("SELECT source_id FROM %1 AS t WHERE source_system_id = %2 AND source_id IN (%3) UNION "
            "SELECT source_id FROM (SELECT source_id, source_system_id FROM %1 AS t LIMIT 10000) AS t WHERE "
            "source_system_id = %2 AND lower(trim(source_id)) IN (%4) ORDER BY 1 LIMIT 3",
            dimension, literal(reference.sourceSystem), commas(variants), commas(folded)));
    QStringList named;
    for (const Record &member : members)
        named.append(quotedValue(member[0]));
    return named.isEmpty()
               ? QString()
               : u' ' + Tr::tr("But for case or blanks, they would match %1.").arg(named.join(", "));
}

void judgeOrphans(const LoadContext &context, const QString &zeroRows, const Field &field,
                  OrphanFindings &findings)
{
    const Reference &reference = *field.reference;
    const QList<Record> records =
        context.database.records(sql("SELECT %1, sum(count(*)) OVER (), count(*) OVER () FROM %2 WHERE %1 IS "
                                     "NOT NULL GROUP BY %1 ORDER BY %1 LIMIT 10",
                                     reference.unmatched, zeroRows));
    if (records.isEmpty())
        return;
    QStringList values;
    QStringList named;
    for (const Record &record : records) {
        values.append(record[0]);
        named.append(quotedValue(record[0]));
    }
    const qint64 count = records[0][1].toLongLong();
    const QString finding = Tr::tr("In %Ln row(s), %1 matches no member of %2: %3.", nullptr, int(count))
                                .arg(listed(namesOf(reference.inputs)), reference.dimension->name.text(),
                                     someOf(named, records[0][2].toLongLong()))
                            + nearMisses(context, reference, values) + u' ';
    findings.count += count;
    switch (reference.orphans) {
    case Orphans::Fail:
        throw context.failure("mapping." + field.column.name.text(),
                              finding
                                  + Tr::tr("Load those members first, or choose another way with orphans."));
    case Orphans::Unknown:
        findings.warnings.append(finding
                                 + Tr::tr("Such rows reference the unknown member until theirs arrives."));
        break;
    case Orphans::Quarantine:
        findings.warnings.append(finding
                                 + Tr::tr("Such rows wait in the quarantine until their member arrives."));
        break;
    case Orphans::Infer:
        findings.warnings.append(finding + Tr::tr("Placeholders stand in for those members."));
        break;
    }
}

QString notesOf(const LoadContext &context, const Field &field)
{
    return sql("table_name = %1 AND column_name = %2 AND source_system_id = %3",
               recordKey(context.table.name), recordKey(field.column.name),
               literal(context.load.sourceSystem));
}

void forgetOrphans(const LoadContext &context, const Field &field, const QString &keys)
{
    context.space.tables.remove(orphanRecords(),
                                {sql("%1 AND (%2) IN (%3)", notesOf(context, field),
                                     commas(context.dialect.quotedAll(keyColumns(context.table))), keys)});
}

qint64 repairReference(LoadContext &context, const Field &field)
{
    SelectLayers layers(context.dialect, orphanNotes(context, field), false);
    ResultColumns columns;
    QStringList values;
    for (const Field &key : context.shape.keys()) {
        columns.append({key.staged, key.column.type});
        values.append(
            sql("%1 AS %2", layers.add(SelectLayers::Read, "t." + key.column.name.text()), key.staged));
    }
    const QString found =
        lookUp(context, layers, *field.reference, layers.add(SelectLayers::Read, "t.unmatched"),
               layers.add(SelectLayers::Read, "t.as_of"));
    const auto [repairs, count] =
        context.materialise("repairs", columns << ResultColumn{"sw_found", Type{TypeKind::Integer}},
                            layers.select(values << found + " AS sw_found", found + " IS NOT NULL"));
    if (count == 0)
        return 0;

    const QString column = context.dialect.quoted(field.column.name);
    const QString matches = sql("%1 AND t.%2 = 0", context.sameKey("r"), column);
    const qint64 repaired =
        context.database.count(sql("%1 AS r CROSS JOIN %2", repairs, context.target()), matches);
    const RowUpdate::Assignment repair{field.column.name, "r.sw_found"};
    context.space.tables.update(
        context.stored,
        {{repair, {"update_process_ids", context.updatedProcessIds()}}, repairs + " AS r", matches});
    // The member was meant all along, so this makes no version.
    if (context.table.hasHistory()) {
        context.space.tables.update(storedHistory(context.table),
                                    {{repair}, repairs + " AS r", matches + " AND t.is_current"});
    }
    forgetOrphans(context, field,
                  sql("SELECT %1 FROM %2", commas(stagedNames(context.shape.keys())), repairs));
    return repaired;
}

} // namespace

QString orphanNotes(const LoadContext &context, const Field &field)
{
    return sql("(SELECT * FROM %1 AS t WHERE %2)", context.space.tables.read(orphanRecords()),
               notesOf(context, field));
}

void findZeroRows(LoadContext &context, Stage &stage)
{
    const QList<Field> references = context.shape.references();
    if (references.isEmpty())
        return;

    ResultColumns columns = {{"sw_row", Type{TypeKind::Integer}}, {"sw_held", Type()}};
    QStringList isZero;
    for (const Field &key : context.shape.keys())
        columns.append({key.staged, key.column.type});
    for (const Field &field : references) {
        isZero.append(field.staged + " = 0");
        columns << ResultColumn{field.reference->unmatched, Type()}
                << ResultColumn{field.reference->moment, Type{TypeKind::TimestampTz}};
    }
    stage.zeroRows =
        context
            .materialise("zeros", columns,
                         sql("SELECT sw_position AS %1 FROM %2 WHERE %3", commas(texts(namesOf(columns))),
                             notableRows(context, stage), anyOf(isZero)))
            .table;
    stage.held = context.database.count(stage.zeroRows, "sw_held IS NOT NULL");
}

OrphanFindings settleOrphans(LoadContext &context, Stage &stage)
{
    resolveSelfReferences(context, stage);
    findZeroRows(context, stage);
    OrphanFindings findings;
    for (const Field &field : context.shape.references()) {
        const qint64 before = findings.count;
        judgeOrphans(context, stage.zeroRows, field, findings);
        if (findings.count > before && field.reference->orphans == Orphans::Infer)
            inferMembers(context, stage, field);
    }
    return findings;
}

void noteOrphans(const LoadContext &context, const Stage &stage, const Delta &delta)
{
    if (!context.table.isKeyed() || stage.zeroRows.isEmpty())
        return;
    const QList<Field> keys = context.shape.keys();
    // The table will hold a staged row's references if the row is written or unchanged.
    QString rows = sql("%1 AS z WHERE z.sw_held IS NULL", stage.zeroRows);
    if (!context.writes(Mark::Insert) || !context.writes(Mark::Update)) {
        rows = sql(
            "%1 AS z LEFT JOIN %2 AS d ON d.sw_row = z.sw_row WHERE z.sw_held IS NULL AND coalesce(%3, %4)",
            stage.zeroRows, delta.relation,
            sql("CASE WHEN d.sw_row IS NOT NULL THEN %1 END", isWritten(context)),
            context.writes(Mark::Update) ? "TRUE" : "FALSE");
    }
    const QString goes =
        context.table.kind == TableKind::Fact ? "NOT " + hasMark(Mark::Insert) : hasMark(Mark::Update);
    const QString notes = context.space.tables.read(orphanRecords());
    for (const Field &field : context.shape.references()) {
        if (context.database.hasRows(notes, notesOf(context, field))) {
            forgetOrphans(context, field,
                          sql("SELECT %1 FROM %2 UNION ALL SELECT %3 FROM %4 AS d WHERE %5 AND %6",
                              commas(stagedNames(keys, "z.")), rows, commas(stagedNames(keys, "d.")),
                              delta.relation, goes, isWritten(context)));
        }
        if (field.reference->orphans != Orphans::Unknown)
            continue;
        context.space.tables.insert(orphanRecords(),
                                    {Names{"table_name", "column_name", "source_system_id"}
                                         + keyColumns(context.table) + Names{"unmatched", "as_of"},
                                     {sql("SELECT %1, %2, %3, %4, z.%5, z.%6 FROM %7 AND z.%5 IS NOT NULL",
                                          recordKey(context.table.name), recordKey(field.column.name),
                                          literal(context.load.sourceSystem), commas(stagedNames(keys, "z.")),
                                          field.reference->unmatched, field.reference->moment, rows)}});
    }
}

qint64 repairOrphans(LoadContext &context)
{
    qint64 repaired = 0;
    for (const Field &field : context.table.isKeyed() ? context.shape.references() : QList<Field>()) {
        if (context.database.hasRows(orphanNotes(context, field), "TRUE"))
            repaired += repairReference(context, field);
    }
    return repaired;
}

void validateForeignKeys(const LoadContext &context)
{
    for (const Column &column : context.table.columns) {
        if (!column.isReference())
            continue;
        const bool isHashKey = context.table.kind == TableKind::Link;
        const StoredTable referenced = storedTable(context.space.project, column.references);
        const QList<Record> missing = context.database.records(
            sql("SELECT t.%1, count(*) OVER () FROM %2 AS t WHERE t.%1 IS NOT NULL AND NOT EXISTS (SELECT 1 "
                "FROM %3 "
                "AS r WHERE r.%4 = t.%1) "
                "GROUP BY t.%1 ORDER BY 1 LIMIT 10",
                context.dialect.quoted(column.name), context.target(), context.space.tables.read(referenced),
                isHashKey ? QString("hash_key") : referenced.primaryKey.text()));
        QStringList keys;
        for (const Record &record : missing)
            keys.append(record[0]);
        if (!keys.isEmpty()) {
            throw context.failure("validateForeignKeys",
                                  Tr::tr("The column %1 of %2 holds keys that %3 does not have: %4. Reload "
                                         "the rows that hold them.")
                                      .arg(column.name.text(), context.table.name.text(),
                                           referenced.name.text(), someOf(keys, missing[0][1].toLongLong())));
        }
    }
}

} // namespace starwright
