#include "model/edits.h"
#include "model/files/projectfolder.h"
#include "tests/support/textfiles.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>
#include <QThread>

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace starwright;

namespace {

/// Every key, each with a value that is not its default.
QMap<QString, QByteArray> everyKey()
{
    return {
        {"starwright.json", R"({"format": 1, "name": "Shop", "description": "d", "timeZone": "Europe/Berlin",
            "connections": {"erp": {"driver": "odbc", "connectionString": "DSN=erp", "passwordVariable": "P"}},
            "environments": {"prod": {"connections": {"erp": {"driver": "sqlite", "path": "e.sqlite"}}}}})"},
        {"sources/S.A.json",
         R"({"name": "S.A", "id": "S.Old", "connection": "erp", "file": "a.csv", "table": "t",
            "query": "q", "nullValues": ["NA"], "delimiter": ";", "headerRow": 3, "decimalSeparator": ",",
            "encoding": "latin1", "sheet": "One", "range": "A1:B2",
            "columns": [{"name": "d", "id": "e", "type": "date", "format": "dd/MM/yyyy", "header": "Day"}]})"},
        {"transformations/D.V.json", R"({"name": "D.V", "type": "manual"})"},
        {"tables/D.T.json", R"json({"name": "D.T", "kind": "fact", "keys": "derived", "storeHistory": true,
            "snapshot": "month", "oneRowPerSourceId": false, "columns": [{"name": "k", "references": "D.D"},
            {"name": "m", "type": "decimal(12,2)", "measure": "avg", "onChange": "ignore", "required": true,
             "pii": true, "description": "ü"}]})json"},
        {"loads/L.json", R"({"name": "L", "from": ["S.A", "D.V"], "into": "D.T", "package": "Nightly",
            "pattern": "manual", "replacement": "partition-switching", "sourceSystem": "erp", "sourceId": ["a"],
            "snapshot": "d", "incrementalColumn": "i", "validFrom": "v", "orphans": "infer", "badRows": "quarantine",
            "mapping": {"a": "b", "c": null, "d": ["e", "f"],
                        "k": {"columns": ["x", "y"], "sourceSystem": "crm", "orphans": "unknown", "asOf": "t"}},
            "deduplicate": {"method": "latest", "by": ["u"]}, "deleteDetection": {"indicator": "x", "keysFrom": "S.A"},
            "checks": [{"name": "n", "condition": "a > 0", "when": "after", "action": "warn"}],
            "synchronizeDays": 0, "loopIncrement": 30, "fullReloadWhenPartitionEmpty": true, "lookBack": "2 hours",
            "fullReloadStartDate": "2020-02-29", "validateForeignKeys": true, "draft": true,
            "querySettings": {"preset": "eco", "text": "a = 1", "emptySourceOutput": false,
                              "emptyTargetOutput": false, "history": ["a = 2"]}})"},
        {"layout.json", R"({"positions": {"S.A": [10, -20]}})"},
    };
}

} // namespace

class ProjectFolderTest : public QObject
{
    Q_OBJECT

    void write(const QString &path, const QByteArray &content)
    {
        writeTextFile(m_home->filePath(path), content);
    }
    QByteArray read(const QString &path) const { return textOfFile(m_home->filePath(path)); }
    ProjectFolder opened() const { return *ProjectFolder::open(m_home->path()); }

    static Result<> saveWith(ProjectFolder &folder, const Edit &edit)
    {
        Project project = folder.project();
        project.replace(edit.before, edit.after);
        return folder.save(project);
    }

    std::optional<QTemporaryDir> m_home;

private slots:
    void init()
    {
        m_home.emplace();
        write("starwright.json", R"({"format": 1})");
    }

    void everyKeyIsReadAndSaved()
    {
        const QMap<QString, QByteArray> files = everyKey();
        for (const auto &[path, content] : files.asKeyValueRange())
            write(path, content);
        write("transformations/D.V.sql", "\xef\xbb\xbfSELECT\r\n1\r\n");
        write("loads/L.sql", "DELETE FROM D.T\n");
        const ProjectFolder original = opened();
        QCOMPARE(original.problems().value(0).message, "");
        QVERIFY(original.project().loads[0].lookBack == (LookBack{2, LookBackUnit::Hours}));

        Result<ProjectFolder> copy = ProjectFolder::create(m_home->filePath("copy"), {});
        QVERIFY(copy && copy->save(original.project()));
        for (const auto &[path, content] : files.asKeyValueRange())
            QCOMPARE(QJsonDocument::fromJson(read("copy/" + path)), QJsonDocument::fromJson(content));
        QCOMPARE(read("copy/transformations/D.V.sql"), "SELECT\n1\n");
        QCOMPARE(read("copy/loads/L.sql"), "DELETE FROM D.T\n");
    }

