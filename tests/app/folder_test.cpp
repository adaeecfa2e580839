#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/workbench.h"

#include "model/tr.h"
#include "ui/connections/connectionsdialog.h"

#include <QTest>
#include <QtWidgets>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace starwright;

namespace {

/// Listens on loopback, and hangs up on whoever calls.
class MuteServer
{
public:
    MuteServer()
    {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto *any = reinterpret_cast<sockaddr *>(&address);
        if (bind(m_socket, any, size) != 0 || listen(m_socket, 8) != 0
            || getsockname(m_socket, any, &size) != 0)
            qFatal("No port can be opened.");
        m_port = ntohs(address.sin_port);
        QObject::connect(&m_notifier, &QSocketNotifier::activated, [this] {
            ::close(::accept(m_socket, nullptr, nullptr));
            ++calls;
        });
    }
    ~MuteServer()
    {
        m_notifier.setEnabled(false);
        ::close(m_socket);
    }
    Q_DISABLE_COPY_MOVE(MuteServer)

    QString connectionString() const
    {
        return QString("Driver=PostgreSQL Unicode;Server=127.0.0.1;Port=%1;Database=dwh;UID=u").arg(m_port);
    }

    int calls = 0;

private:
    int m_socket = socket(AF_INET, SOCK_STREAM, 0);
    int m_port = 0;
    QSocketNotifier m_notifier{m_socket, QSocketNotifier::Read};
};

template<class Change>
void changeSales(Document &document, const Change &change)
{
    Load load = *document.project().load("Sales_shop");
    change(load);
    document.apply("Change", putting(document.project(), {load}));
}

/// What the process does that is to be killed.
int editAndWait(const QString &folder)
{
    MainWindow window;
    window.openProject(folder);
    Document &document = window.workspace()->document();
    Transformation view = *document.project().transformation("DWH.V_Sales");
    view.sql += "\n-- unsaved";
    document.apply("Change", putting(document.project(), {view}));
    document.apply("Delete", deleting(document.project(), {ObjectKind::Table, "STAR.Targets"}));
    changeSales(document, [](Load &load) { load.package = "Unsaved"; });
    return QApplication::exec();
}

} // namespace

class FolderTest : public QObject
{
    Q_OBJECT

    MainWindow &window() { return m_desk->window(); }
    Document &document() { return m_desk->document(); }
    Load sales() { return *document().project().load("Sales_shop"); }

