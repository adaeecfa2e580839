#include "model/tr.h"
#include "tests/support/textfiles.h"
#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/driving.h"
#include "tests/support/widgets/screenshot.h"
#include "wizards/frame/wizard.h"

#include <QSvgRenderer>
#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

const ObjectRef customers{ObjectKind::Source, "STG.Customers"};
const ObjectRef stores{ObjectKind::Source, "STG.Stores"};
const ObjectRef customerView{ObjectKind::Transformation, "DWH.V_Customer"};
const ObjectRef customerTable{ObjectKind::Table, "STAR.DIM_Customer"};
const ObjectRef targets{ObjectKind::Table, "STAR.Targets"};

QString sortedNames(const Names &names)
{
    QStringList all = texts(names);
    all.sort();
    return all.join(u' ');
}

} // namespace

class DiagramTest : public QObject
{
    Q_OBJECT

    std::optional<Desk> m_desk;

    MainWindow &window() { return m_desk->window(); }
    DiagramView &view() { return m_desk->diagram(); }
    Document &document() { return m_desk->document(); }
    const Project &project() { return document().project(); }
    QString selected() { return sortedNames(namesOf(document().selectedObjects())); }
    QPoint middleOf(const ObjectRef &object) { return view().rectOf(object).center(); }
    /// Below the first lane's cards.
    QPoint freePlace() { return {60, view().viewport()->height() - 30}; }

    QPoint handleOf(const ObjectRef &card)
    {
        return view().transform().map(
            diagram::handleOf(view().transform().inverted().mapRect(view().rectOf(card))).center());
    }

    void drag(QPoint from, QPoint to)
    {
        view().setFocus();
        QTest::mousePress(view().viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(view().viewport(), to);
        QTest::mouseRelease(view().viewport(), Qt::LeftButton, {}, to);
    }

    /// Without a button held, Qt Test moves the real pointer, which may be there already or off the screen.
    void pointAt(QPoint place)
    {
        QTest::mouseMove(window().windowHandle(), view().viewport()->mapTo(&window(), place));
    }

    void controlClick(const ObjectRef &object)
    {
        QTest::mouseClick(view().viewport(), Qt::LeftButton, Qt::ControlModifier, middleOf(object));
    }

    void chooseIn(QWidget *popup, const QString &text)
    {
        auto *menu = qobject_cast<QMenu *>(popup);
        QVERIFY(menu);
        for (QAction *action : menu->actions()) {
            if (action->text().remove('&') == text) {
                menu->setActiveAction(action);
                QTest::keyClick(menu, Qt::Key_Return);
                return;
            }
        }
        QFAIL(qPrintable(text));
    }

    /// Each lit row as `Card.column:what stands beside it`.
    QString litRows()
    {
        QStringList rows;
        for (const diagram::Item &item : view().picture().highlight.items) {
            for (const diagram::ColumnRow &row : item.rows) {
                if (row.isLit)
                    rows.append(item.title + u'.' + row.name.text() + u':' + row.type);
            }
        }
        rows.sort();
        return rows.join(", ");
    }

    QString shownItems() { return sortedNames(namesOf(view().picture().content.indexes.keys())); }

    void screenshots(const QString &name)
    {
        for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
            theme::apply(appearance);
            QTest::qWait(10);
            screenshot(window(), name + (theme::isDark() ? "-dark" : "-light"));
        }
    }

    void exportAs(const QString &path)
    {
        QVERIFY(m_desk->choose("Export Diagram…"));
        auto *dialog = drive::control<QFileDialog>(window());
        QVERIFY(dialog);
        dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
        static_cast<QDialog *>(dialog)->accept();
    }

private slots:
    void initTestCase() { installTranslations(); }
    void init()
    {
        m_desk.emplace(QSize(1600, 1000));
        QVERIFY(m_desk->openSample());
    }
    void cleanup() { m_desk.reset(); }

    void drawnLoadOpensTheWizardWithBothEnds()
    {
        drag(handleOf(stores), middleOf(customerTable));
        auto *wizard = drive::control<Wizard>(window());
        QVERIFY(wizard);
        QCOMPARE(drive::control<QComboBox>(*wizard, "Input")->currentText(), "STG.Stores");
        QCOMPARE(wizard->page().answer(), "STAR.DIM_Customer");
        QVERIFY(drive::finish(*wizard));
        const Load &load = *project().load(document().selection().name);
        QVERIFY(load.from == Names{stores.name} && load.into == customerTable.name);
        QVERIFY(project().layout.positions.isEmpty());
    }

