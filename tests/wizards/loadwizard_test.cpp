#include "model/choices.h"
#include "tests/support/testwarehouse.h"
#include "tests/support/widgets/wizardfixture.h"
#include "wizards/load/patternmatrix.h"
#include "wizards/load/planeditor.h"

#include <QMenu>
#include <QPushButton>
#include <QRadioButton>

#include <QComboBox>

using namespace starwright;

namespace {

/// CSV in which `@3` stands for the day three days ago.
QByteArray dated(QByteArray text)
{
    for (int ago = 0; ago < 10; ++ago) {
        const QDate day = QDateTime::currentDateTimeUtc().date().addDays(-ago);
        text.replace('@' + QByteArray::number(ago), day.toString(Qt::ISODate).toUtf8());
    }
    return text;
}

bool choosePattern(const Wizard &wizard, const QString &label)
{
    const auto *button = drive::control<QRadioButton>(wizard, label);
    return button && drive::click(wizard, button->text()) && drive::settle(wizard);
}

/// As a screen reader is told.
QString rowsWritten(const Wizard &wizard, const QString &pattern)
{
    return drive::control<QRadioButton>(wizard, pattern)
        ->accessibleDescription()
        .section("Rows written: ", 1)
        .chopped(1);
}

/// Clicking the button would run the menu's own event loop.
void addReference(const Wizard &wizard, const QString &dimension)
{
    for (QAction *action : drive::control<PlanEditor>(wizard)->findChild<QMenu *>()->actions()) {
        if (action->text() == dimension)
            action->trigger();
    }
}

} // namespace

class LoadWizardTest : public WizardFixture
{
    Q_OBJECT

private slots:
    void initTestCase() { prepare(); }
    void init() { openProject(); }
    void cleanup() { closeProject(); }

    void backLosesNothingAndAnErrorHoldsNext()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Mapping"));
        QVERIFY(drive::typeInCell(wizard, "town", PlanEditor::ColumnName, "city"));
        QVERIFY(drive::clickCell(wizard, "name", PlanEditor::Tick));
        QVERIFY(drive::toggleColumns(wizard, "Source ID", {"id"}));
        QVERIFY(!wizard.nextButton().isEnabled() && wizard.status().contains("needs a Source ID"));
        QVERIFY(drive::toggleColumns(wizard, "Source ID", {"id"}));

