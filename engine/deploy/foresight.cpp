#include "engine/deploy/foresight.h"

namespace starwright {
namespace {

class DeployForesight final : public Foresight
{
public:
    explicit DeployForesight(Database &database) : m_database(database) {}

    ForeseenRows rowsOf(const StoredTable &stored) override
    {
        if (!m_database.exists(stored.name))
            return {};
        const Dialect &dialect = m_database.dialect();
        const QString table = dialect.table(stored.name);
        const ResultColumns actual = m_database.describe(table);
        if (std::ranges::equal(actual, stored.columns, [](const ResultColumn &a, const Column &b) {
                return a.name == b.name && a.type == b.type;
            }))
            return {table};
        // Deploying may create an empty one anew.
        const bool hasProcessId = findNamed(actual, "insert_process_id")
                                  && (findNamed(actual, "surrogate_key") || findNamed(actual, "hash_key"));
        if (!m_database.hasRows(table, hasProcessId ? "insert_process_id <> 0" : "TRUE"))
            return {};

        QStringList values;
        for (const Column &column : stored.columns) {
            const QString name = dialect.quoted(column.name);
            const QString added = dialect.typed(addedValue(dialect, stored, column), column.type);
            values.append(findNamed(actual, column.name) ? name : sql("%1 AS %2", added, name));
        }
        return {sql("(SELECT %1 FROM %2)", commas(values), table)};
    }

private:
    Database &m_database;
};

} // namespace

std::unique_ptr<Foresight> makeForesight(const Project &, Database &database)
{
    return std::make_unique<DeployForesight>(database);
}

} // namespace starwright