    void savingIsIndentedOrderedAndSparse()
    {
        const QByteArray untouched = "\xef\xbb\xbf{\"kind\":\"plain\",\r\n\"name\":\"A.Old\"}";
        write("tables/x.json", untouched);
        ProjectFolder folder = opened();
        QVERIFY(saveWith(folder, {{}, {Load{.name = "L", .from = {"A.B"}, .into = "A.C"}}}));
        QCOMPARE(read("loads/L.json"), "{\n  \"name\": \"L\",\n  \"from\": \"A.B\",\n  \"into\": \"A.C\",\n"
                                       "  \"pattern\": \"full-reload\"\n}\n");
        QCOMPARE(read("tables/x.json"), untouched);
        QCOMPARE(QDir(m_home->path()).entryList(QDir::Files | QDir::Hidden), QStringList{"starwright.json"});

        QVERIFY(saveWith(folder, {{}, {Table{"A.OLD"}}}));
        QVERIFY(read("tables/x.json").contains("A.OLD"));
    }

    void faultsNameFileKeyAndRemedy_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("words");
        const auto row = [](const QByteArray &content, const char *field, const char *words) {
            QTest::newRow(words) << content << field << words;
        };
        row("{\n\"name\": \"A.B\",,}", "", "line 2, column 15");
        row("", "", "line 1, column 1");
        row("[]", "", "one JSON object");
        row("{\"name\": \"\xff\"}", "", "UTF-8");
        row(R"({"name": 1e999})", "", "too large");
        row(QByteArray(100'000, '[') + QByteArray(100'000, ']'), "", "too deeply");
        row(R"({"kind": "fact"})", "name", "needs a \"name\"");
        row(R"({"name": "A.B", "kind": "fact", "kind": "hub"})", "kind", "twice");
        row(R"({"name": "A.B", "storHistory": true})", "storHistory", "Did you mean \"storeHistory\"?");
        row(R"({"name": "A.B", "kind": "dim"})", "kind", "plain, dimension, fact");
        row(R"({"name": "A.B", "storeHistory": "yes"})", "storeHistory", "true or false");
        row(R"({"name": "A.B", "columns": [{"name": "a", "type": "int"}]})", "columns[0].type",
            "decimal(p,s)");
        row(R"({"name": "A.B", "columns": [{"name": "a"}]})", "columns[0].type", "missing");
    }

