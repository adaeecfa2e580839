#include "app/designer/bottompanel.h"
#include "app/designer/newprojectdialog.h"
#include "app/designer/objectactions.h"
#include "model/tr.h"
#include "tests/support/textfiles.h"
#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/driving.h"
#include "tests/support/widgets/screenshot.h"
#include "ui/tree/outlineview.h"
#include "wizards/frame/wizard.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

const ObjectRef customers{ObjectKind::Source, "STG.Customers"};
const ObjectRef customerView{ObjectKind::Transformation, "DWH.V_Customer"};
const ObjectRef customerLoad{ObjectKind::Load, "Customers_shop"};
const ObjectRef customerTable{ObjectKind::Table, "STAR.DIM_Customer"};
const ObjectRef targets{ObjectKind::Table, "STAR.Targets"};
const QString sampleFolder = "Documents/Starwright/Shop/";

/// Presses a button in the next message box, and keeps what it asked.
class Answering : public QTimer
{
public:
    explicit Answering(const QString &button)
    {
        callOnTimeout([this, button] {
            if (auto *box = qobject_cast<QMessageBox *>(QApplication::activeModalWidget())) {
                stop();
                question = box->text();
                if (!drive::click(*box, button))
                    box->reject();
            }
        });
        start(0);
    }

    QString question;
};

QStringList textsOf(const QList<QAction *> &actions)
{
    QStringList texts;
    for (const QAction *action : actions) {
        if (!action->isSeparator())
            texts.append(action->text().remove('&'));
    }
    return texts;
}

} // namespace

class DesignerTest : public QObject
{
    Q_OBJECT

    std::optional<Desk> m_desk;

    MainWindow &window() { return m_desk->window(); }
    const Project &project() { return m_desk->document().project(); }
    OutlineView &tree()
    {
        return *static_cast<OutlineView *>(drive::control<QTreeWidget>(window(), "Project"));
    }

    QStringList treeRows()
    {
        QStringList rows;
        for (QTreeWidgetItemIterator each(&tree()); *each; ++each)
            rows.append((*each)->text(0));
        return rows;
    }

