#include "app/designer/newprojectdialog.h"
#include "model/tr.h"
#include "tests/support/shareddata.h"
#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/driving.h"
#include "tests/support/widgets/screenshot.h"
#include "ui/explore/exploredialog.h"
#include "wizards/frame/wizard.h"

#include <QApplication>
#include <QFileDialog>
#include <QListView>
#include <QTest>

using namespace starwright;

namespace {

/// Counts the presses of a mouse button anywhere in the program.
class ClickCounter : public QObject
{
public:
    ClickCounter() { qApp->installEventFilter(this); }

    int clicks = 0;
    int keys = 0;

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        clicks += int(event->type() == QEvent::MouseButtonPress);
        keys += int(event->type() == QEvent::KeyPress);
        return false;
    }
};

template<class Dialog>
Dialog *awaited(const QWidget &window)
{
    const bool isShown = QTest::qWaitFor([&] { return drive::control<Dialog>(window) != nullptr; }, 60'000);
    return isShown ? drive::control<Dialog>(window) : nullptr;
}

} // namespace

class FirstStarTest : public QObject
{
    Q_OBJECT

private slots:
    void northwindIsChartedInFifteenClicks();
};

void FirstStarTest::northwindIsChartedInFifteenClicks()
{
    const QFileInfo file(sharedData("northwind/northwind.sqlite"));
    if (!file.exists())
        QSKIP("The data set northwind is absent.");
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    installTranslations();
    const Desk desk;
    const ClickCounter counter;

    QVERIFY(drive::click(desk.window(), "New project"));
    auto *creating = awaited<NewProjectDialog>(desk.window());
    QVERIFY(creating && drive::click(*creating, "Create") && desk.settle());
    QVERIFY(drive::click(desk.diagram(), "Add Source"));
    auto *sources = awaited<Wizard>(desk.window());
    QVERIFY(sources && drive::click(*sources, "Choose Files…"));

    // The way to the file's folder depends on the computer, and is not counted.
    auto *files = awaited<QFileDialog>(*sources);
    QVERIFY(files);
    files->setViewMode(QFileDialog::List);
    files->setDirectory(file.absolutePath());
    auto *list = files->findChild<QListView *>("listView");
    const auto entry = [&] {
        const QModelIndex first = list->model()->index(0, 0, list->rootIndex());
        return list->model()->match(first, Qt::DisplayRole, file.fileName()).value(0);
    };
    QTRY_VERIFY(entry().isValid() && !list->visualRect(entry()).isEmpty());
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(entry()).center());
    QVERIFY(drive::click(*files, "&Open") || drive::click(*files, "Open"));
    QVERIFY(drive::finish(*sources) && desk.settle());

    screenshot(desk.window(), "star-offer");
    QVERIFY(drive::click(desk.window(), "Build a Star…"));
    auto *star = awaited<Wizard>(desk.window());
    QVERIFY(star && drive::finish(*star));
    auto *explore = awaited<ExploreDialog>(desk.window());
    QVERIFY(explore);
    QTRY_VERIFY_WITH_TIMEOUT(!explore->totals().charted.isEmpty(), 60'000);
    screenshot(*explore, "star-chart");

    const FactTotals &totals = explore->totals();
    QCOMPARE(totals.total.value.value_or(QString()).toDouble(), 1'265'793.0395);
    QCOMPARE(totals.charted.size(), 8);
    QCOMPARE(totals.charted.first().label, "Beverages");
    QCOMPARE(totals.charted.first().value.value_or(QString()).toDouble(), 267'868.18);
    QVERIFY2(counter.clicks <= 15, qPrintable(QString::number(counter.clicks)));
    QCOMPARE(counter.keys, 0);
    qInfo("%d clicks", counter.clicks);
    QVERIFY(desk.settle());
}

QTEST_MAIN(FirstStarTest)
#include "firststar_test.moc"
