#include "engine/deploy/deploy.h"
#include "engine/relations/relations.h"
#include "engine/run/maintenance.h"
#include "engine/sources/proposal.h"
#include "model/validation.h"
#include "tests/support/shareddata.h"
#include "tests/support/testwarehouse.h"
#include "tests/support/warehousetest.h"
#include "tests/support/widgets/wizardfixture.h"
#include "ui/diagram/content.h"
#include "ui/tree/outline.h"

#include <QPushButton>

using namespace starwright;

class VaultWizardTest : public WizardFixture
{
    Q_OBJECT

    void addSources(const QString &path)
    {
        Job job;
        const Result<Proposal> proposal = proposeSources(project(), path, {}, job);
        VERIFY_RESULT(proposal);
        Settings settings = project().settings;
        settings.setConnection(proposal->connection);
        Objects objects = {settings};
        for (const ProposedSource &proposed : proposal->sources)
            objects.append(proposed.source);
        m_document->apply("Add Sources", putting(project(), objects));
    }

    void addShop()
    {
        addSources(file("customers.csv", "id,name,region\n1,Ada,N\n2,Ben,S\n3,Cy,N\n"));
        addSources(file("regions.csv", "code,label\nN,North\nS,South\nW,West\n"));
        addSources(file("orders.csv",
                        "order_id,customer_id,day\n10,1,2026-03-01\n11,1,2026-03-02\n12,,2026-03-02\n"));
        addSources(
            file("lines.csv",
                 "order_id,line,price,quantity\n10,1,2.50,2\n10,2,1.25,4\n11,1,2.50,1\n12,1,1.25,2\n"));
    }

    [[nodiscard]] bool useWarehouse(TestDatabase database)
    {
        const std::optional<Connection> warehouse = newWarehouse(database);
        Settings settings = project().settings;
        if (warehouse)
            settings.setConnection(*warehouse);
        m_document->apply("Warehouse", putting(project(), {settings}));
        return warehouse.has_value();
    }

    /// The errors, if there are any.
    QString run(int day) const
    {
        Job job;
        RunOptions options;
        options.now = QDateTime({2026, 3, day}, {6, 0}, Qt::UTC);
        return errorsIn(runLoads(project(), options, job));
    }

    QString rows(const QString &select) const
    {
        QStringList lines;
        for (const QStringList &row : queryWarehouse(project(), select))
            lines.append(row.join(u' '));
        return lines.join(" | ");
    }

private slots:
    void initTestCase() { prepare(); }
    void init() { openProject(); }
    void cleanup() { closeProject(); }

    void relationsComeFromNamesAndValues()
    {
        addShop();
        addSources(file("notes.csv", "note_id,order_id,customer_id,stars\n1,10,7,1\n2,10,8,2\n3,99,9,3\n"));
        Job job;
        const Result<SourceRelations> found = findRelations(project(), namesOf(project().sources), job);
        VERIFY_RESULT(found);
        QStringList lines;
        for (const SourceKey &key : found->keys)
            lines += QString("%1: %2, %3 of %4")
                         .arg(key.name.local(), listed(key.columns))
                         .arg(key.distinct)
                         .arg(key.rows);
        for (const SourceRelation &each : found->relations)
            lines += QString("%1.%2 > %3, %4 of %5")
                         .arg(each.from.local(), listed(each.columns), each.to.local())
                         .arg(each.matched)
                         .arg(each.filled);
        // The notes' customers do not exist, and their stars are keys only by chance.
        QCOMPARE(lines,
                 QStringList({"customers: id, 3 of 3", "lines: order_id, line, 4 of 4",
                              "notes: note_id, 3 of 3", "orders: order_id, 3 of 3", "regions: code, 3 of 3",
                              "customers.region > regions, 3 of 3", "lines.order_id > orders, 4 of 4",
                              "notes.order_id > orders, 2 of 3", "orders.customer_id > customers, 2 of 2"}));
    }