    QByteArray contentOf(const QString &path)
    {
        QFile file(QDir(m_folder).filePath(path));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// In place, as some editors do.
    void changeOutside(const QString &path, const QByteArray &from, const QByteArray &to)
    {
        QByteArray content = contentOf(path);
        QVERIFY(content.contains(from));
        QFile file(QDir(m_folder).filePath(path));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(content.replace(from, to));
    }

    void setWarehouseOutside(const QString &connectionString, const QString &variable)
    {
        ProjectFolder folder = *ProjectFolder::open(m_folder);
        Project project = folder.project();
        project.settings.setConnection({"warehouse", Driver::Odbc, {}, connectionString, variable});
        QVERIFY(folder.save(project));
    }

    void reopen()
    {
        m_desk->restart();
        window().openProject(m_folder);
        QVERIFY(m_desk->settle());
    }

    QMap<QString, QByteArray> allFiles()
    {
        QMap<QString, QByteArray> files;
        for (QDirIterator each(m_folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             each.hasNext();) {
            const QString path = each.next();
            files.insert(path, contentOf(path));
        }
        return files;
    }

    std::optional<Desk> m_desk;
    QString m_folder;

private slots:
    void initTestCase() { installTranslations(); }

    void init()
    {
        m_desk.emplace();
        QVERIFY(m_desk->openSample());
        m_folder = document().project().folder;
    }

    void cleanup() { m_desk.reset(); }

    void serverIsCalledOnlyOnceAllowed()
    {
        MuteServer server;
        qputenv("FIRST_SECRET", "one");
        qputenv("SECOND_SECRET", "two");
        m_desk->restart();
        setWarehouseOutside(server.connectionString(), "FIRST_SECRET");
        reopen();
        VERIFY_SHOWS(window(),
                     "127.0.0.1 › dwh, and sends it the value of your environment variable FIRST_SECRET");
        screenshotBothThemes(window(), "consent");
        QVERIFY(m_desk->choose("Test") && m_desk->settle());

        // Neither confirming the dialog nor testing there allows a connection that someone else made.
        const QPointer<ConnectionsDialog> dialog = openConnections(document(), "warehouse", &window());
        QVERIFY(drive::click(*dialog, "Test Connection"));
        QTRY_VERIFY(drive::control<QMessageBox>(*dialog));
        QVERIFY(drive::click(*drive::control<QMessageBox>(*dialog), "Not Now"));
        QVERIFY(drive::click(*dialog, "OK"));
        reopen();
        QCOMPARE(server.calls, 0);
        QVERIFY(!contentOf("/proc/self/maps").contains("psqlodbc"));

        QVERIFY(drive::click(window(), "Allow") && m_desk->settle());
        QVERIFY(std::exchange(server.calls, 0) > 0);
        reopen();
        QVERIFY(std::exchange(server.calls, 0) > 0);
        QVERIFY(!visibleButton(window(), "Allow"));

        setWarehouseOutside(server.connectionString(), "SECOND_SECRET");
        VERIFY_SHOWS(window(), "variable SECOND_SECRET");
        QCOMPARE(server.calls, 0);
    }

    void connectionMadeHereIsAllowed()
    {
        MuteServer server;
        qputenv("FIRST_SECRET", "one");
        const QPointer<ConnectionsDialog> dialog = openConnections(document(), "warehouse", &window());
        QVERIFY(drive::choose(*dialog, "Kind", "PostgreSQL through ODBC"));
        QVERIFY(drive::type(*dialog, "Connection string", server.connectionString()));
        QVERIFY(drive::type(*dialog, "Password variable", "FIRST_SECRET"));
        QVERIFY(drive::click(*dialog, "OK"));
        QTRY_VERIFY(server.calls > 0);
        QVERIFY(m_desk->settle() && document().save());
        QVERIFY(!visibleButton(window(), "Allow"));

        // The same connection in another folder is another project's.
        m_desk->restart();
        QVERIFY(QDir().rename(m_folder, m_folder + " moved"));
        m_folder += " moved";
        reopen();
        QTRY_VERIFY(visibleButton(window(), "Allow"));
    }

    void openingWritesNothing()
    {
        QVERIFY(m_desk->choose("Run All") && m_desk->settle());
        m_desk->restart();
        QTRY_VERIFY(!QFile::exists(m_folder + "/warehouse.sqlite-wal"));
        const QMap<QString, QByteArray> before = allFiles();
        reopen();
        QVERIFY(document().warehouse().rowCounts["STAR.FACT_Sales"] > 0);
        QVERIFY(allFiles() == before);
    }

    void changesOutsideJoinUnsavedWork()
    {
        changeSales(document(), [](Load &load) { load.package = "Mine"; });
        changeOutside("loads/Sales_shop.json", "Compares all", "Weighs all");
        changeOutside("transformations/DWH.V_Customer.sql", "SELECT", "SELECT /* pulled */");
        QVERIFY(QFile::remove(m_folder + "/loads/Targets_persist.json"));
        QTRY_VERIFY(!document().project().load("Targets_persist"));
        VERIFY_SHOWS(window(), "Changed outside Starwright");
        QVERIFY(sales().description.startsWith("Weighs all"));
        QCOMPARE(sales().package, "Mine");
        QVERIFY(document().isModified() && !document().undoStack().canUndo());

        QVERIFY(document().save());
        QVERIFY(contentOf("loads/Sales_shop.json").contains("Weighs all"));
        QVERIFY(contentOf("loads/Sales_shop.json").contains("Mine"));
        QVERIFY(contentOf("transformations/DWH.V_Customer.sql").contains("pulled"));
        QVERIFY(!QFile::exists(m_folder + "/loads/Targets_persist.json"));
        changeOutside("loads/Sales_shop.json", "Mine", "Again");
        QTRY_COMPARE(sales().package, "Again");
        QVERIFY(!document().isModified());
    }

    void ownSaveKeepsTheUndoStack()
    {
        changeSales(document(), [](Load &load) { load.package = "Mine"; });
        QVERIFY(document().save());
        // What is wrong with a file shows only once the folder has been read again.
        changeOutside("loads/Stores_shop.json", "\"from\"", "\"odd\": 1, \"from\"");
        QTRY_VERIFY(!document().analysis().problems.isEmpty());
        QVERIFY(document().undoStack().canUndo() && !document().isModified());
    }

    void changeToAnotherObjectKeepsTheUndoStack()
    {
        changeSales(document(), [](Load &load) { load.package = "Mine"; });
        changeOutside("loads/Stores_shop.json", "Nightly", "Theirs");
        QTRY_COMPARE(document().project().load("Stores_shop")->package, "Theirs");
        document().undoStack().undo();
        QCOMPARE(sales().package, "Nightly");
        QCOMPARE(document().project().load("Stores_shop")->package, "Theirs");
    }

    void allowingRepeatsWhatWasRefused()
    {
        MuteServer server;
        m_desk->restart();
        ProjectFolder folder = *ProjectFolder::open(m_folder);
        Project project = folder.project();
        project.settings.setConnection({"erp", Driver::Odbc, {}, server.connectionString()});
        QVERIFY(folder.save(project));
        reopen();
        QVERIFY(m_desk->choose("Sources from a Database…"));
        QTRY_VERIFY(drive::control<QMessageBox>(window()));
        VERIFY_SHOWS(window(), "you have not allowed it");
        QCOMPARE(server.calls, 0);
        QVERIFY(drive::click(*drive::control<QMessageBox>(window()), "Allow"));
        QTRY_VERIFY(server.calls > 0);
        QVERIFY(drive::settle(window()));
    }

    void clashKeepsBothVersions()
    {
        changeSales(document(), [](Load &load) { load.package = "Mine"; });
        changeOutside("loads/Sales_shop.json", "Nightly", "Theirs");
        VERIFY_SHOWS(window(), "Your unsaved changes to Sales_shop clash");
        screenshotBothThemes(window(), "clash");
        QCOMPARE(sales().package, "Theirs");
        QVERIFY(document().save());
        QVERIFY(contentOf("loads/Sales_shop.json").contains("Theirs"));

        reopen();
        QVERIFY(drive::click(window(), "Use My Changes"));
        QCOMPARE(sales().package, "Mine");
        document().undoStack().undo();
        QCOMPARE(sales().package, "Theirs");
    }

    void brokenSettingsLeaveTheProjectOpen()
    {
        changeOutside("starwright.json", "\"format\"", "<<<<<<< \"format\"");
        VERIFY_SHOWS(window(), "The project cannot be read again");
        QCOMPARE(document().project().settings.name, "Shop sample");
        changeOutside("starwright.json", "<<<<<<< ", "");
        QTRY_VERIFY(!drive::visibleText(window()).contains("cannot be read again"));
    }

    void unsavedWorkSurvivesAKill()
    {
        m_desk->restart();
        const QMap<QString, QByteArray> before = allFiles();
        QProcess designer;
        designer.start(QCoreApplication::applicationFilePath(), {"edit", m_folder});
        const QString unsaved = m_desk->path(".local/share/starwright/unsaved");
        QTRY_COMPARE_WITH_TIMEOUT(QDir(unsaved, "*.json").count(), 1, 60'000);
        // Another designer leaves the work of one that is still running alone.
        reopen();
        QVERIFY(!document().isModified());
        designer.kill();
        QVERIFY(designer.waitForFinished());

        reopen();
        VERIFY_SHOWS(window(), "They are restored");
        QCOMPARE(sales().package, "Unsaved");
        QVERIFY(document().project().transformation("DWH.V_Sales")->sql.endsWith("-- unsaved"));
        QVERIFY(!document().project().table("STAR.Targets"));
        QVERIFY(document().isModified() && allFiles() == before);
        QVERIFY(document().save());
        QTRY_COMPARE(QDir(unsaved, "*.json").count(), 0);
    }
};

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    if (QApplication::arguments().value(1) == "edit")
        return editAndWait(QApplication::arguments().value(2));
    FolderTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "folder_test.moc"
