#include "engine/deploy/tablechanges.h"

#include "engine/deploy/records.h"
#include "engine/deploy/stakes.h"
#include "model/choices.h"
#include "model/tr.h"

namespace starwright {
namespace {

QString kindLabel(const Table &table)
{
    return table.kind == TableKind::Plain ? Tr::tr("Table") : labelOf(table.kind);
}

bool serves(const WarehouseCatalogue::Index &index, const StoredTable::Index &wanted)
{
    return index.columns == wanted.columns && (index.isUnique || !wanted.isUnique);
}

class TablePlanner
{
public:
    TablePlanner(PlanDraft &draft, const Migration &migration)
        : m_draft(draft), m_dialect(draft.dialect), m_catalogue(draft.catalogue), m_migration(migration),
          m_now(migration.now.table),
          m_name(migration.name().text()), m_moves{&migration.table, &migration.history}
    {}

    void createAll();
    void dropAll();
    void keep();

private:
    void disturb() { m_draft.disturbed.append(m_migration.name()); }
    void refuseUsers(const Name &table, const Names &columns, const QStringList &users);
    bool isCustomised(const TableMove &move);
    void create(const StoredTable &stored, qsizetype change);
    void drop(const TableMove &move, qsizetype change);
    bool hasOwnColumns();
    QList<qsizetype> addValueChanges();
    Names lostOwnIndexes(const TableMove &move);
    void reshape(const TableMove &move, const QList<qsizetype> &changes);
    void renameAll();
    void addColumns();
    void matchIndexes(const TableMove &move);
    void matchHistory();

