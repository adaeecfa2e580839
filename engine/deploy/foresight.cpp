#include "engine/deploy/foresight.h"

#include "engine/deploy/recordwrites.h"
#include "engine/load/personalkey.h"

#include <QSet>

namespace starwright {
namespace {

class DeployForesight final : public Foresight
{
public:
    DeployForesight(const Project &project, Database &database)
        : m_project(project), m_database(database), m_dialect(database.dialect())
    {}

    ForeseenRows rowsOf(const StoredTable &stored) override;

private:
    void study();
    void prepare();
    ForeseenRows asItStands(const StoredTable &stored);
    ForeseenRows moved(const TableMove &move);

    const Project &m_project;
    Database &m_database;
    const Dialect &m_dialect;
    bool m_isStudied = false;
    /// Empty while the model is deployed as it is.
    Migrations m_migrations;
    QList<RecordWrite> m_writes;
    bool m_isPrepared = false;
};

void DeployForesight::study()
{
    if (m_isStudied)
        return;
    const QList<Definition> deployed = deployedDefinitions(m_database);
    const QList<Definition> wanted = deployed.isEmpty() ? deployed : modelDefinitions(m_project);
    QSet<QString> recorded;
    for (const Definition &each : deployed)
        recorded.insert(each.json());
    if (!std::ranges::all_of(wanted,
                             [&](const Definition &each) { return recorded.contains(each.json()); })) {
        const std::unique_ptr<WarehouseCatalogue> catalogue = warehouseCatalogue(m_project, m_database);
        m_migrations = migrationsOf(m_project, wanted, deployed, m_database, *catalogue);
        m_writes = recordWrites(m_project, m_migrations, m_database, *catalogue);
    }
    m_isStudied = true;
}

void DeployForesight::prepare()
{
    if (std::exchange(m_isPrepared, true))
        return;
    if (std::ranges::any_of(m_migrations.all, &Migration::tokenises)) {
        // Without a key no Load of personal data gets far, and a preview shows tokens of some other one.
        const QByteArray key = findPersonalKey(m_project, m_database);
        m_database.useTokenKey(key.isEmpty() ? newPersonalKey().toUtf8() : key);
    }
    m_database.executeAll(m_migrations.preparations);
}

/// Someone may have added or dropped a column by hand.
ForeseenRows DeployForesight::asItStands(const StoredTable &stored)
{
    if (!m_database.exists(stored.name))
        return {};
    TableMove move{.from = stored.name, .to = stored};
    for (const ResultColumn &column : m_database.describe(m_dialect.table(stored.name))) {
        if (const Column *wanted = findNamed(stored.columns, column.name))
            move.kept.append({column, *wanted});
        else
            move.dropped.append(column);
    }
    return moved(move);
}

ForeseenRows DeployForesight::moved(const TableMove &move)
{
    if (move.rewrites())
        prepare();
    const bool isSame =
        move.dropped.isEmpty()
        && std::ranges::equal(move.kept, move.to.columns, [](const ColumnMove &kept, const Column &column) {
               return kept.from.name == column.name && kept.to.name == column.name && kept.value.isEmpty();
           });
    if (isSame)
        return {m_dialect.table(move.from)};
    return {sql("(%1)", movedRows(m_dialect, move)), move.rewrites()};
}

ForeseenRows DeployForesight::rowsOf(const StoredTable &stored)
{
    study();
    const Migration *migration = m_migrations.into(stored.name);
    if (!migration) {
        ForeseenRows rows = asItStands(stored);
        for (const RecordWrite &write : std::as_const(m_writes)) {
            if (write.records == stored.name)
                rows.writes.append(write.pieces);
        }
        if (!rows.writes.isEmpty())
            prepare();
        return rows;
    }
    if (migration->way != Migration::Way::Keep)
        return {};
    if (stored.name == migration->name())
        return moved(migration->table);
    if (!migration->history.from.isEmpty())
        return moved(migration->history);
    return {sql("(%1)", firstVersions(m_dialect, migration->now.table, moved(migration->table).relation)),
            true};
}

} // namespace

std::unique_ptr<Foresight> makeForesight(const Project &project, Database &database)
{
    return std::make_unique<DeployForesight>(project, database);
}

} // namespace starwright
