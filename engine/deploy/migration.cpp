#include "engine/deploy/migration.h"

#include "engine/deploy/deployedtables.h"
#include "engine/deploy/records.h"
#include "engine/deploy/rekeying.h"
#include "engine/deploy/storedvalues.h"
#include "model/graph.h"

namespace starwright {
namespace {

/// For each of the model's Tables, the place of its deployed definition. Another project's is known only by
/// name.
QList<qsizetype> deployedPlaces(const Project &project, const QList<Definition> &deployed)
{
    QList<Table> own;
    for (const Definition &each : deployed)
        own.append(each.project == project.settings.name ? each.table : Table{.name = "?", .id = "?"});
    QList<qsizetype> places = predecessors(project.tables, own);
    for (qsizetype j = 0; j < deployed.size(); ++j) {
        for (qsizetype i = 0; deployed[j].project != project.settings.name && i < places.size(); ++i) {
            if (places[i] < 0 && project.tables[i].name == deployed[j].table.name)
                places[i] = j;
        }
    }
    return places;
}

bool isSameKeyPart(const KeptInput &was, const KeptInput &now, const TableMove &move)
{
    const ColumnMove *column = move.source(was.column);
    return was.name == now.name || (!was.origin.isEmpty() && was.origin == now.origin)
           || (column && column->to.name == now.column);
}

class Migrator
{
public:
    Migrator(const Project &project, Database &database)
        : m_project(project), m_database(database), m_dialect(database.dialect())
    {}

    void chooseWay(Migration &migration);
    void move(Migration &migration);

    Migrations migrations;

private:
    /// Whether a deployed reference or parent is the model's.
    bool leadsToSame(const Name &was, const Name &now) const;
    /// For each declared column, the place of the deployed one whose values it keeps.
    QList<qsizetype> keptPlaces(const Migration &migration) const;
    TableMove moveOf(const Migration &migration, const StoredTable &was, const StoredTable &now);
    void moveSourceIds(Migration &migration) const;

