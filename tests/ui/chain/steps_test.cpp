#include "engine/load/personalkey.h"
#include "engine/secrets/keychain.h"
#include "tests/support/testkeyring.h"
#include "tests/ui/chain/chainbench.h"
#include "ui/chain/chaindialog.h"
#include "ui/checks/checksdialog.h"
#include "ui/personalkey/personalkeydialog.h"
#include "ui/results/resultsdialog.h"
#include "ui/runs/quarantinedialog.h"

using namespace starwright;

namespace {

const QByteArray withRepeat = QByteArray(ChainBench::untidyRows) + ChainBench::repeatedRow;
const Check knownSegment = {"Known segment", "segment IN ('Home', 'Office', 'Gone')", CheckTime::Before,
                            CheckAction::Quarantine};

/// What the strip says of a step, less its time.
QString figuresOf(const QWidget &dialog, const QString &step)
{
    return visibleButton(dialog, step)->accessibleName().mid(step.size()).section(", ", 1, 2);
}

bool openTab(const QWidget &dialog, const QString &title)
{
    auto *bar = drive::control<QTabBar>(dialog);
    for (int tab = 0; bar && tab < bar->count(); ++tab) {
        if (bar->isTabVisible(tab) && bar->tabText(tab) == title) {
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
            return true;
        }
    }
    return false;
}

void markEmailAsPersonal(ChainBench &bench)
{
    Table table = *bench.document.project().table("STAR.DIM_Customer");
    table.columns[1].pii = true;
    bench.document.apply("Change", putting(bench.document.project(), {table}));
    bench.settle();
}

} // namespace

class StepsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { qunsetenv(personalKeyVariable); }

    void failedTestShowsWhereItStoppedAndIsPutRightThere()
    {
        ChainBench bench(withRepeat);
        QVERIFY(drive::click(*bench.inspector, "Steps"));
        auto &dialog = bench.dialog<ChainDialog>();
        VERIFY_SHOWS(dialog, "Stopped here");
        QVERIFY(visibleButton(dialog, labelOf(ChainStep::DuplicateCheck))->isChecked());
        VERIFY_SHOWS(dialog, "C-1");
        QCOMPARE(figuresOf(dialog, "Source"), "6 in, 6 out");
        QCOMPARE(figuresOf(dialog, "Deduplication"), "Off");
        screenshotBothThemes(dialog, "steps-stopped");

        QVERIFY(drive::click(dialog, "Delta"));
        VERIFY_SHOWS(dialog, "The test did not get this far.");
        QVERIFY(drive::click(dialog, "Lookup"));
        VERIFY_SHOWS(dialog, "DIM_Customer references no other Table.");
        QVERIFY(drive::click(dialog, "Deduplication"));
        screenshotBothThemes(dialog, "steps-off");
        auto *method = dialog.findChild<QWidget *>("deduplicate");
        QVERIFY(drive::choose(*method, "Deduplication", "Distinct"));
        QTRY_COMPARE(figuresOf(dialog, "Deduplication"), "6 in, 5 out");
        QTRY_COMPARE(shownColumn(dialog, "name"), "Ann Bo Cy Di Ed");
        QVERIFY(openTab(dialog, "Set Aside (1)"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Ann");
        QVERIFY(openTab(dialog, "SQL"));
        QVERIFY(drive::control<QPlainTextEdit>(dialog, "SQL")->toPlainText().contains("SELECT"));
        QCOMPARE(bench.load().deduplicate.method, DeduplicationMethod::Distinct);

        QTest::keySequence(bench.dialog<ChainDialog>().windowHandle(), QKeySequence::Undo);
        QCOMPARE(bench.load().deduplicate.method, DeduplicationMethod::None);
        QVERIFY(!QFile::exists(bench.path("warehouse.sqlite")));
    }

    void checkIsAddedAtItsStep()
    {
        ChainBench bench;
        bench.perform(bench.controller.stepsAction());
        auto &dialog = bench.dialog<ChainDialog>();
        const QString step = labelOf(ChainStep::ChecksBefore);
        QVERIFY(drive::click(dialog, step) && addCheck(dialog, "Not null"));
        auto &editor = bench.dialog<ChecksDialog>();
        QVERIFY(drive::choose(editor, "Column", "email")
                && drive::choose(editor, "On failure", "Quarantine"));
        QVERIFY(drive::click(editor, "Save Checks"));
        QTRY_COMPARE(figuresOf(dialog, step), "5 in, 3 out");
        QTRY_COMPARE(shownColumn(dialog, "name"), "Bo Ed");
        screenshotBothThemes(dialog, "steps-checks");
        QVERIFY(openTab(dialog, "Rows Out (3)"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Ann Cy Di");
    }

    void arrowKeysOpenEveryStep_data()
    {
        QTest::addColumn<QString>("load");
        for (const char *load : {"Customers_shop", "Sales_shop", "Targets_persist"})
            QTest::newRow(load) << load;
    }

    void arrowKeysOpenEveryStep()
    {
        QFETCH(QString, load);
        ChainBench bench;
        bench.document.select({ObjectKind::Load, load});
        bench.perform(bench.controller.stepsAction());
        auto &dialog = bench.dialog<ChainDialog>();
        QTRY_VERIFY(figuresOf(dialog, "Source").endsWith("out"));
        for (const ChainStep step : allChainSteps()) {
            const QAbstractButton *stop = visibleButton(dialog, labelOf(step));
            QVERIFY2(stop->isChecked(), qPrintable(stop->text()));
            QVERIFY(dialog.rect().contains(stop->mapTo(&dialog, stop->rect().topRight())));
            QVERIFY(drive::settle(dialog));
            const QString out =
                figuresOf(dialog, labelOf(step)).section(", ", 1).section(u' ', 0, 0).remove(u',');
            const auto *grid = drive::control<RowGrid>(dialog);
            // The view of a Dimension has the unknown member too.
            const int unknown = int(step == ChainStep::Result && load == "Customers_shop");
            QVERIFY2((grid ? grid->model()->rowCount() : 0) == out.toInt() + unknown,
                     qPrintable(stop->accessibleName() + u'\n' + drive::visibleText(dialog)));
            if (step == ChainStep::Delta)
                screenshotBothThemes(dialog, "steps-" + load);
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Right);
        }
    }

    void everyFigureAddsUpAndOpensItsRows()
    {
        ChainBench bench("C-4,Di,di@example.com,Lyon,France,Home,2022-04-01\n"
                         "C-5,Ed,,Porto,Portugal,Home,2022-05-01\n"
                         "C-2,Bo,,Galway,Ireland,Office,2022-02-01\n");
        bench.perform(bench.controller.runAction());
        bench.deliver(withRepeat);
        bench.change([](Load &load) {
            load.deduplicate.method = DeduplicationMethod::Distinct;
            load.deleteDetection.indicator = "segment = 'Gone'";
            load.checks = {knownSegment,
                           {"Has mail", "email IS NOT NULL", CheckTime::Before, CheckAction::Warn},
                           {"Enough", "count(*) >= 1", CheckTime::After}};
        });
        bench.perform(bench.controller.testAction());
        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto &dialog = bench.dialog<ResultsDialog>();
        QVERIFY(drive::click(dialog, "Next: Target Output"));
        VERIFY_SHOWS(dialog, "6 read = 1 + 1 + 1 + 1 + 1 + 1");
        for (const auto &[figure, name] : {std::pair("Deduplicated", "Ann"),
                                           {"Quarantined", "Cy"},
                                           {"Announced", "Di"},
                                           {"Unchanged", "Ed"},
                                           {"Inserted", "Ann"},
                                           {"Updated", "Bo"},
                                           {"Deleted", "Di"}}) {
            QVERIFY(drive::click(dialog, figure) && drive::settle(dialog));
            QTRY_COMPARE(shownColumn(dialog, "name"), name);
        }
        QVERIFY(drive::click(dialog, "2 of 3 checks failed"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Cy");
        screenshotBothThemes(dialog, "results-checks");
        QTest::keyClick(drive::control(dialog, "Results of the checks"), Qt::Key_Down);
        QTRY_COMPARE(shownColumn(dialog, "name"), "Bo Ed");

        QVERIFY(drive::click(dialog, "Steps"));
        QCOMPARE(figuresOf(bench.dialog<ChainDialog>(), "Deduplication"), "6 in, 5 out");
    }

    void figuresAddUpWhereAGuardStops()
    {
        ChainBench bench;
        QByteArray many;
        for (int number = 10; number < 30; ++number)
            many += "C-" + QByteArray::number(number) + ",Flo,,Lyon,France,Home,2022-01-01\n";
        bench.deliver(many);
        bench.perform(bench.controller.runAction());
        bench.deliver(withRepeat);
        bench.change([](Load &load) {
            load.deduplicate.method = DeduplicationMethod::Distinct;
            load.checks = {knownSegment};
        });
        bench.perform(bench.controller.testAction());
        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto &dialog = bench.dialog<ResultsDialog>();
        QVERIFY(drive::click(dialog, "Next: Target Output"));
        VERIFY_SHOWS(dialog, "A guard would stop a real run.");
        VERIFY_SHOWS(dialog, "6 read = 1 + 1 + 4 + 0 + 0");
    }

    void failedTestHasItsSourceTable()
    {
        ChainBench bench(withRepeat);
        bench.perform(bench.controller.testAction());
        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto &dialog = bench.dialog<ResultsDialog>();
        QTRY_COMPARE(shownColumn(dialog, "name"), "Ann Ann Bo Cy Di Ed");
        QVERIFY(!drive::click(dialog, "Next: Target Output"));
    }

    void quarantineIsFilteredByLoadRunAndText()
    {
        ChainBench bench;
        bench.change([](Load &load) {
            load.checks = {knownSegment,
                           {"Has mail", "email LIKE '%@%'", CheckTime::Before, CheckAction::Quarantine}};
        });
        bench.perform(bench.controller.runAction());
        bench.document.select({ObjectKind::Load, "Targets_persist"});
        bench.change([](Load &load) {
            load.checks = {{"Not January's", "month <> '2025-01-01' OR store_id <> 1", CheckTime::Before,
                            CheckAction::Quarantine}};
        });
        bench.perform(bench.controller.runAction());
        bench.perform(bench.controller.quarantineAction());
        auto &dialog = bench.dialog<QuarantineDialog>();
        QTRY_COMPARE(shownColumn(dialog, "month"), "2025-01-01");

        QTRY_VERIFY(drive::control<QComboBox>(dialog, "Load")->findText("All Loads (4)") == 0);
        QVERIFY(drive::choose(dialog, "Load", "All Loads (4)"));
        VERIFY_SHOWS(dialog, "4 rows");
        QVERIFY(drive::choose(dialog, "Run", "Run 1 (3)"));
        VERIFY_SHOWS(dialog, "3 rows");
        QVERIFY(drive::choose(dialog, "Load", "Customers_shop (3)"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Bo Cy Ed");
        screenshotBothThemes(dialog, "quarantine-filters");
        for (const auto &[text, names] : {std::pair("known SEG", "Cy"), {"porto", "Ed"}}) {
            QVERIFY(drive::type(dialog, "Find in reasons and values", text));
            QTRY_COMPARE(shownColumn(dialog, "name"), names);
        }
    }

    // Before the next test gives this program a keyring.
    void withoutAKeychainTheKeyIsOnlyShown()
    {
        ChainBench bench;
        bench.perform(bench.controller.personalKeyAction());
        auto &dialog = *drive::control<PersonalKeyDialog>(bench.window);
        VERIFY_SHOWS(dialog, "The keychain cannot be used");
        screenshotBothThemes(dialog, "key-no-keychain");
        QVERIFY(!visibleButton(dialog, "Enter an existing key"));
        QVERIFY(drive::click(dialog, "Create Key"));
        VERIFY_SHOWS(dialog, "This key is kept nowhere.");
        QVERIFY(drive::control<QLineEdit>(dialog, "Key")->text().size() >= 43);
    }

    void refusedRunOffersTheKeyWhichIsNeverReplacedUnasked()
    {
        if (!startTestKeyring())
            QSKIP("gnome-keyring is not installed.");
        ChainBench bench;
        markEmailAsPersonal(bench);
        const QString name = personalKeyName(bench.document.projectInForce());
        bench.perform(bench.controller.runAction());
        QVERIFY(drive::click(*bench.bar, "Personal Data Key…"));
        auto *dialog = drive::control<PersonalKeyDialog>(bench.window);
        VERIFY_SHOWS(*dialog, "The keychain has no key");
        VERIFY_SHOWS(*dialog, "If you lose the key");
        QVERIFY(drive::click(*dialog, "Create Key"));
        VERIFY_SHOWS(*dialog, "shown only this once");
        QVERIFY(drive::click(*dialog, "Copy Key"));
        const QString key = QGuiApplication::clipboard()->text();
        QCOMPARE(*readSecret(name), key);
        screenshotBothThemes(*dialog, "key-created");
        QVERIFY(drive::click(*dialog, "Close"));
        bench.perform(bench.controller.runAction());
        VERIFY_SHOWS(*bench.bar, "5 inserted");
        Project renamed = bench.document.projectInForce();
        renamed.settings.name += " 2";
        Job job;
        QCOMPARE(runLoads(renamed, {}, job).status, Status::Succeeded);

        bench.perform(bench.controller.personalKeyAction());
        dialog = drive::control<PersonalKeyDialog>(bench.window);
        const QString other(64, u'a');
        for (const auto &[answer, held] : {std::pair("Keep the Old Key", key), {"Replace the Key", other}}) {
            VERIFY_SHOWS(*dialog, "The keychain holds the key");
            QVERIFY(!visibleButton(*dialog, "Create Key") && !visibleButton(*dialog, "Copy Key"));
            QVERIFY(drive::click(*dialog, "Enter another key") && drive::type(*dialog, "Key", other));
            QVERIFY(drive::click(*dialog, "Keep in Keychain"));
            QTRY_VERIFY(visibleButton(*dialog, answer));
            QCOMPARE(*readSecret(name), key);
            QVERIFY(drive::click(*dialog, answer));
            VERIFY_SHOWS(*dialog, "The keychain holds the key");
            QCOMPARE(*readSecret(name), held);
        }
    }
};

QTEST_MAIN(StepsTest)
#include "steps_test.moc"
