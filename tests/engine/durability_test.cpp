#include "model/files/projectfolder.h"
#include "tests/support/ordeal.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>

#include <future>
#include <sqlite3.h>

using namespace starwright;
using namespace std::chrono_literals;

namespace {

constexpr auto victimVariable = "STARWRIGHT_TEST_VICTIM";

Project withOtherDescriptions(Project project)
{
    for (Load &load : project.loads)
        load.description += u'+';
    return project;
}

/// The program that is killed. It says when its work starts.
int beVictim(const QString &task, const QString &path)
{
    Result<ProjectFolder> folder = ProjectFolder::open(path);
    if (!folder)
        return 2;
    puts("started");
    fflush(stdout);
    if (task == "save")
        return folder->save(withOtherDescriptions(folder->project())) ? 0 : 1;
    Job job;
    return performChore(Chore(task.toInt()), folder->project(), job).succeeded ? 0 : 1;
}

/// Gives the microseconds that it lived, if it came to its end and succeeded. 0 if it was killed.
qint64 startVictim(const QString &task, const QString &path, std::optional<qint64> killAfter = {})
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(victimVariable, task);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QCoreApplication::applicationFilePath(), {path});
    process.waitForReadyRead(120'000);
    QElapsedTimer timer;
    timer.start();
    if (killAfter) {
        std::this_thread::sleep_for(std::chrono::microseconds(*killAfter));
        process.kill();
    }
    process.waitForFinished(120'000);
    if (process.exitStatus() == QProcess::CrashExit)
        return 0;
    return process.exitCode() == 0 ? timer.nsecsElapsed() / 1000 : -1;
}

std::function<void()> beforeSqliteStatement;

int traceStatements(sqlite3 *connection, char **, const void *)
{
    const auto trace = [](unsigned, void *, void *, void *) {
        if (beforeSqliteStatement)
            beforeSqliteStatement();
        return 0;
    };
    return sqlite3_trace_v2(connection, SQLITE_TRACE_STMT, trace, nullptr);
}

} // namespace

/// Runs, deploys, undos and saves that are killed or cancelled at any moment, or meet other work.
class DurabilityTest : public OrdealTest
{
    Q_OBJECT

    static void addChoreRows()
    {
        QTest::addColumn<Chore>("chore");
        for (const auto &[name, chore] : smallChores())
            QTest::newRow(name) << chore;
    }

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void initTestCase() { sqlite3_auto_extension(reinterpret_cast<void (*)()>(traceStatements)); }

    void init() { startAfresh(); }

    void killed_data() { addChoreRows(); }

