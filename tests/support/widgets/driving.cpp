#include "tests/support/widgets/driving.h"

#include "ui/forms/controls.h"
#include "ui/forms/editgrid.h"
#include "ui/results/rowsview.h"
#include "wizards/frame/wizard.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

namespace starwright::drive {

namespace {

constexpr int patience = 60'000;

void replaceText(QWidget *field, const QString &text)
{
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Backspace);
    for (const QChar character : text) {
        if (character == u'\n')
            QTest::keyClick(field, Qt::Key_Return);
        else
            QTest::sendKeyEvent(QTest::Click, field, Qt::Key_unknown, QString(character), Qt::NoModifier);
    }
}

bool clickMenuItem(const QString &text)
{
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    for (QAction *action : menu ? menu->actions() : QList<QAction *>()) {
        if (action->text() == text) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            return true;
        }
    }
    return false;
}

/// Clicks a cell at this distance from its right edge.
bool clickInCell(const QWidget &window, const QString &row, int column, int fromRight)
{
    auto *grid = control<EditGrid>(window);
    for (int index = 0; grid && index < grid->rows().size(); ++index) {
        if (std::ranges::count(grid->rows()[index], row, &GridCell::text) == 0)
            continue;
        const QModelIndex cell = grid->model()->index(index, column);
        grid->scrollTo(cell);
        const QRect rect = grid->visualRect(cell);
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {},
                          {rect.right() - fromRight, rect.center().y()});
        return true;
    }
    return false;
}

} // namespace

QString visibleText(const QWidget &window)
{
    QStringList texts;
    for (const QLabel *label : window.findChildren<QLabel *>()) {
        if (label->isVisible())
            texts.append(label->text());
    }
    return texts.join(u'\n');
}

bool click(const QWidget &window, const QString &buttonText)
{
    QApplication::processEvents();
    for (QAbstractButton *button : window.findChildren<QAbstractButton *>()) {
        if (button->isVisible() && button->isEnabled() && button->text() == buttonText) {
            QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
            return true;
        }
    }
    return false;
}

bool type(const QWidget &window, const QString &label, const QString &text)
{
    QWidget *field = control(window, label);
    if (!field || !field->isEnabled())
        return false;
    replaceText(field, text);
    if (QWidget *suggestions = QApplication::activePopupWidget())
        suggestions->hide();
    return true;
}

bool choose(const QWidget &window, const QString &label, const QString &option)
{
    auto *box = control<QComboBox>(window, label);
    const int index = box && box->isEnabled() ? box->findText(option) : -1;
    if (index < 0)
        return false;
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(index, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    return true;
}

bool toggleColumns(const QWidget &window, const QString &label, const QStringList &columns)
{
    auto *picker = control<ColumnPicker>(window, label);
    if (!picker)
        return false;
    QTest::mouseClick(picker, Qt::LeftButton);
    if (!std::ranges::all_of(columns, clickMenuItem))
        return false;
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
    return true;
}

bool clickCell(const QWidget &window, const QString &row, int column)
{
    return clickInCell(window, row, column, 30);
}

bool typeInCell(const QWidget &window, const QString &row, int column, const QString &text)
{
    auto *editor = clickCell(window, row, column) ? control<QLineEdit>(*control<EditGrid>(window)) : nullptr;
    if (!editor)
        return false;
    replaceText(editor, text + u'\n');
    QApplication::processEvents();
    return true;
}

bool chooseInCell(const QWidget &window, const QString &row, int column, const QString &option)
{
    return clickInCell(window, row, column, 10) && clickMenuItem(option);
}

Wizard &open(QDialog *wizard)
{
    wizard->resize(1200, 680);
    wizard->open();
    wizard->activateWindow();
    if (!QTest::qWaitForWindowActive(wizard))
        qWarning("The wizard did not get the focus.");
    return *static_cast<Wizard *>(wizard);
}

bool settle(const QWidget &window)
{
    const auto isQuiet = [&window] {
        QApplication::processEvents();
        window.window()->grab();
        return std::ranges::none_of(window.findChildren<RowsView *>(),
                                    [](const RowsView *view) { return view->isVisible() && view->isBusy(); })
               && std::ranges::none_of(window.findChildren<BackgroundJob *>(), &BackgroundJob::isRunning);
    };
    return QTest::qWaitFor(isQuiet, patience);
}

bool next(Wizard &wizard)
{
    if (!settle(wizard) || !wizard.nextButton().isEnabled()) {
        qWarning() << "The page" << wizard.page().title() << "says:" << wizard.status();
        return false;
    }
    QTest::mouseClick(&wizard.nextButton(), Qt::LeftButton);
    return true;
}

bool goTo(Wizard &wizard, const QString &title)
{
    while (wizard.page().title() != title) {
        if (!next(wizard) || !wizard.isVisible())
            return false;
    }
    return settle(wizard);
}

bool finish(Wizard &wizard)
{
    while (wizard.isVisible()) {
        if (!next(wizard))
            return false;
    }
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return true;
}

} // namespace starwright::drive
