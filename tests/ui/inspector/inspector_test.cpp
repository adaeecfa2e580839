#include "tests/support/testwarehouse.h"
#include "tests/support/widgets/workbench.h"
#include "ui/forms/loadsections.h"
#include "ui/forms/sqleditor.h"
#include "ui/inspector/inspector.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

const QString emptyPartition = "Full Reload When Partition Empty";
const QString startDate = "Full Reload Start Date";
const QString loopIncrement = "Loop Increment Value";

/// The sample in the inspector, with one object selected.
class Inspection : public Workbench
{
public:
    Inspection(ObjectKind kind, const Name &name) : pane(*inspector)
    {
        window.resize(1280, 1100);
        document.select({kind, name});
    }

    Load load() const { return *document.project().load(document.selection().name); }
    Table table() const { return *document.project().table(document.selection().name); }
    bool has(const QString &label) const { return drive::control(pane, label); }
    bool choose(const QString &label, const QString &option) const
    {
        return drive::choose(pane, label, option);
    }
    bool enter(const QString &label, const QString &text) const
    {
        return drive::type(pane, label, text + u'\n');
    }

    template<class Change>
    void changeTable(const Name &name, const Change &change)
    {
        Table changed = *document.project().table(name);
        change(changed);
        document.apply("Change", putting(document.project(), {changed}));
        settle();
    }

    bool openTab(const QString &title) const
    {
        auto *bar = drive::control<QTabBar>(pane);
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->isTabVisible(tab) && bar->tabText(tab) == title) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
                return bar->currentIndex() == tab;
            }
        }
        return false;
    }

    QStringList optionsOf(const QString &label) const
    {
        const auto *box = drive::control<QComboBox>(pane, label);
        QStringList options;
        for (int index = 0; box && index < box->count(); ++index)
            options << box->itemText(index);
        return options;
    }

    QDialog *dialog() const { return drive::control<QDialog>(window); }
    QDialog *openQuerySettings() const { return drive::click(pane, "Edit settings…") ? dialog() : nullptr; }

    QWidget &pane;
};

/// The sample's Fact load as a draft, in which the pattern can be chosen.
class SalesDraft : public Inspection
{
public:
    SalesDraft() : Inspection(ObjectKind::Load, "Sales_shop")
    {
        changeLoad("Sales_shop", [](Load &sales) {
            sales = {.name = sales.name,
                     .from = sales.from,
                     .into = sales.into,
                     .pattern = Pattern::TruncateInsertFull,
                     .sourceSystem = sales.sourceSystem,
                     .sourceId = sales.sourceId,
                     .snapshot = sales.snapshot,
                     .mapping = sales.mapping,
                     .draft = true};
        });
        changeTable("STAR.FACT_Sales", [](Table &fact) { fact.oneRowPerSourceId = true; });
    }
};

void writeSettings(QDialog &dialog, const QString &text)
{
    auto *field = drive::control<QPlainTextEdit>(dialog, "Settings text");
    field->selectAll();
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
    QVERIFY(drive::click(dialog, "Save Settings"));
}

} // namespace

class InspectorTest : public QObject
{
    Q_OBJECT

private slots:
    void periodicFieldsShowHideAndReset()
    {
        SalesDraft bench;
        QVERIFY(!bench.has("Synchronize Days") && !bench.has(emptyPartition));
        QCOMPARE(bench.optionsOf("Pattern").size(), 4);
        QVERIFY(bench.choose("Pattern", "Truncate Insert (Periodic)"));
        QCOMPARE(drive::control<QSpinBox>(bench.pane, "Synchronize Days")->value(), 1);
        QVERIFY(!bench.has(loopIncrement) && !bench.has(startDate));

        QVERIFY(drive::click(bench.pane, "Incremental sync only"));
        QCOMPARE(drive::control<QSpinBox>(bench.pane, loopIncrement)->value(), 1);
        QVERIFY(drive::visibleText(bench.pane).split(u'\n').contains("auto"));
        QVERIFY(bench.enter("Synchronize Days", "3"));
        bench.settle();
        screenshotBothThemes(bench.pane, "inspector-periodic");
        QVERIFY(bench.enter(loopIncrement, "30"));
        QVERIFY(bench.enter(startDate, "2024-02-29"));
        QVERIFY(!drive::visibleText(bench.pane).split(u'\n').contains("auto"));
        QCOMPARE(bench.load().loopIncrement, 30);

        QVERIFY(drive::click(bench.pane, "Full reload on empty partition"));
        QVERIFY(!bench.has(loopIncrement) && !bench.has(startDate));
        QCOMPARE(bench.load().loopIncrement, 1);
        QCOMPARE(bench.load().fullReloadStartDate, QDate(2024, 2, 29));
        QCOMPARE(bench.load().synchronizeDays, 3);

        QVERIFY(bench.choose("Pattern", "Truncate Insert (Periodic Loop)"));
        QCOMPARE(bench.load().synchronizeDays, 1);
        QVERIFY(bench.enter(loopIncrement, "7"));
        QVERIFY(drive::click(bench.pane, "Incremental sync only"));
        QVERIFY(drive::click(bench.pane, "Full reload on empty partition"));
        QCOMPARE(bench.load().loopIncrement, 7);
    }

