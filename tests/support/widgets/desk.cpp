#include "tests/support/widgets/desk.h"

#include "tests/support/widgets/driving.h"

#include <QApplication>
#include <QMenuBar>
#include <QSettings>
#include <QTest>

namespace starwright {

namespace {

QAction *menuItemNamed(const QWidget &menu, const QString &text)
{
    for (QAction *action : menu.actions()) {
        QAction *found = action->menu() ? menuItemNamed(*action->menu(), text) : action;
        if (found && found->text().remove('&') == text)
            return found;
    }
    return nullptr;
}

} // namespace

Desk::Desk(QSize size) : m_size(size)
{
    qputenv("HOME", m_home.path().toUtf8());
    qputenv("XDG_CONFIG_HOME", path(".config").toUtf8());
    qputenv("XDG_DATA_HOME", path(".local/share").toUtf8());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path(".config"));
    theme::apply(Appearance::Light);
    restart();
}

void Desk::restart()
{
    m_window.reset();
    m_window = std::make_unique<MainWindow>();
    m_window->setWindowState(Qt::WindowNoState);
    m_window->resize(m_size);
    m_window->show();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

bool Desk::openSample() const
{
    return drive::click(window(), "Open the shop sample") && settle();
}

bool Desk::settle() const
{
    const bool isIdle = QTest::qWaitFor(
        [this] {
            WorkspacePage *workspace = m_window->workspace();
            return workspace && !workspace->controller().isBusy() && !workspace->document().isBusy();
        },
        60'000);
    QTest::qWait(20);
    return isIdle;
}

void Desk::press(const QKeySequence &keys) const
{
    // Without a window manager, nothing gives the focus back after a dialog.
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    QTest::keySequence(m_window->windowHandle(), keys);
}

bool Desk::choose(const QString &text) const
{
    QAction *item = menuItemNamed(*m_window->menuBar(), text);
    if (!item || !item->isEnabled())
        return false;
    item->trigger();
    return true;
}

void Desk::click(const ObjectRef &object) const
{
    QVERIFY2(diagram().viewport()->rect().contains(diagram().rectOf(object).center()),
             qPrintable(object.name.text()));
    diagram().setFocus();
    QTest::mouseClick(diagram().viewport(), Qt::LeftButton, {}, diagram().rectOf(object).center());
}

} // namespace starwright
