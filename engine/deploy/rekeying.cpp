#include "engine/deploy/rekeying.h"

#include "engine/deploy/records.h"
#include "engine/deploy/storedvalues.h"
#include "engine/load/hashing.h"
#include "model/vault.h"

namespace starwright {
namespace {

constexpr auto storedSourceId = R"("source_id")";
constexpr auto storedSystem = R"("source_system_id")";
constexpr auto storedKey = R"("surrogate_key")";
constexpr auto storedHashKey = R"("hash_key")";

void setKeyValue(TableMove &move, const Name &column, const QString &value)
{
    for (ColumnMove &each : move.kept) {
        if (each.to.name == column) {
            each.kind = ColumnMove::Kind::Rekeyed;
            each.value = each.clearValue = value;
        }
    }
}

class Rekeyer
{
public:
    Rekeyer(Migrations &migrations, Database &database, WarehouseCatalogue &catalogue)
        : m_migrations(migrations), m_database(database), m_dialect(database.dialect()),
          m_catalogue(catalogue)
    {}

    void rekeyRows(Migration &migration);
    void rekeyHubOrLink(Migration &migration);
    void rekeySatellite(Migration &migration);
    void followReferences(Migration &migration);

private:
    void makeMap(Migration &migration, const QString &columns);
    QString surrogateKey(const Migration &migration, const QString &sourceId, bool hasOtherIds);
    QList<Expression> declaredValues(const Migration &migration) const;