    void periodicValuesKeepToTheirRanges()
    {
        SalesDraft bench;
        QVERIFY(bench.choose("Pattern", "Diff Insert (Periodic)"));
        VERIFY_SHOWS(bench.pane, "Adds the new rows of ");
        QVERIFY(drive::click(bench.pane, "Incremental sync only"));
        QVERIFY(bench.enter("Synchronize Days", "0"));
        QCOMPARE(bench.load().synchronizeDays, 0);
        QVERIFY(bench.enter("Synchronize Days", "99999"));
        QCOMPARE(bench.load().synchronizeDays, 9999);
        QVERIFY(bench.enter(loopIncrement, "0"));
        QCOMPARE(bench.load().loopIncrement, 1);

        QVERIFY(bench.enter(startDate, "2025-02-30"));
        VERIFY_SHOWS(bench.pane, "“2025-02-30” is not a day");
        QVERIFY(!bench.load().fullReloadStartDate.isValid());
        QVERIFY(bench.enter(startDate, "1969-12-31"));
        VERIFY_SHOWS(*bench.pane.findChild<QWidget *>("fullReloadStartDate"),
                     "from 1970-01-01 to 2106-02-07");
    }

    void windowIsSaidInWords()
    {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        QCOMPARE(daySpanText({2025, 3, 11}, {2025, 3, 14}), "11 to 14 March");
        QCOMPARE(daySpanText({2025, 3, 14}, {2025, 3, 14}), "14 March");
        QCOMPARE(daySpanText({2025, 2, 27}, {2025, 3, 1}), "27 February to 1 March");
        QCOMPARE(daySpanText({2024, 3, 1}, {2025, 3, 1}), "1 March 2024 to 1 March 2025");
    }

    void periodicLoadLeadsToItsTablesOpenQuestion()
    {
        SalesDraft bench;
        bench.changeTable("STAR.FACT_Sales", [](Table &fact) { fact.oneRowPerSourceId.reset(); });
        QVERIFY(bench.choose("Pattern", "Truncate Insert (Periodic)"));
        VERIFY_SHOWS(bench.pane, "must state One row per Source ID");
        QVERIFY(drive::click(bench.pane, "Open the Table"));
        QTRY_COMPARE(bench.window.focusWidget(), drive::control(bench.pane, "One row per Source ID"));
        QVERIFY(bench.choose("One row per Source ID", "No, one a day, such as stock"));
        QCOMPARE(bench.table().oneRowPerSourceId, std::optional(false));
        bench.settle();
        QCOMPARE(bench.document.analysis().problems, Problems());
        QVERIFY(bench.choose("Snapshot", "Month"));
        VERIFY_SHOWS(bench.pane, "whole months");
        screenshotBothThemes(bench.pane, "inspector-fact");
    }

    void referenceHasItsOwnLookup()
    {
        Inspection bench(ObjectKind::Table, "STAR.FACT_Sales");
        bench.changeTable("STAR.DIM_Store", [](Table &stores) { stores.storeHistory = true; });
        QVERIFY(bench.openTab("Columns"));
        QVERIFY(drive::clickCell(bench.pane, "store_sk", 1));
        QVERIFY(bench.choose("References", "STAR.DIM_Store_History"));

        bench.document.select({ObjectKind::Load, "Sales_shop"});
        QCOMPARE(bench.optionsOf("Orphan Handling"),
                 QStringList({"Unknown member", "Quarantine", "Fail", "Infer"}));
        QVERIFY(bench.choose("Orphan Handling", "Quarantine"));
        QVERIFY(drive::click(bench.pane, "Not checked after the write"));
        QVERIFY(bench.load().validateForeignKeys);

        QVERIFY(bench.openTab("Mapping"));
        QVERIFY(drive::clickCell(bench.pane, "amount", 0));
        QVERIFY(!bench.has("Orphans of this reference"));
        QVERIFY(drive::clickCell(bench.pane, "product_sk", 0));
        QVERIFY(bench.has("Orphans of this reference") && !bench.has("Version as of"));
        QVERIFY(drive::clickCell(bench.pane, "store_sk", 0));
        QCOMPARE(bench.optionsOf("Orphans of this reference").first(), "As the Load: Quarantine");
        QVERIFY(bench.choose("Orphans of this reference", "Infer"));
        QVERIFY(bench.choose("Look up in source system", "shop"));
        QVERIFY(bench.choose("Version as of", "order_date"));
        QCOMPARE(bench.load().mappingOf("store_sk"),
                 (Mapping{"store_sk", {"store_id"}, "shop", Orphans::Infer, "order_date"}));
        bench.settle();
        QCOMPARE(bench.document.analysis().problems, Problems());
        screenshotBothThemes(bench.pane, "inspector-lookup");
    }