    void proposalsCanBeUntickedAndRenamed()
    {
        addShop();
        const Project before = project();
        Wizard &wizard = opened(vaultWizard, Name());
        QVERIFY(drive::goTo(wizard, "Relations"));
        QVERIFY(drive::clickCell(wizard, "customers (region)", 0));
        QVERIFY(drive::goTo(wizard, "Vault"));
        QVERIFY(drive::clickCell(wizard, "HUB_regions", 0));
        QVERIFY(drive::typeInCell(wizard, "HUB_customers", 2, "HUB_orders"));
        QVERIFY(!wizard.nextButton().isEnabled());
        VERIFY_CONTAINS(wizard.status(), "DV.HUB_orders");
        QVERIFY(drive::typeInCell(wizard, "HUB_orders", 2, "HUB_Party"));
        QVERIFY(finish(wizard));

        QCOMPARE(listed(namesOf(project().tables)),
                 "DV.HUB_orders, DV.HUB_Party, DV.LNK_lines, DV.LNK_orders, DV.LSAT_lines, DV.LSAT_orders, "
                 "DV.SAT_customers, DV.SAT_orders");
        QCOMPARE(listed(namesOf(project().table("DV.SAT_customers")->columns)), "name, region");
        QCOMPARE(listed(namesOf(project().table("DV.LNK_lines")->columns)), "order_hk, line");
        QCOMPARE(project().table("DV.LNK_orders")->columns[1].references, "DV.HUB_Party");
        QCOMPARE(validate(project()).value(0).message, QString());

        const OutlineEntry tables = outlineOf(project(), {}, {}, {})[2];
        QCOMPARE(tables.children.size(), 3);
        QCOMPARE(tables.children[1].text + tables.children[1].note, "Links2");
        for (const QSet<Name> &expanded : {QSet<Name>(), QSet<Name>{"DV.SAT_customers"}}) {
            const diagram::Content content = diagram::contentOf(project(), {.expanded = expanded});
            QVERIFY(std::ranges::any_of(content.sketch.edges, [&](const auto &edge) {
                return content.items[edge.from].title == "HUB_Party"
                       && content.items[edge.to].title == "SAT_customers";
            }));
        }
        m_document->undoStack().undo();
        QVERIFY(project() == before);
    }

    void laterSourcesJoinTheVault()
    {
        addShop();
        QVERIFY(finish(opened(vaultWizard, Name())));
        addSources(file("leads.csv", "lead_no,mail\n1,a\n7,b\n"));
        addSources(file("visits.csv", "visit_id,customer_id\n1,2\n"));
        Wizard &wizard = opened(vaultWizard, Name());
        QVERIFY(drive::goTo(wizard, "Vault"));
        QVERIFY(drive::typeInCell(wizard, "HUB_leads", 2, "HUB_customers"));
        QVERIFY(finish(wizard));
        QCOMPARE(project().table("DV.LNK_visits")->columns[1].references, "DV.HUB_customers");
        QCOMPARE(run(5), QString());
        QCOMPARE(rows("SELECT id, mail FROM {DV.SAT_leads_Result} ORDER BY id"), "1 a | 7 b");

        Job job;
        QCOMPARE(errorsIn(truncateTable(project(), "DV.HUB_customers", job)), QString());
        QCOMPARE(rows("SELECT hash_key FROM {DV.HUB_customers}"), QString(64, u'0'));
        QCOMPARE(run(6), QString());
        QCOMPARE(rows("SELECT id, mail FROM {DV.SAT_leads_Result} ORDER BY id"), "1 a | 7 b");
    }

