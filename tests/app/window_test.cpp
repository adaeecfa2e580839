#include "app/designer/bottompanel.h"
#include "model/tr.h"
#include "tests/support/textfiles.h"
#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/workbench.h"
#include "ui/inspector/inspector.h"
#include "ui/theme/notice.h"
#include "wizards/frame/wizard.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

const ObjectRef customers{ObjectKind::Source, "STG.Customers"};
const ObjectRef customerTable{ObjectKind::Table, "STAR.DIM_Customer"};
const ObjectRef targets{ObjectKind::Table, "STAR.Targets"};

} // namespace

/// How the window shares its room on a small screen.
class WindowTest : public QObject
{
    Q_OBJECT

    std::optional<Desk> m_desk;

    MainWindow &window() { return m_desk->window(); }
    DiagramView &view() { return m_desk->diagram(); }
    const Project &project() { return m_desk->document().project(); }
    QString captionOf(const ObjectRef &object)
    {
        return view().picture().content.items[*view().picture().content.indexOf(object)].caption;
    }

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        installTranslations();
    }
    void init()
    {
        m_desk.emplace();
        QVERIFY(m_desk->openSample());
    }
    void cleanup() { m_desk.reset(); }

    void draggedCardStaysUntilArrange()
    {
        DiagramView &view = m_desk->diagram();
        const auto place = [&] {
            return view.picture().arrangement.boxes[*view.picture().content.indexOf(targets)];
        };
        const QRect arranged = place();
        const QPoint grip = view.rectOf(targets).center();
        QTest::mousePress(view.viewport(), Qt::LeftButton, {}, grip);
        QTest::mouseMove(view.viewport(), grip + QPoint(140, -20));
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, grip + QPoint(140, -20));
        QVERIFY(m_desk->settle());
        QVERIFY((view.rectOf(targets).center() - grip - QPoint(140, -20)).manhattanLength() <= 8);
        const QRect dragged = place();
        QCOMPARE(project().layout.positions.value(targets.name), dragged.topLeft());
        QCOMPARE(m_desk->document().undoStack().count(), 1);

        QVERIFY(drive::click(window(), "Arrange"));
        QTRY_COMPARE(place(), arranged);
        QVERIFY(project().layout.positions.isEmpty());
        m_desk->press(QKeySequence::Undo);
        QTRY_COMPARE(place(), dragged);
    }

    void wheelZoomsAtThePointer()
    {
        DiagramView &view = m_desk->diagram();
        const qreal fitted = view.zoom();
        const QPoint pointer = view.rectOf(customerTable).center();
        for (const int notches : {3, -8}) {
            const qreal before = view.zoom();
            QWheelEvent wheel(pointer, view.mapToGlobal(pointer), {}, {0, notches * 120}, {},
                              Qt::ControlModifier, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(view.viewport(), &wheel);
            QCOMPARE(view.zoom() > before, notches > 0);
            QVERIFY(view.zoom() != before);
            QVERIFY((view.rectOf(customerTable).center() - pointer).manhattanLength() <= 4);
        }
        m_desk->press(QKeySequence("Ctrl+Shift+0"));
        QCOMPARE(view.zoom(), 1.0);
        m_desk->press(QKeySequence("Ctrl+0"));
        QCOMPARE(view.zoom(), fitted);
    }

    void panelsAreRemembered()
    {
        const auto bottom = [this] { return window().findChild<BottomPanel *>(); };
        QCOMPARE(bottom()->height(), 230);
        QSplitterHandle *handle = qobject_cast<QSplitter *>(bottom()->parentWidget())->handle(1);
        const QPoint grip = handle->rect().center();
        QTest::mousePress(handle, Qt::LeftButton, {}, grip);
        QTest::mouseMove(handle, grip + QPoint(0, -50));
        QTest::mouseRelease(handle, Qt::LeftButton, {}, grip);
        const int dragged = bottom()->height();
        QVERIFY(dragged > 270);
        QTest::mouseClick(drive::control(window(), "Collapse"), Qt::LeftButton);
        QTRY_COMPARE(bottom()->geometry().bottom(), bottom()->parentWidget()->rect().bottom());
        QVERIFY(m_desk->choose("Inspector"));

        m_desk->restart();
        QVERIFY(m_desk->openSample());
        QVERIFY(!window().findChild<Inspector *>()->isVisible());
        QVERIFY(bottom()->height() < 48);
        m_desk->press(QKeySequence("Ctrl+3"));
        m_desk->press(QKeySequence("Ctrl+5"));
        QTRY_COMPARE(bottom()->height(), dragged);
        QTRY_COMPARE(window().findChild<Inspector *>()->width(), 320);
    }

    void selectionStaysInSightAndClearOfTheMinimap()
    {
        view().zoomToActualSize();
        QWidget *minimap = drive::control(view(), "Minimap");
        QVERIFY(minimap);
        for (const Name &name : project().nodeNames()) {
            view().centreOn({0, 0});
            m_desk->document().select(*project().node(name));
            const QRect card = view().rectOf(*project().node(name));
            QVERIFY2(view().viewport()->rect().contains(card) && !minimap->geometry().intersects(card),
                     qPrintable(name.text()));
        }
        m_desk->document().select(targets);
        qobject_cast<QSplitter *>(window().findChild<BottomPanel *>()->parentWidget())->setSizes({220, 400});
        QTRY_VERIFY(!minimap->isVisible());
        QVERIFY(view().viewport()->rect().contains(view().rectOf(targets)));
    }

    void longNoticesGetTheirRoom()
    {
        for (const char *name : {"Customers_shop", "Stores_shop"}) {
            Load load = *project().load(name);
            load.sourceId = {QString("a column that is not there ").repeated(5)};
            m_desk->document().apply("Break", putting(project(), {load}));
        }
        qobject_cast<QSplitter *>(window().findChild<BottomPanel *>()->parentWidget())->setSizes({1, 600});
        QVERIFY(m_desk->settle() && m_desk->choose("Run All") && m_desk->settle());
        VERIFY_SHOWS(*view().parentWidget(), "a column that is not there");
        for (const QLabel *label : view().parentWidget()->findChildren<QLabel *>()) {
            if (label->isVisible() && label->wordWrap())
                QTRY_VERIFY2(label->height() >= label->heightForWidth(label->width()),
                             qPrintable(label->text()));
        }
    }

    void sourceCardsCountTheRowsInForce()
    {
        QTRY_COMPARE(captionOf(customers), "Source · 60 rows");
        QVERIFY(drive::choose(window(), "Environment", "day2"));
        QTRY_COMPARE(captionOf(customers), "Source · 62 rows");
        QVERIFY(QFile::remove(project().folder + "/data/day2/customers.csv"));
        QVERIFY(m_desk->choose("Run All") && m_desk->settle());
        QTRY_COMPARE(captionOf(customers), "Source · 7 columns");
    }

    void searchNamesItsKeyUntilItIsUsed()
    {
        auto *field = drive::control<QLineEdit>(window(), "Search or run a command");
        QCOMPARE(drive::visibleText(*field), "Ctrl+K");
        QCOMPARE(field->placeholderText(), "Search or run a command");
        field->setText("run");
        QCOMPARE(drive::visibleText(*field), "");
        field->setFixedWidth(120);
        QCOMPARE(field->placeholderText(), "");
    }

    void tabShowsAFocusRingEverywhere()
    {
        QVERIFY(m_desk->choose("Run All") && m_desk->settle());
        m_desk->click(customerTable);
        QSet<QWidget *> met;
        QStringList unmarked;
        for (m_desk->press(Qt::Key_F6); !met.contains(QApplication::focusWidget());
             m_desk->press(Qt::Key_Tab)) {
            QWidget *focused = *met.insert(QApplication::focusWidget());
            const QImage with = focused->grab().toImage();
            focused->clearFocus();
            if (focused->grab().toImage() == with)
                unmarked.append(focused->metaObject()->className() + QString(u' ')
                                + focused->accessibleName());
            focused->setFocus(Qt::TabFocusReason);
        }
        QVERIFY(met.size() > 15);
        QCOMPARE(unmarked.join(", "), "");
    }

    void motionCanBeTurnedOff()
    {
        QProgressBar bar;
        bar.setRange(0, 0);
        const auto moves = [&bar] {
            const QImage first = bar.grab().toImage();
            return QTest::qWaitFor([&] { return bar.grab().toImage() != first; }, 400);
        };
        QVERIFY(moves());
        QVERIFY(m_desk->choose("Motion"));
        m_desk->restart();
        QVERIFY(!moves());
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