    void mappedKeysAreMappedAndForgotten()
    {
        Inspection bench(ObjectKind::Table, "STAR.DIM_Store");
        QVERIFY(bench.choose("Keys", "Mapped"));
        bench.document.select({ObjectKind::Load, "Stores_shop"});
        QVERIFY(bench.openTab("Mapping"));
        QVERIFY(drive::chooseInCell(bench.pane, "surrogate_key", 1, "id"));
        QCOMPARE(bench.load().mappingOf("surrogate_key").columns, Names{"id"});

        bench.document.select({ObjectKind::Table, "STAR.DIM_Store"});
        QVERIFY(bench.choose("Keys", "Derived"));
        QVERIFY(bench.document.project().load("Stores_shop")->mapping.isEmpty());
    }

    void onChangeComesWithHistory()
    {
        Inspection bench(ObjectKind::Table, "STAR.DIM_Store");
        QVERIFY(bench.openTab("Columns"));
        QVERIFY(!bench.has("On Change") && !bench.has("Measure"));
        QVERIFY(bench.openTab("Configuration"));
        QVERIFY(drive::click(bench.pane, "Keeps current values only"));
        VERIFY_SHOWS(bench.pane, "DIM_Store_History");
        QVERIFY(bench.openTab("Columns"));
        QVERIFY(bench.choose("On Change", "Overwrite"));
        QCOMPARE(bench.table().columns.first().onChange, OnChange::Overwrite);
        screenshotBothThemes(bench.pane, "inspector-on-change");
    }

    void refusedChangeShowsAtItsFieldAndInProblems()
    {
        Inspection bench(ObjectKind::Table, "STAR.DIM_Store");
        bench.perform(bench.controller.runAllAction());
        auto *problems = bench.showPanel("ProblemsPanel").findChild<QTreeWidget *>();
        alterWarehouse(bench.document.project(), "CREATE TABLE {STAR.DIM_Store_History} (mine text)");
        QVERIFY(drive::click(bench.pane, "Keeps current values only"));
        VERIFY_SHOWS(*bench.pane.findChild<QWidget *>("storeHistory"), "which Starwright did not create");
        QCOMPARE(problems->topLevelItemCount(), 1);
        screenshotBothThemes(bench.pane, "inspector-refusal");
        bench.document.undoStack().undo();
        QTRY_COMPARE(problems->topLevelItemCount(), 0);

        bench.changeLoad("Sales_shop", [](Load &sales) { sales.pattern = Pattern::TruncateInsertFull; });
        bench.document.select({ObjectKind::Table, "STAR.FACT_Sales"});
        QVERIFY(bench.choose("Snapshot", "None"));
        QTRY_COMPARE(bench.document.warehouse().plan.losses().value(0).summary,
                     "Drop column snapshot_date of STAR.FACT_Sales");
    }