    void killed()
    {
        QFETCH(const Chore, chore);
        prepare(chore);
        const QString task = QString::number(int(chore));
        rewind();
        qint64 span = startVictim(task, m_folder->path());
        QVERIFY(span > 0);
        const int wanted = isSoaking() ? 25 : 3;
        for (int kills = 0; kills < wanted;) {
            rewind();
            const qint64 moment = spread(span, wanted).at(kills);
            const qint64 lived = startVictim(task, m_folder->path(), moment);
            QVERIFY(lived >= 0);
            if (lived == 0)
                ++kills;
            else
                span = span * 4 / 5;
            // The server may still be carrying out a commit that it was sent.
            QTRY_VERIFY_WITH_TIMEOUT(
                !isPostgres()
                    || rows("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND "
                            "backend_type = 'client backend'")
                           == "1",
                60'000);
            VERIFY_PROMISES(std::nullopt, moment);
        }
    }

    void killedSave()
    {
        if (isPostgres())
            QSKIP("A save does not reach the warehouse.");
        QTemporaryDir home;
        Result<ProjectFolder> folder = ProjectFolder::create(home.path(), {.name = "Saved"});
        Project project = folder->project();
        for (int number = 0; number < 20; ++number)
            project.replace({}, {Load{QString::number(number)}});
        QVERIFY(folder->save(project));
        qint64 span = startVictim("save", home.path());
        QVERIFY(span > 0);
        const int wanted = isSoaking() ? 50 : 5;
        for (int kills = 0; kills < wanted;) {
            const Project old = ProjectFolder::open(home.path())->project();
            if (startVictim("save", home.path(), spread(span, wanted).at(kills)) == 0)
                ++kills;
            else
                span = span * 4 / 5;
            folder = ProjectFolder::open(home.path());
            QCOMPARE(folder->problems().value(0).message, "");
            QVERIFY(folder->project() == old || folder->project() == withOtherDescriptions(old));
            const Project next = withOtherDescriptions(folder->project());
            const Result<> saved = folder->save(next);
            VERIFY_RESULT(saved);
            QVERIFY(ProjectFolder::open(home.path())->project() == next);
            QCOMPARE(QDir(home.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"starwright.json"});
            QCOMPARE(QDir(home.filePath("loads")).entryList(QDir::Files | QDir::Hidden).size(), 20);
        }
    }

    void cancelled_data() { addChoreRows(); }

    /// On SQLite the moments are statements, and on a server microseconds.
    void cancelled()
    {
        QFETCH(const Chore, chore);
        prepare(chore);
        rewind();
        const auto untrace = qScopeGuard([] { beforeSqliteStatement = {}; });
        qint64 statements = 0;
        beforeSqliteStatement = [&] { ++statements; };
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(perform(chore).errors, "");
        const qint64 span = isPostgres() ? timer.nsecsElapsed() / 1000 : statements;
        for (const qint64 moment : spread(span, !isSoaking() ? 5 : isPostgres() ? 25 : span)) {
            rewind();
            Job job;
            statements = 0;
            beforeSqliteStatement = [&] {
                if (statements++ == moment)
                    job.cancel();
            };
            auto work = std::async(std::launch::async, [&] { return performChore(chore, m_project, job); });
            if (isPostgres() && work.wait_for(std::chrono::microseconds(moment)) != std::future_status::ready)
                job.cancel();
            const ChoreClaim claim = work.get();
            beforeSqliteStatement = {};
            if (!claim.succeeded)
                VERIFY_CONTAINS(claim.errors, "Cancelled");
            VERIFY_PROMISES(claim, moment);
        }
    }

    void serverIsLostDuringTheCommit()
    {
        if (!isPostgres())
            QSKIP("SQLite has no server.");
        prepare(Chore::Run);
        rewind();
        alter("CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM "
              "pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END$$");
        alter("CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON {STAR.DIM_Customer} INITIALLY DEFERRED "
              "FOR EACH ROW EXECUTE FUNCTION hang_up()");
        const ChoreClaim claim = perform(Chore::Run);
        VERIFY_CONTAINS(claim.errors, "it is not known whether all of its changes were kept or none");
        alter("DROP FUNCTION hang_up CASCADE");
        VERIFY_PROMISES(claim, "the commit");
    }

    void readerSeesOldRowsOrNew()
    {
        prepare(Chore::Run);
        const auto look = [&] {
            return queryWarehouse(
                m_project, "SELECT (SELECT count(*) FROM {STAR.DIM_Customer_History_Result}) AS a, "
                           "(SELECT count(*) FROM {STAR.DIM_Customer_Result} WHERE city LIKE '2%') AS b "
                           "UNION ALL SELECT count(*), sum(amount) FROM {STAR.FACT_Sales}");
        };
        const QList<QStringList> now = look();
        rewind();
        const QList<QStringList> old = look();
        QVERIFY(old.size() == 2 && old[0] != now[0] && old[1] != now[1]);
        auto work = std::async(std::launch::async, [&] {
            QString errors;
            for (int round = 0; round < (isSoaking() ? 25 : 3); ++round) {
                errors += perform(Chore::Run).errors;
                errors += perform(Chore::Undo).errors;
            }
            return errors;
        });
        do {
            const QList<QStringList> seen = look();
            QVERIFY2(seen == old || seen == now || seen == QList({now[0], old[1]}),
                     qPrintable(seen.value(0).join(u' ') + " | " + seen.value(1).join(u' ')));
        } while (work.wait_for(0ms) != std::future_status::ready);
        QCOMPARE(work.get(), "");
    }

    void runBesideOtherWork_data()
    {
        QTest::addColumn<Chore>("other");
        QTest::newRow("deploy") << Chore::Deploy;
        QTest::newRow("undo") << Chore::Undo;
    }

    /// The two end as if one had come after the other, or as if the other was refused.
    void runBesideOtherWork()
    {
        QFETCH(const Chore, other);
        prepare(other == Chore::Deploy ? other : Chore::Run);
        const auto after = [&](const QList<Chore> &chores) {
            rewind();
            for (const Chore chore : chores)
                perform(chore);
            return state();
        };
        QElapsedTimer timer;
        timer.start();
        const QByteArray alone = after({Chore::Run});
        const qint64 span = timer.nsecsElapsed() / 1000;
        const QByteArrayList inTurn = {after({Chore::Run, other}), after({other, Chore::Run})};
        for (const qint64 moment : spread(span, isSoaking() ? 25 : 4)) {
            rewind();
            auto running = std::async(std::launch::async, [&] { return perform(Chore::Run); });
            running.wait_for(std::chrono::microseconds(moment / 2));
            const ChoreClaim claim = perform(other);
            const QString errors = running.get().errors;
            QVERIFY2(errors.isEmpty() || errors.contains("deploy it first"), qPrintable(errors));
            QVERIFY2(claim.succeeded ? inTurn.contains(state()) : state() == alone, qPrintable(claim.errors));
        }
    }
};

int main(int count, char **arguments)
{
    const QCoreApplication application(count, arguments);
    if (qEnvironmentVariableIsSet(victimVariable))
        return beVictim(qEnvironmentVariable(victimVariable), QCoreApplication::arguments().at(1));
    DurabilityTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "durability_test.moc"