        QVERIFY(drive::click(wizard, "Back") && drive::click(wizard, "New Fact")
                && drive::goTo(wizard, "Mapping"));
        QVERIFY(drive::click(wizard, "Back") && drive::click(wizard, "New Dimension"));
        QVERIFY(drive::type(wizard, "Name of the new Table", "STG.customers"));
        QVERIFY(!wizard.nextButton().isEnabled());
        QVERIFY(drive::type(wizard, "Name of the new Table", "STAR.DIM_Client"));
        QVERIFY(finish(wizard));
        QCOMPARE(listed(namesOf(project().table("STAR.DIM_Client")->columns)), "id, city");
        QCOMPARE(project().load("Client_load")->mapping, (QList<Mapping>{{"city", {"town"}}}));
        QVERIFY(project().load("Client_load")->draft);
    }

    void referenceOfAnotherNameIsAddedByHand()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(finish(opened(loadWizard, Name())));
        QVERIFY(addSource("gifts.csv", "gift,receiver\n1,C-2\n2,C-9\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::click(wizard, "New Fact") && drive::goTo(wizard, "Mapping"));
        addReference(wizard, "STAR.DIM_customers");
        QCOMPARE(wizard.status(), "Choose where customers_sk comes from, or untick it.");
        QVERIFY(drive::chooseInCell(wizard, "customers_sk", PlanEditor::From, "receiver"));
        QVERIFY(drive::goTo(wizard, "Pattern"));
        QVERIFY(!drive::control<PatternMatrix>(wizard)->effect().warnings.isEmpty());
        QVERIFY(drive::choose(wizard, "Orphan Handling", labelOf(Orphans::Fail)) && drive::settle(wizard));
        QVERIFY(drive::control<PatternMatrix>(wizard)->effect().problem.value_or(Problem()).message.contains(
            "C-9"));
        QVERIFY(wizard.status().contains("would not run"));
        QVERIFY(finish(wizard));
        QCOMPARE(project().load("gifts_load")->mapping, (QList<Mapping>{{"customers_sk", {"receiver"}}}));
        QCOMPARE(project().table("STAR.FACT_gifts")->snapshot, Snapshot::None);
    }

    void wizardMayBeDestroyedWhileItIsTypedIn()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(drive::type(opened(loadWizard, Name()), "Name of the new Table", "DWH.Half"));
        m_window.reset();
        QVERIFY(project().tables.isEmpty());
    }

    void duplicateKeyShowsBeforeTheLoadExists()
    {
        QVERIFY(addSource("customers.csv", threeCustomers + "C-4,Di,Cork\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Mapping"));
        QVERIFY(drive::toggleColumns(wizard, "Source ID", {"id", "town"}));
        QVERIFY(drive::goTo(wizard, "Pattern"));
        QVERIFY2(drive::visibleText(wizard).contains("Cork"), qPrintable(drive::visibleText(wizard)));
        screenshots(wizard, "load-duplicate");
    }

    void repeatedKeysAreDeduplicatedInTheWizard()
    {
        QVERIFY(addSource("customers.csv", "id,town,changed\nC-1,Nantes,2\nC-1,Lyon,1\nC-2,Lyon,1\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Mapping"));
        QStringList ticks = drive::control<QComboBox>(wizard, "Source ID")->currentText().split(", ");
        ticks.removeAll("id");
        QVERIFY(drive::toggleColumns(wizard, "Source ID", ticks));
        QVERIFY(drive::choose(wizard, "Deduplication", "Latest"));
        QVERIFY(drive::toggleColumns(wizard, "Latest by", {"changed"}));
        screenshots(wizard, "load-deduplication");
        QVERIFY(finish(wizard) && runAll());
        QCOMPARE(inWarehouse("SELECT town FROM STAR_DIM_customers WHERE source_id = 'C-1'"), "Nantes");
    }

    void patternsAreComparedOnRealRows()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(finish(opened(loadWizard, Name())));
        QVERIFY(runAll());
        QVERIFY(
            addSource("today.csv", "id,name,town\nC-1,Ada,Nantes\nC-2,Ben,Cork\nC-4,Di,Oslo\nC-5,Eve,\n"));

        Wizard &wizard = opened(loadWizard, Name("STG.today"));
        QVERIFY(drive::click(wizard, "Existing Table") && drive::goTo(wizard, "Pattern"));
        QCOMPARE(wizard.page().answer(), "Diff Upsert");
        QVERIFY(drive::visibleText(wizard).contains("Works on the same rows as customers_load."));
        QVERIFY(drive::type(wizard, "Source System", "web") && drive::settle(wizard));
        QVERIFY(!drive::click(wizard, "Diff Delete"));
        QVERIFY(drive::visibleText(wizard).contains("Diff Update and Diff Delete"));
        QVERIFY(drive::visibleText(wizard).contains("would be there twice"));
        screenshots(wizard, "load-new-system");
        QVERIFY(drive::click(wizard, "Use “default”") && drive::click(wizard, "Full Reload"));
        QVERIFY(!wizard.nextButton().isEnabled()
                && wizard.status().contains("each would delete the other's"));
        QVERIFY(drive::click(wizard, "Diff Upsert") && drive::settle(wizard));
        QCOMPARE(drive::control<PatternMatrix>(wizard)->effect().counts,
                 (QMap<Mark, qint64>{
                     {Mark::Insert, 2}, {Mark::Update, 1}, {Mark::Delete, 1}, {Mark::Unchanged, 1}}));
        QVERIFY2(drive::visibleText(wizard).contains("1 row gone from the source would stay active."),
                 qPrintable(drive::visibleText(wizard)));
        screenshots(wizard, "load-pattern");
        QVERIFY(finish(wizard));
        QCOMPARE(project().loads.last().pattern, Pattern::DiffUpsert);
        QCOMPARE(inWarehouse("SELECT town FROM STAR_DIM_customers WHERE id = 'C-1'"), "Lyon");
    }

    void factPatternsAreComparedOnRealDays()
    {
        QVERIFY(addSource("sales.csv",
                          dated("id,day,amount\n1,@9,1.5\n2,@5,2.5\n3,@1,3.5\n4,@1,4.5\n5,@0,5.5\n")));
        QVERIFY(finish(opened(loadWizard, Name())) && runAll());
        m_document->apply("Delete", deleting(project(), project().loads.first().ref()));
        // A late row, a correction, a vanished row and a new one.
        file("sales.csv",
             dated("id,day,amount\n1,@9,1.5\n2,@5,2.5\n6,@5,6.5\n3,@1,9.5\n5,@0,5.5\n7,@0,7.5\n"));

        Wizard &wizard = opened(loadWizard, Name("STG.sales"));
        QVERIFY(drive::click(wizard, "Existing Table") && drive::goTo(wizard, "Pattern"));
        QCOMPARE(wizard.page().answer(), "Truncate Insert (Full)");
        QCOMPARE(rowsWritten(wizard, "Truncate Insert (Full)"), "4");
        QCOMPARE(rowsWritten(wizard, "Truncate Insert (Periodic)"), "3");
        QCOMPARE(rowsWritten(wizard, "Truncate Insert (Periodic Loop)"), "3");
        QCOMPARE(rowsWritten(wizard, "Diff Insert (Periodic)"), "1");
        const QList<DayBand> bands = drive::control<PatternMatrix>(wizard)->dayBands();
        QCOMPARE(bands.size(), 4);
        QCOMPARE(bands[1].counts, (MarkCounts{{Mark::Update, 1}, {Mark::Delete, 1}}));
        QCOMPARE(bands[2].counts, (MarkCounts{{Mark::Insert, 1}, {Mark::Unchanged, 1}}));
        QVERIFY(bands[1].isInWindow && !bands[2].isInWindow);

        QVERIFY(choosePattern(wizard, "Truncate Insert (Periodic)"));
        QVERIFY(drive::visibleText(wizard).contains("1 new row would not be added."));
        screenshots(wizard, "load-pattern-days");
        QVERIFY(drive::type(wizard, "Synchronize Days", "5"));
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
        QVERIFY(drive::settle(wizard));
        QCOMPARE(rowsWritten(wizard, "Truncate Insert (Periodic)"), "4");
        QVERIFY(finish(wizard) && runAll());
        QCOMPARE(project().loads.first().synchronizeDays, 5);
        QCOMPARE(inWarehouse("SELECT count(*), sum(amount) FROM STAR_FACT_sales"), "6|33.0");
    }

    void forecastOfMovedRowsIsWhatTheRunWrites_data() { addDatabaseRows(); }

    void forecastOfMovedRowsIsWhatTheRunWrites()
    {
        QFETCH(TestDatabase, database);
        const std::optional<Connection> warehouse = newWarehouse(database);
        if (!warehouse)
            QSKIP("No PostgreSQL server was started.");
        Settings settings = project().settings;
        settings.connections = {*warehouse};
        m_document->apply("Connect", putting(project(), {settings}));
        QVERIFY(addSource("sales.csv", dated("id,day,amount\n1,@9,1.5\n2,@5,2.5\n3,@1,3.5\n4,@0,4.5\n")));
        QVERIFY(finish(opened(loadWizard, Name())) && runAll());
        m_document->apply("Delete", deleting(project(), project().loads.first().ref()));
        // Row 1 changes outside the window, 2 moves into it, and 3 out of it.
        file("sales.csv", dated("id,day,amount\n1,@9,9.5\n2,@0,2.5\n3,@7,3.5\n4,@0,4.5\n"));

        Wizard &wizard = opened(loadWizard, Name("STG.sales"));
        QVERIFY(drive::click(wizard, "Existing Table") && drive::goTo(wizard, "Pattern"));
        QVERIFY(choosePattern(wizard, "Truncate Insert (Periodic)"));
        QCOMPARE(rowsWritten(wizard, "Truncate Insert (Full)"), "3");
        QCOMPARE(rowsWritten(wizard, "Truncate Insert (Periodic)"), "2");
        QVERIFY(drive::visibleText(wizard).contains("1 changed row would not be updated."));
        QVERIFY(finish(wizard) && runAll());
        QCOMPARE(
            queryWarehouse(project(),
                           "SELECT id FROM {STAR.FACT_sales} WHERE update_process_ids <> '[]' ORDER BY id"),
            (QList<QStringList>{{"2"}, {"3"}}));
    }

    void newPeriodicLoadFillsAnEmptyFactWhoseDaysAreLongPast()
    {
        QVERIFY(
            addSource("sales.csv", "id,day,amount\n1,1998-05-04,1.5\n2,1998-05-06,2.5\n3,1998-05-06,3.5\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Pattern") && choosePattern(wizard, "Diff Insert (Periodic)"));
        QCOMPARE(rowsWritten(wizard, "Diff Insert (Periodic)"), "3");
        QVERIFY(drive::visibleText(wizard).contains("The rows end on 6 May 1998"));
        screenshots(wizard, "load-pattern-past");
        QVERIFY(drive::click(wizard, "Eco"));
        QVERIFY(finish(wizard) && runAll());
        QVERIFY(project().loads.first().fullReloadWhenPartitionEmpty);
        QCOMPARE(project().loads.first().querySettings.preset, Preset::Eco);
        QCOMPARE(inWarehouse("SELECT count(*) FROM STAR_FACT_sales"), "3");
    }

    void oneRowPerSourceIdFollowsTheRows_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<bool>("isOneRow");
        QTest::addColumn<QString>("evidence");
        QTest::newRow("orders") << QByteArray("1,@2,1.5\n2,@1,1.5\n") << true
                                << "No Source ID comes twice in your 2 days.";
        QTest::newRow("stock") << QByteArray("1,@2,1.5\n1,@1,1.5\n2,@1,1.5\n") << false
                               << "comes on several days";
        QTest::newRow("one day") << QByteArray("1,@1,1.5\n2,@1,1.5\n") << false << "does not tell";
    }

    void oneRowPerSourceIdFollowsTheRows()
    {
        QFETCH(QByteArray, rows);
        QFETCH(bool, isOneRow);
        QFETCH(QString, evidence);
        QVERIFY(addSource("levels.csv", dated("id,day,amount\n" + rows)));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Pattern"));
        QVERIFY2(drive::visibleText(wizard).contains(evidence), qPrintable(drive::visibleText(wizard)));
        QVERIFY(finish(wizard));
        QCOMPARE(project().tables.first().oneRowPerSourceId, std::optional(isOneRow));
        QCOMPARE(listed(project().loads.first().sourceId), "id");
        QVERIFY(!project().loads.first().fullReloadWhenPartitionEmpty);
    }

    void referenceGoesToTheHistoryOfADimension()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        Wizard &dimension = opened(loadWizard, Name());
        QVERIFY(drive::goTo(dimension, "Pattern"));
        QTest::keyClick(drive::control(dimension, "Store History"), Qt::Key_Space);
        screenshots(dimension, "load-pattern-new");
        QVERIFY(finish(dimension));

        QVERIFY(addSource("sales.csv", "id,customer_id,day,amount\n1,C-2,2025-01-01,1.5\n"));
        Wizard &fact = opened(loadWizard, Name());
        QVERIFY(drive::goTo(fact, "Mapping"));
        QVERIFY(drive::chooseInCell(fact, "customer_sk", PlanEditor::ColumnType, "DIM_customers_History"));
        QStringList roles;
        for (const GridRow &row : drive::control<EditGrid>(fact)->rows())
            roles.append(row[PlanEditor::ColumnMeasure].text);
        QCOMPARE(roles.first(), "Reference");
        QCOMPARE(roles[1], "Degenerate dimension");
        QCOMPARE(roles.last(), "Measure: Sum");
        screenshots(fact, "load-mapping-history");
        QVERIFY(finish(fact) && runAll());
        QCOMPARE(project().table("STAR.FACT_sales")->columns.first().references.text(),
                 "STAR.DIM_customers_History");
        QCOMPARE(
            inWarehouse("SELECT name FROM STAR_FACT_sales JOIN STAR_DIM_customers_History ON version_key "
                        "= customer_sk"),
            "Ben");
    }

    void dimensionReferencesAnotherAndItself()
    {
        QVERIFY(addSource("customers.csv", threeCustomers) && finish(opened(loadWizard, Name())));
        QVERIFY(addSource("staff.csv", "id,name,customer_id,boss\n1,Kim,C-3,2\n2,Lou,C-3,\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Mapping"));
        addReference(wizard, "STAR.DIM_staff");
        QVERIFY(drive::chooseInCell(wizard, "staff_sk", PlanEditor::From, "boss"));
        QVERIFY(finish(wizard) && runAll());
        QCOMPARE(inWarehouse("SELECT s.name, b.name, c.name FROM STAR_DIM_staff s "
                             "JOIN STAR_DIM_staff b ON b.surrogate_key = s.staff_sk "
                             "JOIN STAR_DIM_customers c ON c.surrogate_key = s.customer_sk WHERE s.id = 1"),
                 "Kim|Lou|Cy");
    }

    void furtherColumnIsAddedToALoadedTable()
    {
        QVERIFY(addSource("customers.csv", threeCustomers) && finish(opened(loadWizard, Name())) && runAll());
        QVERIFY(addSource("phones.csv", "id,phone,fax\nC-2,ring ring,none\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::click(wizard, "Existing Table") && drive::goTo(wizard, "Mapping"));
        QVERIFY(drive::clickCell(wizard, "phone", PlanEditor::Tick));
        screenshots(wizard, "load-mapping-existing");
        QVERIFY(drive::goTo(wizard, "Pattern") && choosePattern(wizard, "Diff Update"));
        QCOMPARE(rowsWritten(wizard, "Diff Update"), "1");
        QVERIFY(finish(wizard));
        QCOMPARE(m_document->analysis().problems, Problems());
        QCOMPARE(listed(namesOf(project().tables.first().columns)), "id, name, town, phone");
        QVERIFY(runAll());
        QCOMPARE(inWarehouse("SELECT count(*), name, town FROM STAR_DIM_customers WHERE phone = 'ring ring'"),
                 "1|Ben|Cork");
    }
};

QTEST_MAIN(LoadWizardTest)
#include "loadwizard_test.moc"