    void persistingTypeStaysEditableAndBringsItsFields()
    {
        Inspection bench(ObjectKind::Load, "Targets_persist");
        QCOMPARE(bench.optionsOf("Type"),
                 QStringList({"Full", "Merge", "Historical", "Incremental (insert-only)", "Manual"}));
        QVERIFY(!drive::visibleText(bench.pane).contains("older snapshot"));
        for (const char *swap : {"Partition switching", "Renaming"}) {
            QVERIFY(bench.choose("Replacement", swap));
            VERIFY_SHOWS(bench.pane, "older snapshot may see an empty table");
        }
        QVERIFY(bench.openTab("Mapping") && !bench.has("Source ID") && bench.openTab("Configuration"));
        screenshotBothThemes(bench.pane, "inspector-persisting");

        QVERIFY(bench.choose("Type", "Merge"));
        QVERIFY(!bench.has("Replacement") && !bench.has("Incremental column"));
        QVERIFY(bench.openTab("Mapping"));
        VERIFY_SHOWS(bench.pane, "needs a Source ID");
        const auto *tabs = drive::control<QTabBar>(bench.pane);
        QTRY_VERIFY(tabs->rect().contains(tabs->tabRect(tabs->count() - 1)));
        screenshotBothThemes(bench.pane, "inspector-merge");
        QVERIFY(drive::toggleColumns(bench.pane, "Source ID", {"store_id", "month"}));
        QCOMPARE(bench.load().sourceId, Names({"store_id", "month"}));
        QVERIFY(bench.openTab("Configuration"));

        QVERIFY(bench.choose("Type", "Incremental (insert-only)"));
        QVERIFY(bench.choose("Incremental column", "month"));
        QVERIFY(bench.choose("Type", "Full"));
        bench.settle();
        QCOMPARE(bench.document.analysis().problems, Problems());

        QVERIFY(bench.choose("Type", "Incremental (insert-only)"));
        QVERIFY(bench.choose("Input", "STG.Stores"));
        QCOMPARE(bench.optionsOf("Incremental column"), QStringList{"id"});
    }

    void procedureIsReadOnlyUntilTheTypeIsManual()
    {
        Inspection bench(ObjectKind::Load, "Targets_persist");
        QVERIFY(bench.openTab("Procedure"));
        auto *generated = drive::control<SqlEditor>(bench.pane, "Procedure");
        QTRY_VERIFY2(generated->sql().contains("INSERT INTO"), qPrintable(drive::visibleText(bench.pane)));
        QVERIFY(generated->isReadOnly());
        screenshotBothThemes(bench.pane, "inspector-procedure");

        QVERIFY(bench.openTab("Configuration"));
        QVERIFY(bench.choose("Type", "Manual"));
        QVERIFY(bench.choose("Type", "Full"));
        QCOMPARE(bench.load().sql, "");
        QVERIFY(bench.choose("Type", "Manual"));
        QVERIFY(!bench.openTab("Mapping"));
        QVERIFY(bench.openTab("Procedure"));
        auto *own = drive::control<SqlEditor>(bench.pane, "SQL");
        QVERIFY(own->sql().startsWith("DELETE FROM STAR.Targets;"));
        own->setFocus();
        QTest::keyClicks(own, "/* mine */ ");
        QVERIFY(bench.openTab("Configuration"));
        QVERIFY(bench.choose("Type", "Full"));
        QVERIFY(bench.choose("Type", "Manual"));
        QVERIFY(bench.load().sql.startsWith("/* mine */ DELETE"));

        bench.perform(bench.controller.runAction());
        QCOMPARE(bench.controller.latestRunOf("Targets_persist").value().status, Status::Succeeded);
    }

    void showSqlGivesTheSqlOrTheReason()
    {
        Inspection bench(ObjectKind::Load, "Customers_shop");
        QVERIFY(!bench.openTab("Procedure"));
        QVERIFY(drive::click(bench.pane, "Steps") && drive::click(*bench.dialog(), "Show SQL"));
        auto *sql = drive::control<SqlEditor>(*bench.dialog(), "Procedure");
        QTRY_VERIFY(sql->sql().contains("STAR_DIM_Customer"));
        screenshotBothThemes(*sql->window(), "show-sql");
        bench.changeLoad("Customers_shop", [](Load &load) { load.sourceId.clear(); });
        VERIFY_SHOWS(*sql->window(), "needs a Source ID");
        QCOMPARE(sql->sql(), "");
    }

    void copyIsADraftWhosePatternCanBeChosen()
    {
        Inspection bench(ObjectKind::Load, "Customers_shop");
        const Load original = bench.load();
        QVERIFY(!bench.choose("Pattern", "Diff Delete"));
        QVERIFY(drive::click(bench.pane, "Open a copy"));
        screenshotBothThemes(*bench.dialog(), "copy-load");
        QVERIFY(drive::type(*bench.dialog(), "Suffix", " "));
        QVERIFY(!drive::click(*bench.dialog(), "Copy"));
        QVERIFY(drive::type(*bench.dialog(), "Suffix", "gone"));
        QVERIFY(drive::click(*bench.dialog(), "Copy"));

        QCOMPARE(bench.load().name.text(), "Customers_shop_gone");
        QVERIFY(bench.load().draft && !visibleButton(bench.pane, "Open a copy"));
        QVERIFY(bench.choose("Pattern", "Diff Delete"));
        QCOMPARE(bench.load().sourceId, original.sourceId);
        QCOMPARE(*bench.document.project().load("Customers_shop"), original);
        screenshotBothThemes(bench.pane, "inspector-draft");

        bench.document.select(original.ref());
        bench.inspector->beginCopy();
        QVERIFY(drive::type(*bench.dialog(), "Suffix", "GONE"));
        QVERIFY(!drive::click(*bench.dialog(), "Copy"));
    }