    void lineToAPlainTablePersistsAndToASourceIsRefused()
    {
        drag(handleOf(stores), middleOf(customers));
        QVERIFY(drive::visibleText(view()).contains("A Load ends at a Table, and STG.Customers is none."));
        drag(handleOf(stores), middleOf(targets));
        auto *wizard = drive::control<Wizard>(window());
        QVERIFY(wizard);
        QTRY_VERIFY(wizard->status().startsWith("STAR.Targets exists already."));
    }

    void lineToAFreePlaceAddsACardThereInOneStep()
    {
        const Project original = project();
        const QPoint place = view().toPlane(freePlace());
        drag(handleOf(stores), freePlace());
        QCOMPARE(QApplication::activePopupWidget()->actions().first()->text(), "&Transformation…");
        chooseIn(QApplication::activePopupWidget(), "Persisting…");
        QVERIFY(drive::finish(*drive::control<Wizard>(window())));
        const Name table = project().load(document().selection().name)->into;
        QVERIFY((project().layout.positions.value(table) - place).manhattanLength() <= 8);
        QCOMPARE(document().undoStack().count(), 1);
        document().undoStack().undo();
        QVERIFY(project() == original);
    }

    void cardIsAddedBesideAnInputThatWasPlaced()
    {
        document().apply("Move", putting(project(), {Layout{{{stores.name, {1400, 600}}}}}));
        QVERIFY(m_desk->settle());
        document().select(stores);
        QVERIFY(m_desk->choose("Persisting…"));
        QApplication::processEvents();
        QVERIFY(drive::finish(*drive::control<Wizard>(window())) && m_desk->settle());
        const Load &load = *project().load(document().selection().name);
        QVERIFY(view().rectOf(stores).right() < view().rectOf(load.ref()).left());
        QCOMPARE(project().layout.positions.value(load.into).y(), 600);
    }

    void lineToAHubAddsADraftWithItsMapping()
    {
        const Table hub{.name = "DV.HUB_Store", .kind = TableKind::Hub, .columns = {{"ID"}}};
        document().apply("Add", putting(project(), {hub}));
        QVERIFY(m_desk->settle());
        view().fit();
        drag(handleOf(stores), middleOf(hub.ref()));
        QVERIFY(project().load(document().selection().name)->draft);
        QVERIFY(m_desk->choose("Finalize") && m_desk->settle() && m_desk->choose("Run") && m_desk->settle());
        const qsizetype rows = textOfFile(project().folder + "/data/day1/stores.csv").count('\n') - 1;
        QCOMPARE(document().warehouse().rowCounts.value(hub.name), rows);
    }

    void cutObjectsArePastedFromTheClipboardAlone()
    {
        const Transformation original = *project().transformation(customerView.name);
        m_desk->click(customerView);
        m_desk->press(QKeySequence::Cut);
        QVERIFY(drive::click(*drive::control<QMessageBox>(window()), "Delete DWH.V_Customer"));
        QVERIFY(!project().transformation(customerView.name));

        // Another process gets nothing but these bytes.
        auto *bytes = new QMimeData;
        for (const QString &format : QApplication::clipboard()->mimeData()->formats())
            bytes->setData(format, QApplication::clipboard()->mimeData()->data(format));
        QApplication::clipboard()->setText("SELECT 1");
        QVERIFY(m_desk->choose("Paste"));
        QVERIFY(drive::visibleText(view()).contains("The clipboard holds no objects."));
        QApplication::clipboard()->setMimeData(bytes);
        QVERIFY(m_desk->choose("Paste"));
        QVERIFY(*project().transformation(customerView.name) == original);
    }

    void severalAreSelectedAndMovedAsOne()
    {
        m_desk->click(customers);
        controlClick(stores);
        controlClick(targets);
        controlClick(customers);
        QCOMPARE(selected(), "STAR.Targets STG.Stores");
        QCOMPARE(drive::control<QTreeWidget>(window(), "Project")->selectedItems().size(), 2);

        drag(view().rectOf(customers).topLeft() - QPoint(6, 6), middleOf(customerView));
        QCOMPARE(selected(), "DWH.V_Customer STG.Customers");
        const QPoint apart = middleOf(customerView) - middleOf(customers);
        drag(middleOf(customers), freePlace());
        QCOMPARE(sortedNames(project().layout.positions.keys()), "DWH.V_Customer STG.Customers");
        QVERIFY((middleOf(customerView) - middleOf(customers) - apart).manhattanLength() <= 2);
        QCOMPARE(document().undoStack().count(), 1);

        const QPoint before = project().layout.positions[customers.name];
        m_desk->press(QKeySequence("Ctrl+Right"));
        QCOMPARE(project().layout.positions[customers.name], before + QPoint(16, 0));
    }

