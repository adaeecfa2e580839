#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/workbench.h"

#include "model/tr.h"
#include "ui/batch/batchdialog.h"
#include "ui/explore/exploredialog.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

const ObjectRef salesFact{ObjectKind::Table, "STAR.FACT_Sales"};

/// The controls that Tab reaches, or that are buttons, and that a screen reader could not name.
QStringList namelessIn(const QWidget &window)
{
    QStringList nameless;
    for (QWidget *each : window.findChildren<QWidget *>()) {
        const bool isControl = (each->focusPolicy() & Qt::TabFocus) || qobject_cast<QAbstractButton *>(each);
        const QWidget *parent = each->parentWidget();
        const bool isPart = qobject_cast<const QComboBox *>(parent)
                            || qobject_cast<const QAbstractSpinBox *>(parent)
                            || qobject_cast<const QAbstractScrollArea *>(parent);
        if (!each->isVisible() || !isControl || isPart || each->focusProxy())
            continue;
        // A combo box or tab bar is otherwise named after its value.
        if (each->accessibleName().isEmpty()
            && (qobject_cast<QComboBox *>(each)
                || QAccessible::queryAccessibleInterface(each)->text(QAccessible::Name).isEmpty()))
            nameless.append(QString("%1 in %2 of %3")
                                .arg(each->metaObject()->className(), parent->metaObject()->className(),
                                     window.windowTitle()));
    }
    return nameless;
}

} // namespace

class KeyboardTest : public QObject
{
    Q_OBJECT

    MainWindow &window() { return m_desk->window(); }
    Document &document() { return m_desk->document(); }
    QAbstractItemView *palette()
    {
        return qobject_cast<QAbstractItemView *>(QApplication::activePopupWidget());
    }
    QString match(int row)
    {
        return palette()->model()->index(row, 0).data(Qt::AccessibleTextRole).toString();
    }

    void search(const QString &words)
    {
        m_desk->press(QKeySequence("Ctrl+K"));
        QTRY_VERIFY(palette());
        QTest::keyClicks(palette(), words);
    }

    bool shows(const char *className)
    {
        return std::ranges::any_of(window().findChildren<QWidget *>(), [className](const QWidget *each) {
            return each->isVisible() && each->inherits(QByteArray("starwright::") + className);
        });
    }

    void inspect(QWidget &shown)
    {
        QVERIFY(drive::settle(shown));
        if (qEnvironmentVariableIsSet("STARWRIGHT_SCREENSHOTS"))
            screenshotBothThemes(shown, QString::asprintf("window-%03d", ++m_inspected));
        m_faults += namelessIn(shown);
        if (const QSize least = shown.minimumSizeHint(); least.width() > 1280 || least.height() > 720)
            m_faults += shown.windowTitle() + " does not fit 1280 × 720";
    }

