#include "tests/support/widgets/wizardfixture.h"
#include "wizards/calendar/calendarwizard.h"
#include "wizards/star/starwizard.h"

#include <QDateEdit>

using namespace starwright;

class StarWizardTest : public WizardFixture
{
    Q_OBJECT

    Name m_explored;

    bool addShop()
    {
        return finish(
            opened(sourceWizard,
                   QStringList{file("customers.csv", threeCustomers),
                               file("orders.csv", "order_id,customer_id,day,freight\n10,C-1,2026-03-01,4.90\n"
                                                  "11,C-3,2026-03-02,0.00\n"),
                               file("lines.csv", "order_id,line,price,quantity,discount\n10,1,2.50,2,1\n"
                                                 "10,2,1.25,4,0\n11,1,10.00,1,2\n")}));
    }

    Wizard &openStar(const Name &source = {})
    {
        return drive::open(starWizard(
            *m_document, source, [this](const Name &fact) { m_explored = fact; }, m_window.get()));
    }

private slots:
    void initTestCase() { prepare(); }
    void init()
    {
        openProject();
        m_explored = {};
    }
    void cleanup() { closeProject(); }

    void acceptedStarIsOneUndoStep()
    {
        QVERIFY(addShop());
        const Project before = project();
        QVERIFY(finish(openStar("STG.customers")));
        QCOMPARE(m_explored.text(), "STAR.FACT_Lines");
        QVERIFY(runAll());
        // The whole numbers are taken for per cent: 4.95 + 5.00 + 9.80.
        QCOMPARE(inWarehouse("SELECT count(*), sum(amount) FROM STAR_FACT_Lines"), "3|19.75");
        m_document->undoStack().undo();
        QCOMPARE(project(), before);
    }

    void proposalsCanBeChanged()
    {
        QVERIFY(addShop());
        Wizard &wizard = openStar("STG.orders");
        QVERIFY(drive::settle(wizard));
        QVERIFY(drive::choose(wizard, "Source that holds the events", "STG.lines"));
        QVERIFY(drive::visibleText(wizard).contains("order_id, line is unique in all 3 rows"));
        QVERIFY(drive::goTo(wizard, "Dimensions"));
        QVERIFY(drive::typeInCell(wizard, "orders.customer_id", 2, "STG.orders"));
        QVERIFY(!wizard.nextButton().isEnabled());
        QVERIFY(drive::typeInCell(wizard, "orders.customer_id", 2, "STAR.DIM_Buyer"));
        QVERIFY(drive::clickCell(wizard, "All 2 values found in customers.id", 3));
        QVERIFY(drive::goTo(wizard, "Measures"));
        QVERIFY(drive::choose(wizard, "The discount is", "An amount off the row"));
        QVERIFY(drive::typeInCell(wizard, "amount", 0, "net"));
        QVERIFY(drive::chooseInCell(wizard, "price", 1, "Left out"));
        QVERIFY(drive::goTo(wizard, "Star"));
        QVERIFY(drive::type(wizard, "Name of the Fact", "STAR.Sales"));
        QVERIFY(drive::click(wizard, "Load the star at Finish, and show a chart"));
        QVERIFY(finish(wizard));

        QVERIFY(m_explored.isEmpty());
        QCOMPARE(listed(namesOf(project().table("STAR.Sales")->columns)),
                 "customer_sk, customer_version, day_sk, net, quantity, discount, order_id, line");
        QVERIFY(runAll());
        QCOMPARE(inWarehouse("SELECT sum(net) FROM STAR_Sales JOIN STAR_DIM_Buyer_History "
                             "ON version_key = customer_version WHERE town = 'Lyon'"),
                 "9.0");
    }

    void grainAndSourcesCanBeChanged()
    {
        QVERIFY(addShop());
        Wizard &wizard = openStar();
        QVERIFY(drive::settle(wizard));
        QVERIFY(drive::toggleColumns(wizard, "Grain: one row for each", {"line"}));
        QVERIFY(drive::clickCell(wizard, "STG.customers", 0) && drive::settle(wizard));
        QVERIFY(drive::visibleText(wizard).contains("order_id has only 2 different values in 3 rows"));
        QVERIFY(finish(wizard));
        QCOMPARE(listed(namesOf(project().tables)), "STAR.DIM_Date, STAR.FACT_Lines");
        QVERIFY(runAll());
        QCOMPARE(inWarehouse("SELECT count(*), max(customer_id) FROM STAR_FACT_Lines"), "3|C-3");
    }

    void missedRelationCanBeAdded()
    {
        QVERIFY(finish(opened(
            sourceWizard,
            QStringList{file("staff.csv", "id,name\n1,Ada\n2,Ben\n"),
                        file("fees.csv", "id,who,day,amount\n7,2,2026-03-01,5\n8,3,2026-03-02,6\n")})));
        Wizard &wizard = openStar("STG.fees");
        QVERIFY(drive::goTo(wizard, "Dimensions"));
        QCOMPARE(wizard.page().answer(), "1 Dimension");
        QVERIFY(drive::choose(wizard, "A relation that was missed", "fees.who")
                && drive::choose(wizard, "Leads to", "staff.id"));
        QVERIFY(drive::click(wizard, "Add Relation") && drive::settle(wizard));
        QVERIFY(drive::clickCell(wizard, "1 of 2 values found in staff.id", 0));
        screenshots(wizard, "star-relation");
        QVERIFY(finish(wizard) && runAll());
        QCOMPARE(inWarehouse("SELECT name, amount FROM STAR_FACT_Fees JOIN STAR_DIM_Staff d ON "
                             "d.surrogate_key = who_sk WHERE amount = 5"),
                 "Ben|5");
    }

    void calendarIsAddedAndEdited()
    {
        QVERIFY(addShop());
        Wizard &adding = opened(calendarWizard, Name("STG.orders"));
        QVERIFY(drive::choose(adding, "Language of names", "German"));
        QVERIFY(drive::choose(adding, "Fiscal year starts in", "April"));
        screenshots(adding, "calendar");
        QVERIFY(finish(adding));
        QVERIFY(runAll());
        QCOMPARE(inWarehouse("SELECT count(*) FROM STAR_DIM_Date WHERE surrogate_key > 0"), "365");
        QCOMPARE(
            inWarehouse("SELECT month_name, fiscal_year FROM STAR_DIM_Date WHERE surrogate_key = 20261001"),
            "Oktober|2027");

        Wizard &editing = opened(calendarWizard, Name("DWH.V_Date"));
        QVERIFY(drive::click(editing, "Always have these days"));
        drive::control<QDateEdit>(editing, "First day")->setDate({2025, 12, 30});
        drive::control<QDateEdit>(editing, "Last day")->setDate({2025, 1, 1});
        QVERIFY(!editing.nextButton().isEnabled());
        drive::control<QDateEdit>(editing, "Last day")->setDate({2025, 12, 31});
        QVERIFY(finish(editing));
        QCOMPARE(project().transformations.size(), 1);
        QVERIFY(runAll());
        QCOMPARE(inWarehouse("SELECT count(*), min(weekday_name) FROM STAR_DIM_Date WHERE surrogate_key > 0"),
                 "367|Dienstag");
    }
};

QTEST_MAIN(StarWizardTest)
#include "starwizard_test.moc"