    PlanDraft &m_draft;
    const Dialect &m_dialect;
    WarehouseCatalogue &m_catalogue;
    const Migration &m_migration;
    const Table &m_now;
    const QString m_name;
    QList<const TableMove *> m_moves;
};

void TablePlanner::refuseUsers(const Name &table, const Names &columns, const QStringList &users)
{
    if (users.isEmpty())
        return;
    const QString finding =
        columns.isEmpty()
            ? Tr::tr("%1 cannot be dropped, because this needs it: %2.").arg(table.text(), users.join(", "))
            : Tr::tr("The column %1 of %2 cannot be dropped, because this needs it: %3.")
                  .arg(listed(columns), table.text(), users.join(", "));
    m_draft.refuse(
        m_migration, "columns",
        finding + u' '
            + Tr::tr("Nothing was changed. Change or drop that, or take the change to the model back."));
}

bool TablePlanner::isCustomised(const TableMove &move)
{
    if (move.from.isEmpty())
        return false;
    const Table &was = m_migration.was->table;
    const StoredTable stored = move.from == was.name ? storedTable(was) : storedHistory(was);
    return m_draft.database.isCustomised(
        move.from, stored.indexes.size() + (stored.primaryKey.isEmpty() || stored.isScattered ? 0 : 1));
}

void TablePlanner::create(const StoredTable &stored, qsizetype change)
{
    const QString table = m_dialect.table(stored.name);
    m_draft.run(Phase::Build,
                m_dialect.createSchemaOf(stored.name) + QStringList{createStatement(m_dialect, stored, table)}
                    + indexStatements(m_dialect, stored, table, m_catalogue.unusedIndexPrefix(stored.name))
                    + firstRowStatements(stored, table),
                {change});
}

void TablePlanner::drop(const TableMove &move, qsizetype change)
{
    if (move.from.isEmpty())
        return;
    disturb();
    refuseUsers(move.from, {}, m_catalogue.usersOf(move.from, {}, m_draft.ownViews));
    m_draft.run(Phase::Reshape, {"DROP TABLE " + m_dialect.table(move.from)}, {change});
}

void TablePlanner::createAll()
{
    Plan::Change change{m_now.name, Tr::tr("Create %1 %2").arg(kindLabel(m_now), m_name)};
    if (m_migration.isMissing) {
        if (!m_migration.history.from.isEmpty())
            m_draft.refuse(
                m_migration, "name",
                Tr::tr(
                    "%1 was dropped by hand, while its history is still there. Restore it, or drop that too.")
                    .arg(m_name));
        change.isDrift = true;
        change.consequence = Tr::tr("It was dropped by hand, and starts empty.");
        disturb();
    }
    const qsizetype number = m_draft.add(change);
    for (const StoredTable &stored : storedTables(m_now))
        create(stored, number);
}

/// And creates it anew, if the model has it.
void TablePlanner::dropAll()
{
    if (m_migration.table.from.isEmpty() && m_migration.history.from.isEmpty())
        return;
    const Table &was = m_migration.was->table;
    const bool isRemade = m_migration.way == Migration::Way::Remake;
    Plan::Change change{.table = m_migration.name(),
                        .summary = (isRemade ? Tr::tr("Create %1 %2 anew") : Tr::tr("Drop %1 %2"))
                                       .arg(kindLabel(isRemade ? m_now : was), m_name),
                        .stake = Plan::Stake::Rows};
    QStringList sentences;
    if (isRemade) {
        sentences +=
            was.kind != m_now.kind
                ? Tr::tr("It was deployed as “%1”, and is now “%2”.").arg(keyOf(was.kind), keyOf(m_now.kind))
            : m_now.hasSnapshotDate() ? Tr::tr("Its rows have no snapshot date.")
            : m_now.isVault()
                ? Tr::tr("Its hash keys were made from something else.")
                : Tr::tr("It keeps none of its columns. If one was renamed, give it its old name as its id.");
    }
    for (const TableMove *move : std::as_const(m_moves))
        change.atStake += countOwnRows(m_draft, m_migration, *move);
    if (change.atStake > 0) {
        change.risk = Plan::Risk::Loss;
        sentences += was.hasHistory() ? Tr::tr("%Ln row(s) would be lost, counting its history.", nullptr,
                                               plural(change.atStake))
                                      : Tr::tr("%Ln row(s) would be lost.", nullptr, plural(change.atStake));
        if (!isRemade
            && std::ranges::any_of(m_draft.migrations.all, [](const Migration &each) { return !each.was; }))
            sentences += Tr::tr("If it was renamed, give the new Table the id “%1”.").arg(m_name);
    }
    if (std::ranges::any_of(m_moves, [this](const TableMove *move) { return isCustomised(*move); })) {
        change.risk = Plan::Risk::Loss;
        sentences += Tr::tr("Your own indexes, triggers or grants on it would be lost.");
    }
    change.consequence = sentences.join(u' ');
    const qsizetype number = m_draft.add(change);
    for (const TableMove *move : std::as_const(m_moves))
        drop(*move, number);
    for (const StoredTable &stored : isRemade ? storedTables(m_now) : QList<StoredTable>())
        create(stored, number);
}

bool TablePlanner::hasOwnColumns()
{
    for (const TableMove *move : std::as_const(m_moves)) {
        for (const Name &column : move->droppedByHand) {
            if (findNamed(m_now.columns, column) && !m_now.isHubOrLink())
                continue;
            m_draft.refuse(
                m_migration, "columns",
                Tr::tr(
                    "%1 was changed by hand: it lacks the column %2, which cannot be made again. Restore the "
                    "table, or drop it to have it created anew.")
                    .arg(move->from.text(), column.text()));
            return false;
        }
    }
    return true;
}

QList<qsizetype> TablePlanner::addValueChanges()
{
    QList<qsizetype> changes;
    Names dropped;
    Names rewritten;
    for (const TableMove *move : std::as_const(m_moves)) {
        for (const ResultColumn &column : move->dropped) {
            if (!dropped.contains(column.name))
                changes +=
                    m_draft.add(droppedColumnChange(m_draft, m_migration, dropped.emplace_back(column.name)));
        }
        for (const ColumnMove &column : move->kept) {
            const bool isReference = column.kind == ColumnMove::Kind::Rekeyed && column.to.isReference();
            if (column.kind == ColumnMove::Kind::Same
                || (column.kind == ColumnMove::Kind::Rekeyed && !isReference)
                || rewritten.contains(column.to.name))
                continue;
            rewritten += column.to.name;
            changes +=
                m_draft.add(isReference ? Plan::Change{m_now.name, Tr::tr("Give %1 of %2 the new keys of %3")
                                                                       .arg(column.to.name.text(), m_name,
                                                                            column.to.references.text())}
                                        : rewrittenColumnChange(m_draft, m_migration, column));
        }
    }
    for (const Plan::Change &change : keyChanges(m_draft, m_migration))
        changes += m_draft.add(change);
    return changes;
}

Names TablePlanner::lostOwnIndexes(const TableMove &move)
{
    Names names;
    if (!findNamed(move.dropped, "snapshot_date") || !m_migration.was->table.hasSnapshotDate())
        return names;
    for (const WarehouseCatalogue::Index &index : m_catalogue.indexesOf(move.from)) {
        if (serves(index, storedTable(m_migration.was->table).indexes.first()))
            names += index.name;
    }
    return names;
}

void TablePlanner::reshape(const TableMove &move, const QList<qsizetype> &changes)
{
    if (move.dropped.isEmpty() && !move.rewrites())
        return;
    disturb();
    WarehouseCatalogue::Reshaping reshaping{
        .table = move.from, .dropped = namesOf(move.dropped), .droppedIndexes = lostOwnIndexes(move)};
    StoredTable shape = move.to;
    shape.columns.clear();
    WarehouseCatalogue::Rewritten rewritten{move.from};
    QStringList nulls;
    for (const ColumnMove &column : move.kept) {
        const Name &name = reshaping.kept.emplace_back(column.from.name);
        shape.columns.emplace_back(column.to).name = name;
        nulls += sql("%1 AS %2", m_dialect.typed("NULL", column.to.type), m_dialect.quoted(name));
        if (column.value.isEmpty())
            continue;
        rewritten.columns += name;
        reshaping.rewritten.append(
            {name,
             m_dialect.typeName(column.to.type)
                 + (sortsByBytes(move.to, column.to) ? m_dialect.byteOrder() : QString()),
             column.value});
    }
    reshaping.creation = createStatement(m_dialect, shape, m_dialect.table(move.from));
    rewritten.shape = "SELECT " + commas(nulls);
    if (!rewritten.columns.isEmpty())
        m_draft.rewrite(rewritten);
    for (const Name &column : std::as_const(reshaping.dropped)) {
        QStringList users = m_catalogue.usersOf(move.from, {column}, m_draft.ownViews);
        users.removeIf([&](const QString &user) { return reshaping.droppedIndexes.contains(user); });
        refuseUsers(move.from, {column}, users);
    }
    m_draft.run(Phase::Prepare, m_catalogue.prepare(reshaping), changes);
    m_draft.run(Phase::Reshape, m_catalogue.reshape(reshaping), changes);
}

void TablePlanner::renameAll()
{
    const Table &was = m_migration.was->table;
    for (const TableMove *move : std::as_const(m_moves)) {
        for (const ColumnMove &column : move->kept) {
            if (m_dialect.quoted(column.from.name) == m_dialect.quoted(column.to.name))
                continue;
            disturb();
            const QString summary = Tr::tr("Rename column %1 of %2 to %3")
                                        .arg(column.from.name.text(), m_name, column.to.name.text());
            m_draft.renameColumn(move->from, column.from.name, column.to.name,
                                 m_draft.addOnce({m_now.name, summary}));
        }
    }
    if (m_dialect.table(was.name) == m_dialect.table(m_now.name))
        return;
    disturb();
    const qsizetype change = m_draft.add(
        {m_now.name, Tr::tr("Rename %1 %2 to %3").arg(kindLabel(m_now), was.name.text(), m_name)});
    for (const TableMove *move : std::as_const(m_moves))
        m_draft.renameTable(move->from, move->to.name, change);
}

void TablePlanner::addColumns()
{
    for (const TableMove *move : std::as_const(m_moves)) {
        const QString table = m_dialect.table(move->to.name);
        for (const Column &column : move->added) {
            Plan::Change change{m_now.name, Tr::tr("Add column %1 to %2").arg(column.name.text(), m_name)};
            if (move->droppedByHand.contains(column.name)) {
                change.isDrift = true;
                change.risk = Plan::Risk::Notable;
                change.consequence =
                    Tr::tr("It was dropped from %1 by hand, and starts empty.").arg(move->from.text());
                disturb();
            }
            QStringList statements = {sql("ALTER TABLE %1 ADD COLUMN %2", table,
                                          m_dialect.declarations({{column.name, column.type}})[0])};
            if (const QString value = addedValue(m_dialect, move->to, column); value != "NULL")
                statements += sql("UPDATE %1 SET %2 = %3 WHERE %3 IS NOT NULL", table,
                                  m_dialect.quoted(column.name), value);
            m_draft.run(Phase::Build, statements, {m_draft.addOnce(change)});
        }
    }
}

/// An index that is no longer needed does no harm, and stays.
void TablePlanner::matchIndexes(const TableMove &move)
{
    if (move.to.indexes.isEmpty())
        return;
    const Table &was = m_migration.was->table;
    const QList<StoredTable::Index> former =
        (move.from == was.name ? storedTable(was) : storedHistory(was)).indexes;
    const QList<WarehouseCatalogue::Index> present = m_catalogue.indexesOf(move.from);
    for (qsizetype i = 0; i < move.to.indexes.size(); ++i) {
        const StoredTable::Index &wanted = move.to.indexes[i];
        if (std::ranges::any_of(
                present, [&](const WarehouseCatalogue::Index &index) { return serves(index, wanted); }))
            continue;
        Plan::Change change{m_now.name,
                            Tr::tr("Index %1 by %2").arg(move.to.name.text(), listed(wanted.columns))};
        change.isDrift = std::ranges::count(former, wanted.columns, &StoredTable::Index::columns) > 0;
        if (change.isDrift)
            change.consequence = Tr::tr("That index was dropped by hand.");
        m_draft.run(Phase::Build,
                    {indexStatements(m_dialect, move.to, m_dialect.table(move.to.name),
                                     m_catalogue.unusedIndexPrefix(move.to.name))[i]},
                    {m_draft.add(change)});
    }
}

void TablePlanner::matchHistory()
{
    const TableMove &history = m_migration.history;
    if (history.from.isEmpty() == history.to.name.isEmpty())
        return;
    disturb();
    if (history.to.name.isEmpty()) {
        const qint64 versions = countOwnRows(m_draft, m_migration, history);
        Plan::Change change{.table = m_now.name,
                            .summary = Tr::tr("Stop storing the history of %1").arg(m_name),
                            .atStake = versions,
                            .stake = Plan::Stake::Rows};
        if (versions > 0 || isCustomised(history)) {
            change.risk = Plan::Risk::Loss;
            change.consequence =
                Tr::tr("%Ln version(s) would be lost, with any indexes, triggers and grants on their table.",
                       nullptr, plural(versions));
        }
        drop(history, m_draft.add(change));
        return;
    }
    Plan::Change change{m_now.name, Tr::tr("Store the history of %1").arg(m_name)};
    if (const qint64 rows = countOwnRows(m_draft, m_migration, m_migration.table); rows > 0)
        change.consequence =
            Tr::tr("%Ln row(s) get a first version, which holds from 1900-01-01.", nullptr, plural(rows));
    if (m_migration.was->table.hasHistory()) {
        change.isDrift = true;
        change.risk = Plan::Risk::Notable;
        change.consequence.prepend(
            Tr::tr("Its table was dropped by hand, and references to its versions no longer hold.") + u' ');
    }
    const qsizetype number = m_draft.add(change);
    StoredTable empty = history.to;
    empty.firstRow.clear();
    create(empty, number);
    m_draft.run(Phase::Build,
                {sql("INSERT INTO %1\n%2", m_dialect.table(empty.name),
                     firstVersions(m_dialect, m_now, m_dialect.table(m_now.name)))},
                {number});
}

void TablePlanner::keep()
{
    m_moves.removeIf([](const TableMove *move) { return move->from.isEmpty() || move->to.name.isEmpty(); });
    if (!hasOwnColumns())
        return;
    QList<qsizetype> changes = addValueChanges();
    if (changes.isEmpty() && m_migration.table.rewrites())
        changes +=
            m_draft.add({m_now.name, Tr::tr("Bring the keys of %1 in line with the model").arg(m_name)});
    if (!changes.isEmpty())
        disturb();
    for (const TableMove *move : std::as_const(m_moves))
        reshape(*move, changes);
    renameAll();
    addColumns();
    for (const TableMove *move : std::as_const(m_moves))
        matchIndexes(*move);
    matchHistory();
}

} // namespace

void planTable(PlanDraft &draft, const Migration &migration)
{
    TablePlanner planner(draft, migration);
    if (migration.way == Migration::Way::Create)
        planner.createAll();
    else if (migration.way == Migration::Way::Keep)
        planner.keep();
    else
        planner.dropAll();
}

} // namespace starwright
