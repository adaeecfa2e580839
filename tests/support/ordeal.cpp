#include "tests/support/ordeal.h"

#include "engine/database/database.h"
#include "engine/deploy/deploy.h"
#include "engine/undo/undo.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace starwright {
namespace {

constexpr auto soakVariable = "STARWRIGHT_TEST_SOAK";

RunOptions onSecondNight(const Names &names = {})
{
    return {.names = names, .now = QDateTime({2026, 3, 2}, {6, 0}, Qt::UTC)};
}

bool admitsDoubt(const QString &errors)
{
    return errors.contains("not known whether");
}

template<class AnyPlan>
ChoreClaim claimOfPlan(const Result<AnyPlan> &plan)
{
    const QString errors = plan ? plan->refusals.value(0).message : plan.problem().message;
    return {errors.isEmpty(), errors.isEmpty() ? 1 : 0, admitsDoubt(errors), errors};
}

} // namespace

QList<std::pair<const char *, Chore>> smallChores()
{
    return {{"first run", Chore::FirstRun},
            {"run", Chore::Run},
            {"deploy", Chore::Deploy},
            {"undo", Chore::Undo}};
}

ChoreClaim performChore(Chore chore, const Project &project, Job &job)
{
    if (chore == Chore::Deploy)
        return claimOfPlan(deploy(project, job, {.allowsAnyLoss = true}));
    if (chore == Chore::Undo)
        return claimOfPlan(undoRun(project, {}, job));
    const RunReport report = runLoads(project, onSecondNight(), job);
    const qsizetype loaded = std::ranges::count(report.loads, Status::Succeeded, &LoadReport::status);
    const QString errors = errorsIn(report);
    // A run that ends before its Loads does not say whether it has deployed.
    return {report.status == Status::Succeeded, report.loads.isEmpty() ? 0 : 1 + loaded,
            report.loads.isEmpty() || (admitsDoubt(errors) && !errors.contains("was not changed")),
            errors.isEmpty() && report.status == Status::Cancelled ? "Cancelled" : errors};
}

bool OrdealTest::isSoaking()
{
    return qEnvironmentVariableIsSet(soakVariable);
}

QList<qint64> OrdealTest::spread(qint64 span, qint64 count)
{
    QRandomGenerator random(qEnvironmentVariableIntValue(soakVariable));
    QList<qint64> points;
    for (qint64 i = 0; i < count; ++i)
        points += (span * i + random.bounded(span)) / count;
    return points;
}

ChoreClaim OrdealTest::perform(Chore chore) const
{
    Job job;
    return performChore(chore, m_project, job);
}

/// The second night changes, loses and gains customers. Each has an orphan and a quarantined sale.
void OrdealTest::giveNight(int night)
{
    const int count = m_chore == Chore::LargeRun ? 2000 : 200;
    const QString padding(m_chore == Chore::LargeRun ? 6000 : 300, u'x');
    QString customers = "given SHOP.Customers\n id | town";
    QString sales = sql("given SHOP.Sales\n sale | day | customer | amount\n o | 2026-03-01 | 9999 | 1\n"
                        " q%1 | 2026-03-01 | 50 | much",
                        night);
    for (int id = 10 * night; id < count + 10 * night; ++id) {
        customers += sql("\n %1 | %2%3", id, id % 3 == 0 ? night : 0, padding);
        sales += sql("\n s%1 | 2026-03-01 | %1 | %2", id, id % 4 == 0 ? night : 7);
    }
    play(customers + u'\n' + sales);
}

void OrdealTest::prepare(Chore chore)
{
    m_chore = chore;
    play(R"(
        project history
        project sales
        load Customers {"querySettings": {"text": "memory_mb = 16"}}
        load Sales {"badRows": "quarantine"})");
    if (chore != Chore::FirstRun && chore != Chore::LargeRun) {
        giveNight(1);
        QCOMPARE(errorsIn(run({.now = QDateTime({2026, 3, 1}, {6, 0}, Qt::UTC)})), "");
    }
    giveNight(2);
    if (chore == Chore::Undo)
        QCOMPARE(errorsIn(run(onSecondNight())), "");
    if (chore == Chore::Deploy) {
        play(R"(
            table STAR.DIM_Customer
              id integer
              town text {"id": "city"}
            load Customers {"mapping": null}
            table STAR.FACT_Sales {"name": "CRM.FACT_Orders", "id": "STAR.FACT_Sales"}
            load Sales {"into": "CRM.FACT_Orders"})");
    }
    m_project = project();
    copyWarehouse("", "_kept");

    m_stages = {state()};
    if (chore != Chore::Deploy && chore != Chore::Undo) {
        QCOMPARE(perform(Chore::Deploy).errors, "");
        m_stages += state();
        QCOMPARE(errorsIn(run(onSecondNight({"Customers"}))), "");
        m_stages += state();
        rewind();
    }
    QCOMPARE(perform(chore).errors, "");
    m_stages += state();
    QVERIFY(m_stages.last() != m_stages.at(m_stages.size() - 2));
    m_files = files();
}