    void runTakesTheLoadsOfAllThatIsSelected()
    {
        m_desk->click(targets);
        controlClick(stores);
        m_desk->press(Qt::Key_F5);
        QVERIFY(m_desk->settle());
        QCOMPARE(sortedNames(namesOf(document().warehouse().runs.value(0).loads)),
                 "Stores_shop Targets_persist");
    }

    void treeSelectsCopiesAndPastes()
    {
        auto *tree = drive::control<QTreeWidget>(window(), "Project");
        tree->setFocus();
        for (const char *text : {"Customers", "V_Customer", "DIM_Customer"}) {
            const QRect row = tree->visualItemRect(tree->findItems(text, Qt::MatchRecursive).value(0));
            QTest::mouseClick(tree->viewport(), Qt::LeftButton, Qt::ControlModifier, row.center());
        }
        QCOMPARE(view().selectedItems().size(), 3);
        m_desk->press(QKeySequence::Copy);
        m_desk->press(QKeySequence::Paste);
        QVERIFY(m_desk->settle());
        QCOMPARE(selected(), "Customers_shop_2 DWH.V_Customer_2 STAR.DIM_Customer_2 STG.Customers_2");
        QVERIFY(project().transformation("DWH.V_Customer_2")->sql.contains("FROM STG.Customers_2 c"));
        QVERIFY(!hasErrors(document().analysis().problems));
        QCOMPARE(document().undoStack().count(), 1);

        // Nothing else depends on the copies, so there is no question.
        m_desk->press(Qt::Key_Delete);
        QVERIFY(!project().source("STG.Customers_2") && !project().load("Customers_shop_2"));
        QCOMPARE(document().undoStack().count(), 2);
    }

    void deletingSaysWhatDepends()
    {
        m_desk->click(customers);
        controlClick(customerTable);
        m_desk->press(Qt::Key_Delete);
        auto *question = drive::control<QMessageBox>(window());
        QVERIFY(question);
        QCOMPARE(question->text(),
                 "Other objects depend on the selection.\n\nDeleted with it:\n• Load Customers_shop\n\n"
                 "Left with an error until you change them:\n• Transformation DWH.V_Customer\n• Fact "
                 "STAR.FACT_Sales");
        QVERIFY(drive::click(*question, "Cancel"));
        QCOMPARE(document().undoStack().count(), 0);
        m_desk->press(Qt::Key_Delete);
        QVERIFY(drive::click(*drive::control<QMessageBox>(window()), "Delete 2 objects"));
        QVERIFY(!project().source(customers.name) && !project().table(customerTable.name));
        QCOMPARE(document().undoStack().count(), 1);
    }

    void pointingLightsLineageAndLPinsIt()
    {
        m_desk->click(customerTable);
        m_desk->press(Qt::Key_Space);
        QVERIFY(m_desk->settle());
        pointAt(view().rectOfColumn({customerTable.name, "city"}).center());
        QTRY_COMPARE(litRows(), "DIM_Customer.city:text");
        const diagram::Picture &picture = view().picture();
        QCOMPARE(picture.highlight.items[*picture.content.indexOf(customerView)].caption,
                 "city = trim(town)");
        screenshots("lineage-pointed");

        m_desk->press(Qt::Key_L);
        pointAt(freePlace());
        QCOMPARE(litRows(), "Customers.town:text, DIM_Customer.city:text, V_Customer.city:trim(town)");
        QVERIFY(picture.highlight.fadesRest);
        screenshots("lineage-pinned");
        m_desk->press(Qt::Key_F);
        QCOMPARE(shownItems(), "Customers_shop DWH.V_Customer STAR.DIM_Customer STG.Customers");
        QVERIFY(drive::click(view(), "Show All"));
        QVERIFY(drive::click(view(), "Unpin"));
        QVERIFY(!picture.highlight.fadesRest);
    }

    void arrowsFollowAColumn()
    {
        m_desk->click(customers);
        for (const Qt::Key key :
             {Qt::Key_Space, Qt::Key_Down, Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_L})
            m_desk->press(key);
        QCOMPARE(selected(), "STAR.FACT_Sales");
        QVERIFY(view().accessibleDescription().startsWith("customer_sk\n"));
        QVERIFY(view().accessibleDescription().contains("STG.Orders.customer_id\n"));
        QVERIFY(view().accessibleDescription().endsWith("STAR.FACT_Sales.customer_sk = looked up"));
        screenshots("lineage-lookup");
    }