    const Project &m_project;
    Database &m_database;
    const Dialect &m_dialect;
};

bool Migrator::leadsToSame(const Name &was, const Name &now) const
{
    if (was.isEmpty() || now.isEmpty())
        return was == now;
    const Migration *target = migrations.outOf(was);
    if (!target)
        return was == now;
    const Table &table = target->now.table;
    return now == (was == target->was->table.name ? table.name : table.historyName());
}

QList<qsizetype> Migrator::keptPlaces(const Migration &migration) const
{
    const Columns &was = migration.was->table.columns;
    const Columns &now = migration.now.table.columns;
    QList<qsizetype> places = predecessors(now, was);
    for (qsizetype i = 0; i < now.size(); ++i) {
        if (places[i] >= 0 && !leadsToSame(was[places[i]].references, now[i].references))
            places[i] = -1;
    }
    return places;
}

void Migrator::chooseWay(Migration &migration)
{
    if (!migration.was)
        return;
    const Table &was = migration.was->table;
    const Table &now = migration.now.table;
    migration.isMissing = !m_database.exists(was.name);
    if (migration.way == Migration::Way::Drop || migration.isMissing)
        return;
    const bool hasOtherKey =
        now.isHubOrLink() && (was.columns.size() != now.columns.size() || keptPlaces(migration).contains(-1));
    const bool isRemade =
        was.kind != now.kind || hasOtherKey || (now.hasSnapshotDate() && !was.hasSnapshotDate())
        || (now.kind == TableKind::Satellite && !leadsToSame(was.parent, now.parent))
        || (now.kind == TableKind::Plain && keptPlaces(migration).count(-1) == now.columns.size());
    migration.way = isRemade ? Migration::Way::Remake : Migration::Way::Keep;
}

TableMove Migrator::moveOf(const Migration &migration, const StoredTable &was, const StoredTable &now)
{
    TableMove move{.from = was.name, .to = now};
    const ResultColumns actual = m_database.describe(m_dialect.table(was.name));
    const Table &table = migration.now.table;
    const QList<qsizetype> places = keptPlaces(migration);
    for (const Column &column : now.columns) {
        const qsizetype place = namesOf(table.columns).indexOf(column.name);
        const Column *declared =
            place >= 0 && places[place] >= 0 ? &migration.was->table.columns[places[place]] : nullptr;
        const Column *recorded =
            place < 0 || declared ? findNamed(was.columns, declared ? declared->name : column.name) : nullptr;
        const ResultColumn *found = recorded ? findNamed(actual, recorded->name) : nullptr;
        // Someone may have made the model's change by hand.
        if (!found && !findNamed(was.columns, column.name))
            found = findNamed(actual, column.name);
        if (!found) {
            move.added.append(column);
            if (recorded)
                move.droppedByHand.append(column.name);
            continue;
        }
        ColumnMove &kept = move.kept.emplace_back(ColumnMove{.from = *found, .to = column});
        kept.wasRetypedByHand = found->type != column.type && (!recorded || found->type != recorded->type);
        moveValues(m_database, migration, now, declared, place >= 0 ? &table.columns[place] : nullptr, kept);
    }
    for (const ResultColumn &column : actual) {
        if (move.source(column.name))
            continue;
        move.dropped.append(column);
        if (!findNamed(was.columns, column.name))
            move.addedByHand.append(column.name);
    }
    std::ranges::sort(move.kept, {}, [names = namesOf(actual)](const ColumnMove &each) {
        return names.indexOf(each.from.name);
    });
    return move;
}

void Migrator::moveSourceIds(Migration &migration) const
{
    for (const auto &[system, parts] : std::as_const(migration.was->sourceIds).asKeyValueRange()) {
        // Rows outlive their Load, and their Source IDs go on following the columns.
        if (!migration.now.sourceIds.contains(system)) {
            for (KeptInput &part : migration.now.sourceIds[system] = parts) {
                const ColumnMove *kept = migration.table.source(part.column);
                part.column = kept ? kept->to.name : Name();
                if (const Column *column = findNamed(migration.now.table.columns, part.column)) {
                    part.type = column->type;
                    part.isToken |= migration.now.tokenColumns.contains(column->name);
                }
            }
        }
        SourceIdMove move{system, parts, migration.now.sourceIds.value(system)};
        const bool isSame =
            std::ranges::equal(move.from, move.to, [&](const KeptInput &was, const KeptInput &now) {
                return isSameKeyPart(was, now, migration.table);
            });
        if (isSame) {
            const bool keepsSpelling = std::ranges::equal(move.from, move.to, isKeptAlike);
            move.kind = keepsSpelling ? SourceIdMove::Kind::Same : SourceIdMove::Kind::Respelled;
        } else if (migration.now.table.isKeyed()) {
            const bool isStored = std::ranges::all_of(move.to, [&](const KeptInput &part) {
                return migration.table.target(part.column)
                       && part.isToken == migration.now.tokenColumns.contains(part.column);
            });
            move.kind = isStored ? SourceIdMove::Kind::Recomputed : SourceIdMove::Kind::Unmatched;
        }
        migration.sourceIds.append(move);
    }
}

void Migrator::move(Migration &migration)
{
    const Table &now = migration.now.table;
    if (migration.way != Migration::Way::Drop) {
        migration.table.to = storedTable(now);
        migration.history.to = now.hasHistory() ? storedHistory(now) : StoredTable();
    }
    if (!migration.was)
        return;
    const Table &was = migration.was->table;
    migration.table.from = migration.isMissing ? Name() : was.name;
    if (was.hasHistory() && m_database.exists(was.historyName()))
        migration.history.from = was.historyName();
    if (migration.way != Migration::Way::Keep)
        return;

    for (const Load &load : migration.tokenises() ? m_project.loadsInto(now.name) : QList<Load>()) {
        for (const Name &input : load.from) {
            migration.readsTokens |= std::ranges::any_of(readsOf(m_project, input), [&](const Name &read) {
                return m_project.tableBehind(read) != nullptr;
            });
        }
    }
    migration.table = moveOf(migration, storedTable(was), storedTable(now));
    if (now.hasHistory() && !migration.history.from.isEmpty())
        migration.history = moveOf(migration, storedHistory(was), storedHistory(now));
    moveSourceIds(migration);
}

} // namespace

const ColumnMove *TableMove::source(const Name &deployedColumn) const
{
    const auto found =
        std::ranges::find(kept, deployedColumn, [](const ColumnMove &each) { return each.from.name; });
    return found == kept.end() ? nullptr : &*found;
}

const ColumnMove *TableMove::target(const Name &modelColumn) const
{
    const auto found =
        std::ranges::find(kept, modelColumn, [](const ColumnMove &each) { return each.to.name; });
    return found == kept.end() ? nullptr : &*found;
}

bool TableMove::rewrites() const
{
    return std::ranges::any_of(kept, [](const ColumnMove &each) { return !each.value.isEmpty(); });
}

bool SourceIdMove::tokenises() const
{
    return kind == Kind::Respelled
           && !std::ranges::equal(from, to, [](const KeptInput &was, const KeptInput &now) {
                  return was.isToken || !now.isToken;
              });
}

bool SourceIdMove::unmarks() const
{
    return (kind == Kind::Same || kind == Kind::Respelled) && from.size() == to.size()
           && !std::ranges::equal(from, to, [](const KeptInput &was, const KeptInput &now) {
                  return !was.isMarked || now.isToken;
              });
}

QString Migration::ownRows() const
{
    if (was->table.kind == TableKind::Dimension)
        return R"("surrogate_key" <> 0)";
    return was->table.kind == TableKind::Hub ? R"("record_source" <> '')" : "TRUE";
}

bool Migration::tokenises() const
{
    if (!was || way == Way::Drop)
        return false;
    if (std::ranges::any_of(sourceIds, &SourceIdMove::tokenises))
        return true;
    const QList<qsizetype> places = predecessors(now.table.columns, was->table.columns);
    for (qsizetype i = 0; i < places.size(); ++i) {
        if (places[i] >= 0 && now.tokenColumns.contains(now.table.columns[i].name)
            && !was->tokenColumns.contains(was->table.columns[places[i]].name))
            return true;
    }
    return std::ranges::any_of(now.inputs.keys(), [this](const QString &load) {
        const KeptInputs before = was->inputs.value(load);
        return std::ranges::any_of(now.inputs.value(load), [&](const KeptInput &input) {
            const KeptInput *old = formerInput(before, input);
            return input.isToken && old && !old->isToken;
        });
    });
}

const Migration *Migrations::into(const Name &table) const
{
    const auto found = std::ranges::find_if(all, [&](const Migration &each) {
        return !table.isEmpty() && each.way != Migration::Way::Drop
               && (each.now.table.name == table
                   || (each.now.table.hasHistory() && each.now.table.historyName() == table));
    });
    return found == all.end() ? nullptr : &*found;
}

const Migration *Migrations::outOf(const Name &table) const
{
    const auto found = std::ranges::find_if(all, [&](const Migration &each) {
        return each.was
               && (each.was->table.name == table
                   || (each.was->table.hasHistory() && each.was->table.historyName() == table));
    });
    return found == all.end() ? nullptr : &*found;
}

Migrations migrationsOf(const Project &project, const QList<Definition> &wanted,
                        const QList<Definition> &deployed, Database &database, WarehouseCatalogue &catalogue)
{
    Migrator migrator(project, database);
    QList<Migration> &all = migrator.migrations.all;
    const QList<qsizetype> places = deployedPlaces(project, deployed);
    for (qsizetype i = 0; i < wanted.size(); ++i)
        all.append(
            {.was = places[i] < 0 ? std::nullopt : std::optional(deployed[places[i]]), .now = wanted[i]});
    for (qsizetype j = 0; j < deployed.size(); ++j) {
        if (!places.contains(j) && deployed[j].project == project.settings.name)
            all.append({.way = Migration::Way::Drop, .was = deployed[j]});
    }
    for (Migration &migration : all) {
        migrator.chooseWay(migration);
        migrator.move(migration);
    }
    rekey(migrator.migrations, database, catalogue);
    return migrator.migrations;
}

QHash<Name, Table> deployedTables(const Project &project, Database &database)
{
    const QList<Definition> deployed = deployedDefinitions(database);
    const QList<qsizetype> places = deployedPlaces(project, deployed);
    QHash<Name, Table> tables;
    for (qsizetype i = 0; i < places.size(); ++i) {
        if (places[i] >= 0 && database.exists(deployed[places[i]].table.name))
            tables.insert(project.tables[i].name, deployed[places[i]].table);
    }
    return tables;
}

QString movedRows(const Dialect &dialect, const TableMove &move)
{
    QStringList values;
    for (const Column &column : move.to.columns) {
        const ColumnMove *kept = move.target(column.name);
        const QString value = !kept ? dialect.typed(addedValue(dialect, move.to, column), column.type)
                              : kept->value.isEmpty() ? dialect.quoted(kept->from.name)
                                                      : kept->value;
        values += sql("%1 AS %2", value, dialect.quoted(column.name));
    }
    return sql("SELECT %1 FROM %2", commas(values), dialect.table(move.from));
}

QString firstVersions(const Dialect &dialect, const Table &dimension, const QString &rows)
{
    constexpr Type moment{TypeKind::TimestampTz};
    const QHash<Name, QString> own = {
        {"version_key", "row_number() OVER (ORDER BY t.surrogate_key <> 0, t.surrogate_key) - 1"},
        {"valid_from", dialect.constant(beginningOfTime, moment)},
        {"valid_to", dialect.constant(endOfTime, moment)},
        {"is_current", "TRUE"},
    };
    QStringList values;
    for (const Column &column : historyColumns(dimension)) {
        const QString name = dialect.quoted(column.name);
        values += own.contains(column.name) ? sql("%1 AS %2", own[column.name], name) : "t." + name;
    }
    return sql("SELECT %1\nFROM %2 AS t", commas(values), rows);
}

} // namespace starwright