    void starFollowsTheVault_data() { addDatabaseRows(); }
    void starFollowsTheVault()
    {
        QFETCH(TestDatabase, database);
        if (!useWarehouse(database))
            QSKIP("There is no PostgreSQL.");
        addShop();
        QVERIFY(finish(opened(vaultWizard, Name())));
        Wizard &star = opened(vaultStarWizard, Name());
        QVERIFY(drive::chooseInCell(star, "HUB_customers", 3, "Full history"));
        QVERIFY(finish(star));
        const QString sales =
            "SELECT c.source_id, sum(f.Amount) FROM {STAR.FACT_lines} f JOIN {STAR.DIM_customers} c ON "
            "c.surrogate_key = f.customer_sk GROUP BY 1 ORDER BY 1";
        QCOMPARE(run(5), QString());
        QCOMPARE(rows(sales), " 2.5 | 1 12.5");

        // An order moves to Ben, a line goes, Ada is renamed and Cy leaves.
        file("orders.csv", "order_id,customer_id,day\n10,2,2026-03-01\n11,1,2026-03-02\n12,,2026-03-02\n");
        file("lines.csv", "order_id,line,price,quantity\n10,1,2.50,2\n11,1,2.50,1\n12,1,1.25,2\n");
        file("customers.csv", "id,name,region\n1,Ida,N\n2,Ben,S\n");
        QCOMPARE(run(6), QString());
        QCOMPARE(rows(sales), " 2.5 | 1 2.5 | 2 5");
        QCOMPARE(rows("SELECT name, CASE WHEN delete_flag THEN 'gone' ELSE 'live' END, valid_to FROM "
                      "{STAR.DIM_customers_History_Result} WHERE surrogate_key <> 0 ORDER BY id, valid_from"),
                 "Ada live 2026-03-06 06:00:00 | Ida live 9999-12-31 00:00:00 | Ben live 9999-12-31 00:00:00 "
                 "| Cy live 2026-03-06 06:00:00 | Cy gone 9999-12-31 00:00:00");
    }

    void chinookGoesThroughAVaultToAStar_data() { addDatabaseRows(); }
    void chinookGoesThroughAVaultToAStar()
    {
        QFETCH(TestDatabase, database);
        const QString path = sharedData("chinook/chinook.sqlite");
        if (!QFile::exists(path))
            QSKIP("The Chinook data set is absent.");
        if (!useWarehouse(database))
            QSKIP("There is no PostgreSQL.");
        addSources(path);

        Wizard &vault = opened(vaultWizard, Name());
        for (const QString &page : QStringList{"Sources", "Keys", "Relations", "Vault"}) {
            QVERIFY(drive::goTo(vault, page));
            screenshots(vault, "vault-" + page.toLower());
        }
        QVERIFY(finish(vault));
        QCOMPARE(std::ranges::count(project().tables, TableKind::Hub, &Table::kind), 10);
        QCOMPARE(std::ranges::count(project().tables, TableKind::Link, &Table::kind), 7);

        Wizard &star = opened(vaultStarWizard, Name());
        QVERIFY(drive::chooseInCell(star, "HUB_Customer", 3, "Full history"));
        screenshots(star, "vault-dimensions");
        QVERIFY(drive::goTo(star, "Fact"));
        screenshots(star, "vault-fact");
        QVERIFY(finish(star));
        QVERIFY(m_document->save());

        QCOMPARE(run(5), QString());
        QCOMPARE(rows("SELECT count(*), round(sum(Amount), 2) FROM {STAR.FACT_InvoiceLine_Result}"),
                 "2240 2328.6");
        QCOMPARE(rows("SELECT c.Country, round(sum(Amount), 2) FROM {STAR.FACT_InvoiceLine} f JOIN "
                      "{STAR.DIM_Customer} c ON c.surrogate_key = f.Customer_sk GROUP BY 1 ORDER BY 2 DESC "
                      "LIMIT 2"),
                 "USA 523.06 | Canada 303.96");
        QCOMPARE(rows("SELECT count(*) FROM {STAR.FACT_InvoiceLine} WHERE 0 IN (Track_sk, Genre_sk, "
                      "Artist_sk, SupportRep_sk)"),
                 "0");
        // printf 1 | sha256sum
        QCOMPARE(rows("SELECT hash_key FROM {DV.HUB_Track} WHERE TrackId = 1"),
                 "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b");
        Job job;
        QVERIFY(planDeployment(project(), job)->changes.isEmpty());
    }
};

QTEST_MAIN(VaultWizardTest)
#include "vaultwizard_test.moc"