    void focusShowsOnlyNeighbours()
    {
        m_desk->click(customerTable);
        m_desk->press(Qt::Key_F);
        QCOMPARE(shownItems(), "Customers_shop DWH.V_Customer STAR.DIM_Customer STAR.FACT_Sales");
        screenshots("focus");
        document().select(targets);
        QTRY_COMPARE(shownItems(), "STAR.Targets STG.Targets Targets_persist");
        m_desk->press(Qt::Key_Escape);
        QCOMPARE(view().picture().content.items.size(), 18);
        QCOMPARE(selected(), "STAR.Targets");
    }

    void searchStepsThroughNamesAndColumns()
    {
        view().setFocus();
        m_desk->press(QKeySequence::Find);
        QVERIFY(view().isAncestorOf(QApplication::focusWidget()));
        QTest::keyClicks(QApplication::focusWidget(), "amount");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QCOMPARE(selected(), "DWH.V_Sales");
        QVERIFY(drive::visibleText(view()).contains("1 of 2"));
        screenshots("search");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QCOMPARE(selected(), "STAR.FACT_Sales");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Escape);
        QVERIFY(view().hasFocus() && view().picture().highlight.items.isEmpty());
    }

    void minimapMovesTheView()
    {
        QVERIFY(!drive::control(view(), "Minimap"));
        for (int step = 0; step < 4; ++step)
            view().zoomIn();
        QTRY_VERIFY(drive::control(view(), "Minimap"));
        QWidget *minimap = drive::control(view(), "Minimap");
        QTest::mouseClick(minimap, Qt::LeftButton, {}, {6, 6});
        QVERIFY(view().sight().contains(view().picture().bounds().topLeft()));
        QTest::mouseClick(minimap, Qt::LeftButton, {}, minimap->rect().bottomRight() - QPoint(6, 6));
        QVERIFY(view().sight().contains(view().picture().bounds().bottomRight()));
        QVERIFY(m_desk->choose("Minimap"));
        QVERIFY(!minimap->isVisible());
    }

    void noteIsSavedMovedAndDeleted()
    {
        QVERIFY(m_desk->choose("Note…"));
        auto *dialog = drive::control<QDialog>(window());
        QTest::keyClicks(drive::control(*dialog, "Text"), "Ask <b>Finance</b> about returns");
        QVERIFY(drive::click(*dialog, "Done"));
        const QPoint grip = view().transform().map(view().picture().noteBoxes.value(0).center());
        const QPoint before = project().layout.notes.value(0).position;
        drag(grip, grip + QPoint(200, 0));
        QVERIFY(project().layout.notes.value(0).position.x() > before.x() + 150);
        view().arrangeCards();
        QVERIFY(document().save());
        QCOMPARE(ProjectFolder::open(project().folder)->project().layout.notes.value(0).text,
                 "Ask <b>Finance</b> about returns");
        screenshots("note");
        m_desk->press(Qt::Key_Delete);
        QVERIFY(project().layout.notes.isEmpty());
    }

    void exportsAllThreeFormats()
    {
        Settings settings = project().settings;
        settings.name = "R&D <shop>";
        document().apply("Rename", putting(project(), {settings}));
        for (const QString &name : QStringList{"d.png", "d.svg", "d.pdf"}) {
            exportAs(m_desk->path(name));
            QTRY_VERIFY(drive::visibleText(view()).contains("The diagram is in " + m_desk->path(name)));
        }
        QCOMPARE(QImage(m_desk->path("d.png")).width(), 2 * view().picture().bounds().width());
        QVERIFY(QSvgRenderer(m_desk->path("d.svg")).isValid());
        QVERIFY(textOfFile(m_desk->path("d.svg")).contains(">FACT_Sales<"));
        QVERIFY(textOfFile(m_desk->path("d.pdf")).startsWith("%PDF"));
        exportAs(m_desk->path("d.gif"));
        QVERIFY(drive::visibleText(view()).contains("End the file's name in .png, .svg or .pdf."));
        QVERIFY(!QFile::exists(m_desk->path("d.gif")));
    }

    void paintedItemsHaveAccessibleNames()
    {
        const QAccessibleInterface *diagram = QAccessible::queryAccessibleInterface(&view());
        QAccessibleInterface *card = diagram->child(*view().picture().content.indexOf(customerTable));
        QCOMPARE(card->text(QAccessible::Name), "Dimension STAR.DIM_Customer");
        QVERIFY(card->rect().contains(view().viewport()->mapToGlobal(middleOf(customerTable))));
        card->actionInterface()->doAction(QAccessibleActionInterface::pressAction());
        QCOMPARE(selected(), "STAR.DIM_Customer");
        QVERIFY(card->state().selected);
    }
};

QTEST_MAIN(DiagramTest)
#include "diagram_test.moc"
