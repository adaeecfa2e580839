#include "tests/support/widgets/workbench.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/sqleditor.h"
#include "ui/inspector/inspector.h"

#include <QSignalSpy>
#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

const ObjectRef customers = {ObjectKind::Table, "STAR.DIM_Customer"};
const ObjectRef customerLoad = {ObjectKind::Load, "Customers_shop"};

int untilCancelled(Job &job)
{
    job.beginStep("Reading STG.Orders");
    job.reportRows(1234);
    while (!job.isCancelled())
        QThread::msleep(5);
    return 1;
}

template<class Field>
void retype(Field *field, const QString &text)
{
    QVERIFY(field);
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(field, text);
}

} // namespace

class DocumentTest : public QObject
{
    Q_OBJECT

private slots:
    void latestJobWins()
    {
        BackgroundJob job;
        QList<int> delivered;
        const auto collect = [&delivered](int value) { delivered << value; };
        job.start(untilCancelled, collect);
        job.start([](Job &) { return 2; }, collect, BackgroundJob::Start::AfterPause);
        job.start([](Job &) { return 3; }, collect, BackgroundJob::Start::AfterPause);
        QTRY_VERIFY(!job.isRunning());
        QCOMPARE(delivered, QList{3});
    }

    void resultOfDestroyedJobIsReleasedOnAWorker()
    {
        std::atomic<QThread *> releaser = nullptr;
        bool wasDelivered = false;
        {
            BackgroundJob job;
            job.start(
                [&releaser](Job &own) {
                    untilCancelled(own);
                    return std::shared_ptr<void>(
                        nullptr, [&releaser](void *) { releaser = QThread::currentThread(); });
                },
                [&wasDelivered](const auto &) { wasDelivered = true; });
        }
        QTRY_VERIFY(releaser.load());
        QVERIFY(releaser != QThread::currentThread());
        QVERIFY(!wasDelivered);
    }

    void progressAppearsLateAndCancels()
    {
        Workbench bench;
        BackgroundJob &job = bench.controller.job();
        job.start(untilCancelled, [](int) {});
        QVERIFY(!bench.bar->isVisible());
        VERIFY_SHOWS(*bench.bar, "Reading STG.Orders");
        QVERIFY(job.elapsedMilliseconds() >= 300);
        VERIFY_SHOWS(*bench.bar, "1,234 rows");
        QVERIFY(!drive::visibleText(*bench.bar).contains(u'%'));
        screenshotBothThemes(bench.window, "progress");

        QVERIFY(drive::click(*bench.bar, "Cancel"));
        QVERIFY(visibleButton(*bench.bar, "Cancelling…"));
        QTRY_VERIFY(!bench.bar->isVisible());
    }

    void selectionFollowsRenameAndDelete()
    {
        Workbench bench;
        Document &document = bench.document;
        const Project original = document.project();
        document.select(customers);
        document.apply("Rename", *renaming(document.project(), customers, "STAR.DIM_Client"));
        QCOMPARE(document.selection().name.text(), "STAR.DIM_Client");
        document.undoStack().undo();
        QCOMPARE(document.selection(), customers);
        document.apply("Delete", deleting(document.project(), customers));
        QCOMPARE(document.selection(), ObjectRef());
        document.undoStack().undo();
        QVERIFY(document.project() == original);
        QVERIFY(!document.isModified());
    }

    void removedEnvironmentIsLeft()
    {
        Workbench bench;
        Document &document = bench.document;
        document.setEnvironment("day2");
        QCOMPARE(document.projectInForce().settings.connection("exports")->path, "data/day2");
        Settings settings = document.project().settings;
        settings.environments.clear();
        document.apply("Remove", putting(document.project(), {settings}));
        QVERIFY(document.environment().isEmpty());
        QCOMPARE(document.projectInForce().settings.connection("exports")->path, "data/day1");
    }

    void inspectorRenamesAsOneStep()
    {
        Workbench bench;
        bench.document.select(customers);
        screenshotBothThemes(bench.window, "inspector-table");
        QLineEdit *name = drive::control<QLineEdit>(*bench.inspector, "Name");
        retype(name, "STAR.DIM_Client");
        QTest::keyClick(name, Qt::Key_Return);
        QCOMPARE(bench.document.project().load("Customers_shop")->into.text(), "STAR.DIM_Client");
        QCOMPARE(bench.document.undoStack().count(), 1);
        bench.document.undoStack().undo();
        QCOMPARE(name->text(), "STAR.DIM_Customer");
    }

    void inspectorRefusesTakenName()
    {
        Workbench bench;
        bench.document.select(customers);
        QLineEdit *name = drive::control<QLineEdit>(*bench.inspector, "Name");
        retype(name, "STAR.DIM_Store");
        QTest::keyClick(name, Qt::Key_Return);
        QVERIFY(!bench.document.isModified());
        VERIFY_SHOWS(*bench.inspector, "STAR.DIM_Store");
        QCOMPARE(name->text(), "STAR.DIM_Customer");
    }

    void typingSurvivesOtherChangesAndGoesToItsOwnObject()
    {
        Workbench bench;
        bench.document.select(customerLoad);
        auto *description = drive::control<QPlainTextEdit>(*bench.inspector, "Description");
        retype(description, "Half");
        bench.changeLoad("Stores_shop", [](Load &load) { load.package = "Weekly"; });
        bench.settle();
        QVERIFY(description->hasFocus());
        QTest::keyClicks(description, " typed");
        bench.document.select({ObjectKind::Load, "Sales_shop"});
        QCOMPARE(bench.document.project().load("Customers_shop")->description, "Half typed");
        QVERIFY(description->toPlainText().startsWith("Compares"));

        retype(description, "Saved while typing");
        QVERIFY(bench.document.save());
        QCOMPARE(ProjectFolder::open(bench.path({}))->project().load("Sales_shop")->description,
                 "Saved while typing");
    }

    void problemLeadsToItsField()
    {
        Workbench bench;
        QWidget &panel = bench.showPanel("ProblemsPanel");
        VERIFY_SHOWS(panel, "no problems");
        screenshotBothThemes(bench.window, "inspector-project");
        bench.changeLoad("Customers_shop", [](Load &load) { load.sourceId = {"client_no"}; });
        bench.settle();

        auto *list = panel.findChild<QTreeWidget *>();
        QCOMPARE(list->topLevelItemCount(), 1);
        QVERIFY(rowText(*list, 0).contains("client_no"));
        list->setCurrentItem(list->topLevelItem(0));
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(bench.document.selection(), customerLoad);
        QTRY_VERIFY(
            bench.inspector->findChild<QWidget *>("sourceId")->isAncestorOf(QApplication::focusWidget()));
        VERIFY_SHOWS(*bench.inspector, "client_no");
        screenshotBothThemes(bench.window, "problems");
    }

    void transformationOffersEdit()
    {
        Workbench bench;
        const QSignalSpy requests(bench.inspector, &Inspector::editRequested);
        bench.document.select({ObjectKind::Transformation, "DWH.V_Sales"});
        QVERIFY(bench.inspector->findChild<SqlEditor *>()->sql().contains("JOIN STG.Orders"));
        screenshotBothThemes(bench.window, "inspector-transformation");
        QVERIFY(drive::click(*bench.inspector, "Edit"));
        QCOMPARE(requests.size(), 1);
        QCOMPARE(requests[0][0].value<Name>().text(), "DWH.V_Sales");
    }
};

QTEST_MAIN(DocumentTest)
#include "document_test.moc"