    void presetShowsItsLimitsAndIsReset()
    {
        Inspection bench(ObjectKind::Load, "Stores_shop");
        VERIFY_SHOWS(bench.pane, "256 MB and 2 threads");
        QVERIFY(!bench.has("Reset to default"));
        QVERIFY(drive::click(bench.pane, "Eco"));
        QCOMPARE(bench.load().querySettings.preset, Preset::Eco);
        VERIFY_SHOWS(bench.pane, "64 MB and 1 thread.");
        QTest::mouseClick(drive::control(bench.pane, "Reset to default"), Qt::LeftButton);
        QCOMPARE(bench.load().querySettings, QuerySettings());
    }

    void invalidSettingsTextKeepsTheDialogOpen()
    {
        Inspection bench(ObjectKind::Load, "Stores_shop");
        QDialog *dialog = bench.openQuerySettings();
        QVERIFY(drive::control<QPlainTextEdit>(*dialog, "Settings text")
                    ->toPlainText()
                    .contains("memory_mb = 256"));
        writeSettings(*dialog, "");
        VERIFY_SHOWS(*dialog, "Invalid query settings: the text cannot be empty");
        writeSettings(*dialog, "threads = 99");
        VERIFY_SHOWS(*dialog, "Invalid query settings in line 1: threads takes");
        screenshotBothThemes(*dialog, "query-settings");
        QVERIFY(drive::click(*dialog, "Cancel"));
        QVERIFY(!bench.document.isModified());
    }

    void togglesAloneLeaveThePresetInForce()
    {
        Inspection bench(ObjectKind::Load, "Stores_shop");
        QDialog *dialog = bench.openQuerySettings();
        QVERIFY(drive::click(*dialog, "Empty TARGET_OUTPUT tables after successful ETL run"));
        QVERIFY(drive::click(*dialog, "Save Settings"));
        QCOMPARE(bench.load().querySettings, QuerySettings{.emptyTargetOutput = false});
    }

    void presetSetsASavedTextAsideAndHistoryRestoresIt()
    {
        Inspection bench(ObjectKind::Load, "Stores_shop");
        writeSettings(*bench.openQuerySettings(), "memory_mb = 900");
        VERIFY_SHOWS(bench.pane, "overrides Balanced. Up to 900 MB");
        screenshotBothThemes(bench.pane, "inspector-overridden");
        QVERIFY(drive::click(bench.pane, "Eco"));
        VERIFY_SHOWS(bench.pane, "Up to 64 MB");

        QDialog *dialog = bench.openQuerySettings();
        QMenu *history = static_cast<QPushButton *>(visibleButton(*dialog, "History"))->menu();
        QCOMPARE(history->actions().first()->text(), "Restore version 2: memory_mb = 900");
        history->actions().first()->trigger();
        VERIFY_SHOWS(*dialog, "Restored version 2. Save Settings to apply it");
        QCOMPARE(bench.load().querySettings.text, "");
        QVERIFY(drive::click(*dialog, "Save Settings"));
        QCOMPARE(bench.load().querySettings.text, "memory_mb = 900");
    }

    void longDescriptionShowsWhole()
    {
        Inspection bench(ObjectKind::Table, "STAR.Targets");
        bench.changeTable("STAR.Targets",
                          [](Table &table) { table.description = QString("Some words. ").repeated(16); });
        const auto *field = drive::control<QPlainTextEdit>(bench.pane, "Description");
        QTRY_VERIFY(field->document()->lineCount() > 3 && field->verticalScrollBar()->maximum() == 0);
    }

    void descriptionTakesSeveralLines()
    {
        Inspection bench(ObjectKind::Table, "STAR.Targets");
        QVERIFY(drive::type(bench.pane, "Description", "One"));
        QTest::keyClick(drive::control(bench.pane, "Description"), Qt::Key_Return);
        QTest::keyClicks(drive::control(bench.pane, "Description"), "Two");
        bench.document.finishEditing();
        QCOMPARE(bench.table().description, "One\nTwo");
        QCOMPARE(bench.document.undoStack().count(), 1);
    }
};

QTEST_MAIN(InspectorTest)
#include "inspector_test.moc"