    void inspectTabs(QWidget &shown)
    {
        inspect(shown);
        for (QTabBar *bar : shown.findChildren<QTabBar *>()) {
            for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
                if (bar->isTabVisible(tab))
                    bar->setCurrentIndex(tab);
                inspect(shown);
            }
        }
    }

    /// Goes through the dialog that is open, and as many of a wizard's pages as need no answer.
    void inspectDialog()
    {
        QTRY_VERIFY(drive::control<QDialog>(window()));
        const QPointer<QDialog> dialog = drive::control<QDialog>(window());
        for (bool goesOn = true; goesOn;) {
            inspectTabs(*dialog);
            const QList<QPushButton *> buttons = dialog->findChildren<QPushButton *>();
            const auto next = std::ranges::find_if(buttons, [](const QPushButton *each) {
                return each->isVisible() && each->isEnabled() && each->text().startsWith("Next");
            });
            goesOn = next != buttons.end();
            if (goesOn)
                (*next)->click();
        }
        dialog->reject();
        QTRY_VERIFY(!drive::control<QDialog>(window()));
    }

    std::optional<Desk> m_desk;
    QStringList m_faults;
    int m_inspected = 0;

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        installTranslations();
    }

    void init()
    {
        m_desk.emplace();
        m_faults = namelessIn(window());
        QVERIFY(m_desk->openSample());
    }

    void cleanup() { m_desk.reset(); }

    void exploreIsOneClickFromAFact()
    {
        document().select(salesFact);
        QVERIFY(drive::click(window(), "Explore"));
        auto *explore = drive::control<ExploreDialog>(window());
        VERIFY_SHOWS(*explore, "FACT_Sales has no rows yet");
        QVERIFY(m_desk->choose("Run All") && m_desk->settle());
        VERIFY_SHOWS(*explore, "Sum of amount · ");
        QCOMPARE(drive::control<QComboBox>(*explore, "By")->currentText(), "DIM_Product · category");
        QCOMPARE(explore->totals().total.rows, document().warehouse().rowCounts[salesFact.name]);
        QVERIFY(drive::control(*explore, "Bar chart"));
        const Cell total = explore->totals().total.value;
        screenshotBothThemes(*explore, "explore");

        Load stores = *document().project().load("Stores_shop");
        stores.description = "Nothing that the totals depend on";
        document().apply("Describe", putting(document().project(), {stores}));
        const QPersistentModelIndex shown = drive::control<QTreeWidget>(*explore)->model()->index(0, 0);
        QVERIFY(m_desk->settle());
        QVERIFY(!QTest::qWaitFor([&] { return !shown.isValid(); }, 800));

        auto *by = drive::control<QComboBox>(*explore, "By");
        by->lineEdit()->selectAll();
        QTest::keyClicks(by, "segm");
        QCOMPARE(by->completer()->completionCount(), 1);
        QTest::keyClick(by->completer()->popup(), Qt::Key_Down);
        QTest::keyClick(by->completer()->popup(), Qt::Key_Return);
        QTRY_COMPARE(drive::control<QTreeWidget>(*explore)->headerItem()->text(0), "segment");

        QVERIFY(drive::choose(*explore, "By", "snapshot_date by month"));
        QTRY_VERIFY(drive::control(*explore, "Line chart"));
        QCOMPARE(explore->totals().total.value, total);
        QVERIFY(drive::click(*explore, "Copy Table"));
        QVERIFY(
            QApplication::clipboard()->text().startsWith("snapshot_date\tSum of amount\tRows\n2025-01\t"));
        drive::control<QTabWidget>(*explore)->setCurrentIndex(1);
        QVERIFY(drive::control<QPlainTextEdit>(*explore, "SQL")->toPlainText().contains("GROUP BY"));
        screenshotBothThemes(*explore, "explore-line");
    }

    void paletteFindsActionsObjectsAndColumns()
    {
        search("dply");
        QCOMPARE(match(0), "Deploy, Run, Ctrl+Shift+D");
        search("show res");
        QCOMPARE(match(0), "Show Results, Run, Nothing has been tested yet., Ctrl+Shift+T");
        screenshotBothThemes(*palette(), "palette");
        QTest::keyClick(palette(), Qt::Key_Return);
        QVERIFY(palette());
        QTest::keyClick(palette(), Qt::Key_Escape);

        search("fact amount");
        QVERIFY2(match(0).startsWith("amount, Column, STAR.FACT_Sales"), qPrintable(match(0)));
        QTest::keyClick(palette(), Qt::Key_Return);
        QCOMPARE(document().selection(), salesFact);
        search("problems");
        QTest::keyClick(palette(), Qt::Key_Return);
        QTRY_VERIFY(shows("ProblemsPanel"));

        search({});
        QVERIFY(match(0).startsWith("Problems") && match(1).startsWith("amount"));
        QTest::keyClick(palette(), Qt::Key_Down);
        QCOMPARE(palette()->currentIndex().row(), 1);
        QTest::keyClick(palette(), Qt::Key_Escape);
        search("close proj");
        QTest::keyClick(palette(), Qt::Key_Return);
        QTRY_VERIFY(!window().workspace());
    }

    void batchEditChangesOnlyWhatIsTouched()
    {
        Load daily = *document().project().load("Sales_shop");
        daily.pattern = Pattern::TruncateInsertPeriodic;
        daily.querySettings.emptySourceOutput = false;
        Load weekly = daily;
        weekly.name = "Sales_web";
        weekly.sourceSystem = "web";
        weekly.synchronizeDays = 7;
        weekly.package = "Weekly";
        document().apply("Add", putting(document().project(), {daily, weekly}));
        const Project before = document().project();

        QVERIFY(m_desk->choose("Batch Edit…"));
        auto *dialog = drive::control<BatchDialog>(window());
        QVERIFY(!visibleButton(*dialog, "Apply")->isEnabled());
        const QWidget &days = *dialog->findChild<QWidget *>("synchronizeDays");
        QCOMPARE(drive::visibleText(days).trimmed(), "Synchronize Days\nMixed\nApplies to 2 of 6");
        QVERIFY(drive::click(days, "Set One Value for All"));
        QVERIFY(drive::type(*dialog, "Synchronize Days", "30"));
        QVERIFY(drive::choose(*dialog, "Query execution preset", "Eco"));
        QVERIFY(drive::choose(*dialog, "Orphan Handling", "Fail"));
        screenshotBothThemes(*dialog, "batch");
        QVERIFY(drive::click(*dialog->findChild<QWidget *>("orphans"), "Leave Unchanged"));
        QVERIFY(drive::click(*dialog, "Apply"));

        Project expected = before;
        for (Load &load : expected.loads) {
            load.querySettings.preset = Preset::Eco;
            load.synchronizeDays = load.into == salesFact.name ? 30 : 1;
        }
        QVERIFY(document().project() == expected);
        document().undoStack().undo();
        QVERIFY(document().project() == before);
    }

    void keysOfTheWindowWork()
    {
        for (const auto &[keys, panel] :
             {std::pair{"Ctrl+2", "ProblemsPanel"}, {"Ctrl+3", "DataPanel"}, {"Ctrl+1", "RunLogPanel"}}) {
            m_desk->press(QKeySequence(keys));
            QVERIFY2(shows(panel), keys);
        }
        QSet<QWidget *> focused;
        for (int panel = 0; panel < 4; ++panel) {
            m_desk->press(Qt::Key_F6);
            focused.insert(QApplication::focusWidget());
        }
        QCOMPARE(focused.size(), 4);

        m_desk->diagram().setFocus();
        document().select(salesFact);
        m_desk->press(Qt::Key_Return);
        QVERIFY(shows("DataPanel"));
        m_desk->diagram().setFocus();
        m_desk->press(Qt::Key_A);
        QTRY_VERIFY(QApplication::activePopupWidget());
        QApplication::activePopupWidget()->close();

        for (const char *keys : {"Ctrl+Shift+D", "Ctrl+E", "Ctrl+Shift+E"}) {
            m_desk->press(QKeySequence(keys));
            inspectDialog();
        }
        m_desk->press(QKeySequence("Ctrl+T"));
        QVERIFY(m_desk->settle());
        m_desk->press(QKeySequence("Ctrl+Shift+T"));
        inspectDialog();

        RunController &controller = window().workspace()->controller();
        document().select({});
        // Work that lasts until it is cancelled, where a run might be over first.
        controller.job().start(
            [](Job &job) {
                while (!job.isCancelled())
                    QThread::msleep(1);
                return true;
            },
            [](bool) {});
        m_desk->press(QKeySequence("Shift+F5"));
        QVERIFY(controller.job().wasCancelled());
        QVERIFY(m_desk->settle());
        QCOMPARE(m_faults.join(u'\n'), "");
    }

    void noTwoActionsShareAKey()
    {
        QSet<QKeySequence> taken;
        for (const QMenu *menu : window().findChildren<QMenu *>()) {
            for (const QAction *action : menu->actions()) {
                for (const QKeySequence &keys : action->shortcuts()) {
                    QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                    taken.insert(keys);
                }
            }
        }
        QVERIFY(taken.contains(QKeySequence("Shift+F5")));
    }

    void everyControlHasANameAndEveryWindowFits()
    {
        QVERIFY(m_desk->choose("Run All") && m_desk->settle());
        for (const ObjectRef &object : QList<ObjectRef>{{},
                                                        salesFact,
                                                        {ObjectKind::Load, "Sales_shop"},
                                                        {ObjectKind::Load, "Targets_persist"},
                                                        {ObjectKind::Transformation, "DWH.V_Sales"},
                                                        {ObjectKind::Source, "STG.Orders"}}) {
            document().select(object);
            inspectTabs(window());
        }
        QStringList items = {"New Project…",    "Connections…", "Batch Edit…",     "Explore…",
                             "Refresh Source…", "Work Tables…", "About Starwright"};
        for (const QAction *action : window().workspace()->menus().at(2)->actions()) {
            if (action->isEnabled() && action->text().endsWith(u'…'))
                items.append(action->text().remove(u'&'));
        }
        for (const QString &item : std::as_const(items)) {
            QVERIFY2(m_desk->choose(item), qPrintable(item));
            inspectDialog();
        }
        m_faults.removeDuplicates();
        QVERIFY2(m_faults.isEmpty(), qPrintable(m_faults.join(u'\n')));
    }
};

QTEST_MAIN(KeyboardTest)
#include "keyboard_test.moc"