void OrdealTest::copyWarehouse(const QString &fromSuffix, const QString &toSuffix)
{
    Connection connection = m_project.settings.warehouse();
    if (!isPostgres()) {
        const QString path = m_folder->path(connection.path);
        QFile::remove(path + toSuffix);
        QFile::copy(path + fromSuffix, path + toSuffix);
        return;
    }
    const QString name = connection.connectionString.section("Database=", 1);
    connection.connectionString.replace(name, "postgres");
    Project server;
    server.settings.setConnection(connection);
    alterWarehouse(server, sql("DROP DATABASE IF EXISTS %1 WITH (FORCE)", name + toSuffix));
    alterWarehouse(server, sql("CREATE DATABASE %1 TEMPLATE %2", name + toSuffix, name + fromSuffix));
}

void OrdealTest::rewind()
{
    copyWarehouse("_kept", "");
}

QStringList OrdealTest::files() const
{
    return QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden);
}

QByteArray OrdealTest::state() const
{
    static const QRegularExpression logs("sw_(runs|run_loads|undo)");
    const std::unique_ptr<Database> database = openWarehouse(m_project, Access::Read);
    const QString relations =
        isPostgres() ? "SELECT format('%I.%I', table_schema, table_name) FROM information_schema.tables "
                       "WHERE table_schema NOT IN ('pg_catalog', 'information_schema') AND table_schema "
                       "NOT LIKE 'pg_temp%' ORDER BY 1"
                     : "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') ORDER BY 1";
    QCryptographicHash digest(QCryptographicHash::Md5);
    for (const Record &relation : database->records(relations)) {
        if (relation[0].contains(logs))
            continue;
        QStringList columns = database->dialect().quotedAll(namesOf(database->describe(relation[0])));
        columns.removeIf([](const QString &column) { return column.contains("process_id"); });
        QStringList lines = {relation[0], commas(columns)};
        if (!relation[0].endsWith("_result", Qt::CaseInsensitive)) {
            for (const Record &row :
                 database->records(sql("SELECT %1 FROM %2", commas(columns), relation[0])))
                lines += row.join(u'|');
        }
        lines.sort();
        digest.addData(lines.join(u'\n').toUtf8());
    }
    return digest.result();
}

QString OrdealTest::brokenPromise(const std::optional<ChoreClaim> &claim)
{
    const Result<QByteArray> left = attempt([&] { return state(); });
    if (!left)
        return "What is left cannot be read: " + left.problem().message;
    if (!m_stages.contains(*left))
        return "What is left is neither the old state nor the new.";
    if (claim && claim->succeeded != claim->errors.isEmpty())
        return "The status and the message disagree: " + claim->errors;
    if (claim && !m_stages.mid(claim->committed, claim->isOpen ? 2 : 1).contains(*left))
        return sql("%1 transactions are committed, and it claims %2: %3", m_stages.lastIndexOf(*left),
                   claim->committed, claim->errors);

    // A second undo would take back another run.
    if (m_chore != Chore::Undo || *left != m_stages.last()) {
        if (const ChoreClaim next = perform(m_chore); !next.succeeded)
            return "The next attempt fails: " + next.errors;
    }
    if (state() != m_stages.last())
        return "The next attempt ends in another state than an undisturbed one.";
    // That clears away the lock of an undo that was killed after its commit.
    if (m_chore == Chore::Undo && !perform(Chore::Run).succeeded)
        return "A run after the undo fails.";
    const std::unique_ptr<Database> database = openWarehouse(m_project, Access::Read);
    if (database->hasRows(database->dialect().table("sw_runs"), "status = 'running'"))
        return "A run is still logged as running.";
    if (!isPostgres() && database->records("PRAGMA integrity_check") != QList<Record>{{"ok"}})
        return "The file is damaged.";
    QStringList leftovers = files();
    leftovers.removeIf([&](const QString &file) {
        // These belong to the connection that is open here.
        return m_files.contains(file) || file.endsWith("-wal") || file.endsWith("-shm");
    });
    return leftovers.isEmpty() ? QString() : "Files are left: " + commas(leftovers);
}

} // namespace starwright