    Migrations &m_migrations;
    Database &m_database;
    const Dialect &m_dialect;
    WarehouseCatalogue &m_catalogue;
};

void Rekeyer::makeMap(Migration &migration, const QString &columns)
{
    const QString name = m_database.unusedScratchName("keys");
    migration.keyMap = m_dialect.scratchTable(name);
    m_migrations.preparations << sql("CREATE TABLE %1 AS\nSELECT %2\nFROM %3", migration.keyMap, columns,
                                     m_dialect.table(migration.table.from))
                              << m_dialect.createIndex(name + "_1", migration.keyMap, {"sw_old"}, true);
    if (migration.now.table.isKeyed())
        m_migrations.preparations << m_dialect.createIndex(name + "_2", migration.keyMap, {"sw_old_id"},
                                                           false);
    m_migrations.preparations << m_dialect.analyse(migration.keyMap);
}

/// Empty if the rows keep theirs.
QString Rekeyer::surrogateKey(const Migration &migration, const QString &sourceId, bool hasOtherIds)
{
    const Table &was = migration.was->table;
    const Table &now = migration.now.table;
    if (now.kind != TableKind::Dimension)
        return {};
    if (now.keys == Keys::Derived && (hasOtherIds || was.keys != Keys::Derived)) {
        QString cases = " WHEN '' THEN 0";
        for (const Record &system :
             m_database.records(sql("SELECT DISTINCT source_system_id FROM %1 WHERE %2 ORDER BY 1",
                                    m_dialect.table(was.name), migration.ownRows())))
            cases += sql(" WHEN %1 THEN %2", literal(system[0]), derivedKey(m_dialect, system[0], sourceId));
        return sql("CASE %1%2 ELSE %3 END", storedSystem, cases, storedKey);
    }
    // Counting cannot go on from derived keys, which reach the greatest integers.
    if (now.keys != Keys::Sequence || was.keys != Keys::Derived)
        return {};
    const qint64 last = m_database.number(sql("SELECT max(last_key) FROM %1 WHERE table_name = %2",
                                              m_dialect.table(modelRecords().name), recordKey(was.name)));
    return sql("CASE %1 WHEN 0 THEN 0 ELSE %2 + row_number() OVER (ORDER BY %1 <> 0, %3, %4) - 1 END",
               storedKey, last, storedSourceId, storedSystem + m_dialect.byteOrder());
}

void Rekeyer::rekeyRows(Migration &migration)
{
    const QString id = newSourceId(m_dialect, m_catalogue, migration, Tokens::Made);
    const bool hasOtherIds = id != storedSourceId;
    const QString key = surrogateKey(migration, id, hasOtherIds);
    // Versions differ in their columns, and must share the Source ID of their row.
    const bool isRecomputed =
        std::ranges::count(migration.sourceIds, SourceIdMove::Kind::Recomputed, &SourceIdMove::kind) > 0;
    migration.changesKeys = !key.isEmpty();
    if (migration.changesKeys || isRecomputed) {
        const QString day = migration.was->table.hasSnapshotDate()
                                ? "snapshot_date"
                                : m_dialect.typed("NULL", {TypeKind::Date});
        makeMap(migration,
                sql("%1 AS sw_old, %2 AS sw_new, %3 AS sw_system, %4 AS sw_old_id, %5 AS sw_id, %6 AS sw_day",
                    storedKey, key.isEmpty() ? storedKey : key, storedSystem, storedSourceId, id, day));
    }
    for (TableMove *move : {&migration.table, &migration.history}) {
        if (migration.changesKeys)
            setKeyValue(*move, "surrogate_key", mappedKey(migration, storedKey));
        if (hasOtherIds) {
            setKeyValue(*move, "source_id",
                        isRecomputed
                            ? sql("(SELECT sw_id FROM %1 WHERE sw_old = %2)", migration.keyMap, storedKey)
                            : id);
        }
    }
}

QList<Expression> Rekeyer::declaredValues(const Migration &migration) const
{
    QList<Expression> values;
    for (const Column &column : storedDeclaredColumns(migration.now.table)) {
        const ColumnMove *kept = migration.table.target(column.name);
        values.append({kept ? newValue(m_dialect, *kept, Tokens::Made) : m_dialect.typed("NULL", column.type),
                       column.type});
    }
    return values;
}

void Rekeyer::rekeyHubOrLink(Migration &migration)
{
    const Table &was = migration.was->table;
    const Table &now = migration.now.table;
    bool keepsOrder = true;
    for (qsizetype i = 0; i < now.columns.size(); ++i) {
        const ColumnMove *kept = migration.table.target(now.columns[i].name);
        keepsOrder =
            keepsOrder
            && (!kept || kept->from.name == was.columns[i].name || !findNamed(was.columns, kept->from.name));
    }
    if (keepsOrder && was.hash == now.hash && !migration.table.rewrites())
        return;
    // A link's hash keys have no bar or backslash, so they are spelled like any other part.
    const QString key = digestOf(m_dialect, now.hash, sourceIdOf(m_dialect, declaredValues(migration)));
    migration.changesKeys = true;
    makeMap(migration, sql("%1 AS sw_old, CASE WHEN %2 THEN %3 ELSE %4 END AS sw_new", storedHashKey,
                           migration.ownRows(), key, literal(unknownHashKey(now.hash))));
    setKeyValue(migration.table, "hash_key", mappedKey(migration, storedHashKey));
}

void Rekeyer::rekeySatellite(Migration &migration)
{
    const Migration *parent = m_migrations.into(migration.now.table.parent);
    if (!parent)
        return;
    const HashAlgorithm algorithm = parent->now.table.hash;
    if (migration.table.rewrites() || !migration.table.dropped.isEmpty()
        || (parent->was && parent->was->table.hash != algorithm))
        setKeyValue(migration.table, "hash_diff", rowHash(m_dialect, algorithm, declaredValues(migration)));
    if (parent->changesKeys)
        setKeyValue(migration.table, "hash_key", mappedKey(*parent, storedHashKey));
}

void Rekeyer::followReferences(Migration &migration)
{
    for (const Column &column : std::as_const(migration.now.table.columns)) {
        const Migration *owner = m_migrations.into(column.references);
        if (!owner || !owner->changesKeys || owner->name() != column.references)
            continue;
        for (TableMove *move : {&migration.table, &migration.history}) {
            if (const ColumnMove *kept = move->target(column.name))
                setKeyValue(*move, column.name, mappedKey(*owner, m_dialect.quoted(kept->from.name)));
        }
    }
}

} // namespace

void rekey(Migrations &migrations, Database &database, WarehouseCatalogue &catalogue)
{
    Rekeyer rekeyer(migrations, database, catalogue);
    const auto forEach = [&](const QList<TableKind> &kinds, void (Rekeyer::*step)(Migration &)) {
        for (Migration &migration : migrations.all) {
            if (migration.way == Migration::Way::Keep && kinds.contains(migration.now.table.kind))
                (rekeyer.*step)(migration);
        }
    };
    forEach({TableKind::Dimension, TableKind::Fact}, &Rekeyer::rekeyRows);
    forEach({TableKind::Hub}, &Rekeyer::rekeyHubOrLink);
    forEach({TableKind::Plain, TableKind::Dimension, TableKind::Fact, TableKind::Link},
            &Rekeyer::followReferences);
    forEach({TableKind::Link}, &Rekeyer::rekeyHubOrLink);
    forEach({TableKind::Satellite}, &Rekeyer::rekeySatellite);
}

QString respelledId(const Dialect &dialect, WarehouseCatalogue &catalogue, const Migration &migration,
                    const SourceIdMove &move, const QString &id, Tokens tokens)
{
    // With its escapes spelled `\b` and `\p`, every bar that is left stands between two parts.
    const QString marked = sql(R"(replace(replace(%1, '\\', '\b'), '\|', '\p'))", id);
    QList<Expression> parts;
    for (qsizetype i = 0; i < move.from.size(); ++i) {
        const QString old = move.from.size() == 1 ? id
                                                  : sql(R"(replace(replace(%1, '\p', '|'), '\b', '\'))",
                                                        catalogue.partOf(marked, i));
        QString text = retypedText(dialect, old, move.from[i], move.to[i]);
        if (text != old)
            text = sql("coalesce(%1, %2)", text, old);
        if (tokens == Tokens::Made && move.to[i].isToken && !move.from[i].isToken)
            text = tokenOfText(dialect, text, migration.readsTokens);
        parts.append({text, Type()});
    }
    return sourceIdOf(dialect, parts);
}

QString newSourceId(const Dialect &dialect, WarehouseCatalogue &catalogue, const Migration &migration,
                    Tokens tokens)
{
    QString cases;
    for (const SourceIdMove &move : migration.sourceIds) {
        QList<Expression> parts;
        for (const KeptInput &part : move.kind == SourceIdMove::Kind::Recomputed ? move.to : KeptInputs()) {
            const ColumnMove &column = *migration.table.target(part.column);
            parts.append({newValue(dialect, column, tokens), column.to.type});
        }
        if (!parts.isEmpty() || move.kind == SourceIdMove::Kind::Respelled) {
            cases +=
                sql(" WHEN %1 THEN %2", literal(move.system),
                    parts.isEmpty() ? respelledId(dialect, catalogue, migration, move, storedSourceId, tokens)
                                    : sourceIdOf(dialect, parts));
        }
    }
    return cases.isEmpty() ? storedSourceId
                           : sql("CASE %1%2 ELSE %3 END", storedSystem, cases, storedSourceId);
}

QString newValue(const Dialect &dialect, const ColumnMove &column, Tokens tokens)
{
    if (column.value.isEmpty())
        return dialect.quoted(column.from.name);
    return tokens == Tokens::Made ? column.value : column.clearValue;
}

QString mappedKey(const Migration &owner, const QString &key)
{
    return sql("coalesce((SELECT sw_new FROM %1 WHERE sw_old = %2), %2)", owner.keyMap, key);
}

} // namespace starwright