    void clickRow(const QString &text)
    {
        QTreeWidgetItem *item = tree().findItems(text, Qt::MatchRecursive).value(0);
        QVERIFY(item);
        tree().scrollToItem(item);
        QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, tree().visualItemRect(item).center());
    }

    diagram::Item shown(const ObjectRef &object)
    {
        const diagram::Content &content = m_desk->diagram().picture().content;
        return content.items.value(content.indexOf(object).value_or(-1));
    }

    void deleteTargets()
    {
        m_desk->click(targets);
        m_desk->press(Qt::Key_Delete);
        QVERIFY(drive::control<QMessageBox>(window()));
        QVERIFY(drive::click(*drive::control<QMessageBox>(window()), "Delete STAR.Targets"));
        QVERIFY(m_desk->settle());
        QVERIFY(!project().table(targets.name));
    }

    bool drop(const QString &path)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        const QPoint middle = window().rect().center();
        QDragEnterEvent enter(middle, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(window().windowHandle(), &enter);
        QDropEvent release(middle, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        if (enter.isAccepted())
            QCoreApplication::sendEvent(window().windowHandle(), &release);
        return enter.isAccepted() && release.dropAction() == Qt::CopyAction;
    }

private slots:
    void initTestCase() { installTranslations(); }
    void init() { m_desk.emplace(); }
    void cleanup() { m_desk.reset(); }

    void sampleIsCopiedBesideAnEarlierCopy()
    {
        screenshot(window(), "welcome");
        writeTextFile(m_desk->path(sampleFolder + "starwright.json"), "mine");
        QVERIFY(m_desk->openSample());
        screenshot(window(), "small-window");

        QCOMPARE(project().folder, m_desk->path("Documents/Starwright/Shop_2"));
        QCOMPARE(textOfFile(m_desk->path(sampleFolder + "starwright.json")), "mine");
        QVERIFY(QFile::permissions(project().folder + "/data/day2/customers.csv") & QFile::WriteOwner);
        QCOMPARE(window().size(), QSize(1280, 720));
        for (const Name &node : project().nodeNames())
            QVERIFY(m_desk->diagram().viewport()->rect().contains(
                m_desk->diagram().rectOf(*project().node(node))));

        m_desk->restart();
        QVERIFY(drive::click(window(), "Shop_2"));
        QVERIFY(m_desk->settle());
        QCOMPARE(project().settings.name, "Shop sample");
    }

    void treeAndDiagramShareTheSelection()
    {
        QVERIFY(m_desk->openSample());
        m_desk->click(customerLoad);
        QCOMPARE(m_desk->document().selection(), customerLoad);
        QCOMPARE(tree().selectedItems().value(0)->text(0), "Customers_shop");
        m_desk->press(Qt::Key_Right);
        QCOMPARE(m_desk->document().selection(), customerTable);

        clickRow("V_Customer");
        QCOMPARE(m_desk->document().selection(), customerView);
        QVERIFY(m_desk->diagram().accessibleDescription().startsWith("DWH.V_Customer"));
        clickRow("Nightly");
        QCOMPARE(m_desk->document().selectedPackage(), "Nightly");
    }

    void filterAndFinderLeadToObjects()
    {
        QVERIFY(m_desk->openSample());
        QVERIFY(drive::type(window(), "Filter", "EMAIL"));
        QCOMPARE(treeRows(), QStringList({"Sources", "Customers", "Tables", "DIM_Customer"}));
        QVERIFY(drive::type(window(), "Filter", "no such name"));
        QVERIFY(drive::click(window(), "Clear"));
        QVERIFY(treeRows().contains("FACT_Sales"));

        m_desk->press(QKeySequence("Ctrl+K"));
        QTest::keyClicks(QApplication::focusWidget(), "dim_cu");
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(m_desk->document().selection(), customerTable);
    }

    void contextMenuOffersWhatApplies()
    {
        QVERIFY(m_desk->openSample());
        const QPoint card = m_desk->diagram().rectOf(targets).center();
        QContextMenuEvent request(QContextMenuEvent::Mouse, card, m_desk->diagram().mapToGlobal(card));
        QCoreApplication::sendEvent(m_desk->diagram().viewport(), &request);
        auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QCOMPARE(textsOf(menu->actions()),
                 QStringList({"Add", "Edit", "Edit persisting", "Steps", "Show Data", "Quarantine…",
                              "Load Into", "Column Lineage", "Focus on Neighbours\tF", "Test", "Run",
                              "Rename", "Cut", "Copy", "Paste", "Duplicate", "Delete"}));
        QCOMPARE(textsOf(menu->actions().first()->menu()->actions()),
                 QStringList({"Source…", "Sources from a Database…", "Source from a Query…",
                              "Transformation…", "Load…", "Persisting…", "Star…", "Calendar…", "Data Vault…",
                              "Star from Vault…", "Note…"}));

        QAction *editPersisting = menu->actions().at(3);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(editPersisting).center());
        QCOMPARE(m_desk->document().selection().name.text(), "Targets_persist");
    }

    void packageTakesPersistingContentAndRuns()
    {
        QVERIFY(m_desk->openSample());
        Load persisting = *project().load("Targets_persist");
        persisting.package = "Zone";
        m_desk->document().apply("Move", putting(project(), {persisting}));
        persisting.name = "Another";
        persisting.package = "Early";
        persisting.pattern = Pattern::Incremental;
        persisting.draft = true;
        m_desk->document().apply("Add", putting(project(), {persisting}));
        QVERIFY(m_desk->settle());
        const auto chooseOnPackage = [this](const QString &text) {
            clickRow("Zone");
            emit tree().customContextMenuRequested({9, 9});
            auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
            const qsizetype index = menu ? textsOf(menu->actions()).indexOf(text) : -1;
            QVERIFY(index >= 0);
            QList<QAction *> actions = menu->actions();
            actions.removeIf([](const QAction *action) { return action->isSeparator(); });
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(actions[index]).center());
        };

        chooseOnPackage("Add persisting content…");
        QTRY_VERIFY(window().findChild<Wizard *>());
        QVERIFY(drive::finish(*window().findChild<Wizard *>()) && m_desk->settle());
        const QTreeWidgetItem *package = tree().selectedItems().value(0)->parent();
        QCOMPARE(package->text(0), "Zone");
        QCOMPARE(package->parent()->text(0), "Persisting");
        QCOMPARE(package->parent()->parent()->text(0), "Packages");

        m_desk->document().apply("Delete", deleting(project(), persisting.ref()));
        QVERIFY(m_desk->settle());
        chooseOnPackage("Test");
        QVERIFY(m_desk->settle());
        QVERIFY(window().workspace()->controller().showResultsAction()->isEnabled());
        QVERIFY(m_desk->document().warehouse().runs.isEmpty());
        chooseOnPackage("Run");
        QVERIFY(m_desk->settle());
        QCOMPARE(m_desk->document().warehouse().runs.value(0).status, Status::Succeeded);
        QCOMPARE(m_desk->document().warehouse().runs.value(0).loads.size(), 2);
    }

    void persistingMarkerOpensItsDefinition()
    {
        QVERIFY(m_desk->openSample() && m_desk->choose("Inspector"));
        const ObjectRef persisting{ObjectKind::Load, "Targets_persist"};
        QCOMPARE(shown(persisting).title, "PP");
        QTest::mouseDClick(m_desk->diagram().viewport(), Qt::LeftButton, {},
                           m_desk->diagram().rectOf(persisting).center());
        QCOMPARE(m_desk->document().selection(), persisting);
        QTRY_VERIFY(drive::control<QComboBox>(window(), "Type"));
        QCOMPARE(drive::control<QComboBox>(window(), "Type")->currentText(), "Full");
    }

    void contextMenuTruncatesTablesAndCopiesLoads()
    {
        QVERIFY(m_desk->openSample());
        m_desk->press(Qt::Key_F5);
        QVERIFY(m_desk->settle());
        const auto choose = [this](const ObjectRef &object, const QString &text) {
            m_desk->click(object);
            m_desk->window().workspace()->objectActions().showContextMenu({});
            auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
            const QList<QAction *> actions = menu->actions();
            const auto action = std::ranges::find(actions, text, &QAction::text);
            QVERIFY(action != actions.end());
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
        };
        choose({ObjectKind::Table, "STAR.FACT_Sales"}, "Truncate…");
        QVERIFY(drive::click(m_desk->window(), "Truncate FACT_Sales"));
        QVERIFY(m_desk->settle());
        QCOMPARE(m_desk->document().warehouse().rowCounts.value("STAR.FACT_Sales", -1), 0);

        choose({ObjectKind::Load, "Sales_shop"}, "Copy Load…");
        QVERIFY(drive::click(m_desk->window(), "Copy"));
        QCOMPARE(m_desk->document().project().loadsInto("STAR.FACT_Sales").size(), 2);
    }

    void renameIsShownAndSaved()
    {
        QVERIFY(m_desk->openSample());
        m_desk->click(customers);
        m_desk->press(Qt::Key_F2);
        m_desk->press(QKeySequence::SelectAll);
        QTest::keyClicks(QApplication::focusWidget(), "STG.<b>Clients");
        m_desk->press(Qt::Key_Return);
        QVERIFY(m_desk->settle());
        QCOMPARE(shown({ObjectKind::Source, "STG.<b>Clients"}).title, "<b>Clients");
        QVERIFY(treeRows().contains("<b>Clients"));
        QVERIFY(window().isWindowModified());

        m_desk->press(QKeySequence::Save);
        QVERIFY(!window().isWindowModified());
        QVERIFY(textOfFile(m_desk->path(sampleFolder + "transformations/DWH.V_Customer.sql"))
                    .contains("<b>Clients"));
    }

    void deleteIsUndoneAndRedone()
    {
        QVERIFY(m_desk->openSample());
        const Project original = project();
        deleteTargets();
        QVERIFY(m_desk->diagram().rectOf(targets).isNull());
        QVERIFY(!treeRows().contains("Targets_persist"));

        m_desk->press(QKeySequence::Undo);
        QVERIFY(project() == original);
        QVERIFY(!window().isWindowModified());
        QTRY_VERIFY(!m_desk->diagram().rectOf(targets).isNull());
        m_desk->press(QKeySequence("Ctrl+Shift+Z"));
        QVERIFY(!project().table(targets.name));
    }

    void deleteKeyInAPanelLeavesTheSelectionAlone()
    {
        QVERIFY(m_desk->openSample());
        m_desk->click(targets);
        m_desk->press(Qt::Key_F6);
        QVERIFY(window().findChild<BottomPanel *>()->isAncestorOf(QApplication::focusWidget()));
        m_desk->press(Qt::Key_Delete);
        QVERIFY(project().table(targets.name));
    }

    void closingAsksAboutUnsavedWork_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<bool>("closes");
        QTest::addColumn<bool>("saves");
        QTest::newRow("cancel") << "Cancel" << false << false;
        QTest::newRow("discard") << "Discard Changes" << true << false;
        QTest::newRow("save") << "Save" << true << true;
    }

    void closingAsksAboutUnsavedWork()
    {
        QFETCH(QString, answer);
        QFETCH(bool, closes);
        QFETCH(bool, saves);
        QVERIFY(m_desk->openSample());
        deleteTargets();
        const Answering answering(answer);
        QCOMPARE(window().close(), closes);
        QCOMPARE(answering.question, "Shop sample has changes that are not saved.");
        QCOMPARE(QFile::exists(m_desk->path(sampleFolder + "tables/STAR.Targets.json")), !saves);
    }

    void failedSaveKeepsTheWindowOpen()
    {
        QVERIFY(m_desk->openSample());
        deleteTargets();
        writeTextFile(m_desk->path(sampleFolder + "tables/STAR.Targets.json"), R"({"name": "STAR.Targets"})");
        const Answering answering("Save");
        QVERIFY(!window().close());
        QVERIFY(drive::visibleText(window()).contains("STAR.Targets.json"));
        QVERIFY(window().isWindowModified());
    }

    void closingAsksWhileARunIsGoing()
    {
        QVERIFY(m_desk->openSample());
        QVERIFY(m_desk->choose("Run"));
        const Answering answering("Keep Running");
        QVERIFY(!window().close());
        QVERIFY(answering.question.startsWith("A run is under way"));
        QVERIFY(m_desk->settle());
        QCOMPARE(m_desk->document().warehouse().runs.value(0).status, Status::Succeeded);
    }

    void spaceListsColumns()
    {
        QVERIFY(m_desk->openSample());
        m_desk->click(customerView);
        m_desk->press(Qt::Key_Space);
        QCOMPARE(texts(namesOf(shown(customerView).rows)),
                 QStringList({"customer_id", "name", "email", "city", "country", "segment", "since"}));
        QVERIFY(m_desk->choose("Hide All"));
        QVERIFY(shown(customerView).rows.isEmpty());
    }

    void newProjectTakesADroppedFile()
    {
        writeTextFile(m_desk->path("teas.csv"), "id,name\n1,Assam\n2,Sencha\n");
        QVERIFY(!drop(m_desk->path("teas.csv")));
        QVERIFY(drive::click(window(), "New project"));
        QTRY_VERIFY(window().findChild<NewProjectDialog *>());
        QVERIFY(drive::type(*window().findChild<NewProjectDialog *>(), "Name", "Tea"));
        QVERIFY(drive::click(*window().findChild<NewProjectDialog *>(), "Create"));
        QVERIFY(m_desk->settle());
        QVERIFY(QFile::exists(m_desk->path("Documents/Starwright/Tea/starwright.json")));
        QCOMPARE(project().timeZone().id(), QTimeZone::systemTimeZoneId());
        QVERIFY(drive::visibleText(window()).contains("Drop a CSV or SQLite file"));
        screenshot(window(), "empty-project");

        QVERIFY(drop(m_desk->path("teas.csv")));
        QTRY_VERIFY(window().findChild<Wizard *>());
        QVERIFY(drive::finish(*window().findChild<Wizard *>()));
        QVERIFY(m_desk->settle());
        QTRY_COMPARE(shown(m_desk->document().selection()).caption, "Source · 2 rows");
        QVERIFY(!drive::visibleText(window()).contains("Drop a CSV or SQLite file"));
    }

    void projectThatCannotBeOpenedSaysWhy()
    {
        QVERIFY(m_desk->openSample());
        writeTextFile(m_desk->path("newer/starwright.json"), R"({"format": 99})");
        QVERIFY(drop(m_desk->path("newer")));
        QTRY_VERIFY(drive::visibleText(window()).contains("99"));
        QCOMPARE(project().settings.name, "Shop sample");
    }

    void projectWithProblemsOpensAndMarksThem()
    {
        QVERIFY(m_desk->openSample());
        writeTextFile(m_desk->path(sampleFolder + "transformations/DWH.V_Customer.sql"),
                      "SELECT nope FROM STG.Customers");
        writeTextFile(m_desk->path(sampleFolder + "tables/STAR.Targets.json"), "{");
        window().openProject(m_desk->path(sampleFolder));
        QVERIFY(m_desk->settle());
        QVERIFY(hasErrors(shown(customerView).problems));
        QVERIFY(shown(customers).problems.isEmpty());
        QVERIFY(treeRows().contains("Targets_persist"));
        m_desk->press(Qt::Key_F8);
        screenshot(window(), "problems");
    }

    void hintLeadsThroughBothDays()
    {
        QVERIFY(m_desk->openSample());
        m_desk->click(targets);
        QVERIFY(drive::click(window(), "Run day 1"));
        QVERIFY(m_desk->settle());
        QCOMPARE(shown(customerTable).caption, "Dimension · 60 rows");
        QCOMPARE(shown(customerTable).status->label, "Succeeded");
        screenshot(window(), "small-window-run");

        QVERIFY(drive::click(window(), "Test day 2"));
        QVERIFY(m_desk->settle());
        QCOMPARE(drive::control<QComboBox>(window(), "Environment")->currentText(), "day2");
        QVERIFY(m_desk->window().workspace()->controller().showResultsAction()->isEnabled());
        QCOMPARE(m_desk->document().warehouse().runs.size(), 1);

        m_desk->click(customerLoad);
        m_desk->press(Qt::Key_F5);
        QVERIFY(m_desk->settle());
        using Written = QList<std::pair<Mark, qint64>>;
        QCOMPARE(shown(customerLoad).counts,
                 Written({{Mark::Insert, 5}, {Mark::Update, 5}, {Mark::Delete, 3}}));
        QCOMPARE(m_desk->document().warehouse().runs.first().loads.size(), 1);
    }

    void failedLoadIsMarked()
    {
        QVERIFY(m_desk->openSample());
        const QString file = m_desk->path(sampleFolder + "data/day1/customers.csv");
        writeTextFile(file, textOfFile(file) + "C-1003,Twice,,Cork,Ireland,Home,2022-02-25\n");
        m_desk->press(Qt::Key_F5);
        QVERIFY(m_desk->settle());
        screenshot(window(), "failed-run");
        QCOMPARE(shown(customerLoad).caption, "Failed");
        QCOMPARE(shown(customerTable).status->label, "Failed");
        QCOMPARE(shown({ObjectKind::Load, "Sales_shop"}).caption, "Skipped");
    }
};

QTEST_MAIN(DesignerTest)
#include "designer_test.moc"
