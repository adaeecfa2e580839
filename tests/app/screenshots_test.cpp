#include "model/tr.h"
#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/driving.h"
#include "tests/support/widgets/screenshot.h"
#include "ui/chain/chaindialog.h"
#include "ui/checks/checksdialog.h"
#include "ui/results/resultsdialog.h"
#include "ui/results/rowgrid.h"
#include "wizards/frame/wizard.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

/// Walks through the sample to the scenes that the documents show. `./dev screenshots` keeps the pictures.
class ScreenshotsTest : public QObject
{
    Q_OBJECT

    std::optional<Desk> m_desk;

    void takeInBothThemes(QWidget &widget, const QString &name)
    {
        for (const QString appearance : {"Light", "Dark"}) {
            QVERIFY(m_desk->choose(appearance));
            QTest::qWait(50);
            QCOMPARE(widget.grab().toImage().pixelColor(2, 2).lightness() < 128, appearance == "Dark");
            screenshot(widget, name + '-' + appearance.toLower());
        }
    }

    void dismissNotices()
    {
        while (QWidget *dismiss = drive::control(m_desk->window(), "Dismiss"))
            QTest::mouseClick(dismiss, Qt::LeftButton);
    }

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        installTranslations();
        m_desk.emplace(QSize(1600, 1000));
        QVERIFY(m_desk->openSample());
        QVERIFY(drive::click(m_desk->window(), "Run day 1"));
        QVERIFY(m_desk->settle());
        dismissNotices();
        QVERIFY(drive::choose(m_desk->window(), "Environment", "day2"));
        QVERIFY(m_desk->settle());
    }

    void cleanupTestCase() { m_desk.reset(); }

    void testResults()
    {
        m_desk->click({ObjectKind::Load, "Customers_shop"});
        QVERIFY(m_desk->choose("Test"));
        QVERIFY(m_desk->settle());
        QVERIFY(drive::click(m_desk->window(), "Show Results"));
        auto *results = m_desk->window().findChild<ResultsDialog *>();
        QVERIFY(results);
        results->resize(1520, 920);
        QVERIFY(drive::click(*results, "Next: Target Output"));
        QVERIFY(drive::settle(*results));
        QTRY_COMPARE(results->findChild<RowGrid *>()->model()->rowCount(), 65);
        QTest::qWait(200);
        takeInBothThemes(*results, "test-results");
        QVERIFY(drive::click(*results, "Close"));
    }

    void stepsAndChecks()
    {
        Document &document = m_desk->document();
        Load load = *document.project().load("Customers_shop");
        load.deduplicate.method = DeduplicationMethod::Distinct;
        load.checks = {{"email is not null", "email IS NOT NULL", CheckTime::Before, CheckAction::Warn},
                       {"segment is an allowed value", "segment IS NULL OR segment IN ('Home', 'Café')",
                        CheckTime::Before, CheckAction::Quarantine},
                       {"Row count is in range", "count(*) >= 50"}};
        document.apply("Add checks", putting(document.project(), {load}));
        QVERIFY(m_desk->settle());
        QTest::mouseDClick(m_desk->diagram().viewport(), Qt::LeftButton, {},
                           m_desk->diagram().rectOf(load.ref()).center());
        auto *steps = drive::control<ChainDialog>(m_desk->window());
        QVERIFY(steps);
        steps->resize(1280, 720);
        QVERIFY(drive::click(*steps, labelOf(ChainStep::ChecksBefore)));
        QTRY_VERIFY(drive::control<RowGrid>(*steps));
        QVERIFY(drive::settle(*steps));
        takeInBothThemes(*steps, "steps");

        auto *list = drive::control<QListWidget>(*steps, "List of checks");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(1)).center());
        auto *checks = drive::control<ChecksDialog>(*steps);
        QVERIFY(checks);
        checks->resize(1280, 720);
        QTRY_VERIFY(drive::control<RowGrid>(*checks));
        QVERIFY(drive::settle(*checks));
        takeInBothThemes(*checks, "checks");
        QVERIFY(drive::click(*checks, "Cancel") && drive::click(*steps, "Close"));
        document.undoStack().undo();
        QVERIFY(m_desk->settle());
    }

    void loadWizard()
    {
        m_desk->click({ObjectKind::Transformation, "DWH.V_Customer"});
        QVERIFY(m_desk->choose("Load…"));
        auto *wizard = m_desk->window().findChild<Wizard *>();
        QVERIFY(wizard);
        wizard->resize(1520, 800);
        QVERIFY(drive::click(*wizard, "Existing Table"));
        QVERIFY(drive::choose(*wizard, "Table", "STAR.DIM_Customer"));
        QVERIFY(drive::goTo(*wizard, "Pattern"));
        QCOMPARE(wizard->page().answer(), "Diff Upsert");
        takeInBothThemes(*wizard, "load-wizard");
        delete wizard;
    }

    void mainWindow()
    {
        m_desk->document().select({});
        QVERIFY(m_desk->choose("Run"));
        QVERIFY(m_desk->settle());
        dismissNotices();
        m_desk->diagram().showColumnsOf(
            {"STG.Customers", "DWH.V_Customer", "STAR.DIM_Customer", "STAR.FACT_Sales"});
        m_desk->click({ObjectKind::Load, "Sales_shop"});
        QVERIFY(m_desk->settle());
        QCOMPARE(m_desk->document().warehouse().runs.size(), 2);
        takeInBothThemes(m_desk->window(), "main-window");
    }
};

QTEST_MAIN(ScreenshotsTest)
#include "screenshots_test.moc"
