#include "tests/support/warehousetest.h"

#include "model/tr.h"

namespace starwright {

void WarehouseTest::startAfresh()
{
    static std::once_flag translated;
    std::call_once(translated, [] { installTranslations(); });
    QFETCH_GLOBAL(const TestDatabase, database);
    m_isPostgres = database == TestDatabase::Postgres;
    const std::optional<Connection> warehouse = newWarehouse(database);
    if (!warehouse)
        QSKIP("No PostgreSQL is running. ./dev test starts one.");
    m_folder.emplace(*warehouse);
}

QString WarehouseTest::rows(const QString &select) const
{
    QStringList lines;
    for (const QStringList &row : queryWarehouse(project(), select))
        lines.append(row.join(u' '));
    lines.sort();
    return lines.join(" | ");
}

RunReport WarehouseTest::run(const RunOptions &options) const
{
    Job job;
    return runLoads(project(), options, job);
}

QString errorsIn(const RunReport &report)
{
    QStringList messages;
    for (const Problem &problem : report.problems)
        messages.append(problem.message);
    for (const LoadReport &load : report.loads) {
        if (load.error)
            messages.append(load.error->message);
    }
    return messages.join(u'\n');
}

} // namespace starwright