    void faultsNameFileKeyAndRemedy()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, words);
        write("tables/t.json", content);
        const Problems problems = opened().problems();
        QCOMPARE(problems.size(), 1);
        QCOMPARE(problems[0].file, "tables/t.json");
        QTEST(problems[0].field, "field");
        QVERIFY2(problems[0].message.contains(words) && problems[0].message.contains("tables/t.json"),
                 qPrintable(problems[0].message));
    }

    void twoFilesWithOneNameAreAProblem()
    {
        write("tables/a.json", R"({"name": "A.B"})");
        write("tables/b.json", R"({"name": "a.b"})");
        QVERIFY(opened().problems().value(0).message.contains("tables/a.json and tables/b.json"));
    }

    void newerFormatIsRefused()
    {
        write("starwright.json", R"({"format": 2})");
        const Result<ProjectFolder> folder = ProjectFolder::open(m_home->filePath("starwright.json"));
        QVERIFY(!folder);
        QCOMPARE(folder.problem().field, "format");
    }

    void passwordsAreNeitherSavedNorQuoted()
    {
        ProjectFolder folder = opened();
        QVERIFY(!saveWith(folder,
                          {{}, {Settings{.connections = {{"erp", Driver::Odbc, {}, "DSN=a;Pwd=hunter2"}}}}}));
        QVERIFY(!read("starwright.json").contains("hunter2"));

        write("starwright.json", "{\"name\": \"PWD=hunter2\n}");
        const Problem problem = ProjectFolder::open(m_home->path()).problem();
        QVERIFY(!(problem.message + problem.details).contains("hunter2"));
    }

    void editKeepsWhatWasNotUnderstood()
    {
        write("tables/t.json", R"({"name": "A.B", "owner": "me", "kind": "dim", "snapshot": "week",
                                   "columns": [{"name": "a", "type": "varchar", "unit": "kg"}, {"name": "c"}]})");
        ProjectFolder folder = opened();
        Table table = folder.project().tables[0];
        table.snapshot = Snapshot::Year;
        table.columns.append({"b"});
        QVERIFY(saveWith(folder, {{}, {table}}));
        QVERIFY(saveWith(folder, *renaming(folder.project(), table.ref(), "A.C")));

        QCOMPARE(QDir(m_home->filePath("tables")).entryList(QDir::Files), QStringList{"A.C.json"});
        QCOMPARE(QJsonDocument::fromJson(read("tables/A.C.json")),
                 QJsonDocument::fromJson(
                     R"({"name": "A.C", "id": "A.B", "owner": "me", "kind": "dim", "snapshot": "year",
                     "columns": [{"name": "a", "type": "varchar", "unit": "kg"}, {"name": "c"},
                                 {"name": "b", "type": "text"}]})"));
        QCOMPARE(folder.problems().size(), 5);
    }

    void brokenFilesAreNotOverwritten()
    {
        write("tables/A.B.json", "{ broken");
        write("layout.json", "{ broken");
        ProjectFolder folder = opened();
        QVERIFY(saveWith(folder, {{}, {Table{"A.B"}}}));
        QVERIFY(!saveWith(folder, {{}, {Layout{{{"A.B", {1, 2}}}}}}));
        QCOMPARE(read("tables/A.B.json") + read("layout.json"), "{ broken{ broken");
        QCOMPARE(opened().fileOf({ObjectKind::Table, "A.B"}), "tables/A.B_2.json");
    }

    void fileChangedElsewhereStopsTheWholeSave()
    {
        write("tables/t.json", R"({"name": "A.B"})");
        ProjectFolder folder = opened();
        write("tables/t.json", R"({"name": "A.B", "kind": "hub"})");
        const Result<> saved =
            saveWith(folder, {{}, {Source{"A.S"}, Table{.name = "A.B", .description = "d"}}});
        QVERIFY(!saved);
        QCOMPARE(saved.problem().file, "tables/t.json");
        QVERIFY(read("tables/t.json").contains("hub"));
        QVERIFY(opened().project().sources.isEmpty());
    }

    void failedWriteRestoresEarlierFiles()
    {
        write("loads", "a file where the folder should be");
        ProjectFolder folder = opened();
        QVERIFY(!saveWith(folder, {{}, {Source{"A.S"}, Load{"L"}}}));
        QVERIFY(opened().project().sources.isEmpty());
    }

    void anyNameGetsASafeFile()
    {
        const Names names = {"../../up",         "a/b", "A\\B", ".hidden", "CON", QString(500, u'語'),
                             QString(501, u'語')};
        ProjectFolder folder = opened();
        Objects loads;
        for (const Name &name : names)
            loads.append(Load{name});
        QVERIFY(saveWith(folder, {{}, loads}));
        QCOMPARE(QDir(m_home->filePath("loads")).entryList(QDir::Files).size(), names.size());
        QVERIFY(opened().project() == folder.project());
    }

    void journalNamesOnlyProjectFiles()
    {
        write("inner/starwright.json", "{}");
        write("inner/.starwright-save.json",
              R"([{"path": "../outside.json", "before": null, "after": "e30="}])");
        ProjectFolder folder = *ProjectFolder::open(m_home->filePath("inner"));
        QCOMPARE(folder.problems().value(0).file, ".starwright-save.json");
        QVERIFY(!saveWith(folder, {{}, {Load{"L"}}}));
        QVERIFY(!QFile::exists(m_home->filePath("outside.json")));
    }

    void nextSaveClearsAwayOnlyWhatAKilledOneLeft()
    {
        write(".starwright-save.lock", "");
        write(".starwright-save.json", R"([{"path": "layout.json", "before": null, "after": "e30="}])");
        write(".starwright-save.json.aBcDeF", "[");
        write("layout.json.aBcDeF", "{}");
        write("layout.json.backup", "mine");
        ProjectFolder folder = opened();
        QVERIFY(saveWith(folder, {{}, {Load{"L"}}}));
        QCOMPARE(QDir(m_home->path()).entryList(QDir::Files | QDir::Hidden),
                 QStringList({"layout.json", "layout.json.backup", "starwright.json"}));
    }

    void killedSaveLeavesTheOldProjectOrTheNew()
    {
        constexpr int count = 200;
        Objects loads;
        for (int number = 0; number < count; ++number)
            loads.append(Load{QString::number(number)});
        ProjectFolder folder = opened();

        const pid_t child = fork();
        QVERIFY(child >= 0);
        if (child == 0)
            _exit(saveWith(folder, {{}, loads}) ? 0 : 1);
        while (!QFile::exists(m_home->filePath("loads/0.json")) && waitpid(child, nullptr, WNOHANG) == 0)
            QThread::usleep(100);
        if (waitpid(child, nullptr, WNOHANG) == 0) {
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
        }

        const auto filesOnDisk = [&] { return QDir(m_home->filePath("loads")).entryList({"*.json"}).size(); };
        const qsizetype written = filesOnDisk();
        folder = opened();
        QCOMPARE(folder.project().loads.size(), count);
        QCOMPARE(filesOnDisk(), written);

        QVERIFY(saveWith(folder, {{}, {Table{"A.B"}}}));
        QCOMPARE(filesOnDisk(), count);
        QVERIFY(!QFile::exists(m_home->filePath(".starwright-save.json")));
    }
};

QTEST_GUILESS_MAIN(ProjectFolderTest)
#include "projectfolder_test.moc"
