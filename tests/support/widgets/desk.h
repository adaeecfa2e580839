#pragma once

#include "app/designer/mainwindow.h"
#include "app/designer/workspacepage.h"
#include "ui/diagram/diagramview.h"

#include <QTemporaryDir>

namespace starwright {

/// The designer's window as a new user finds it, in a throw-away home folder.
class Desk
{
public:
    explicit Desk(QSize size = {1280, 720});

    QString path(const QString &relative) const { return m_home.filePath(relative); }
    MainWindow &window() const { return *m_window; }
    Document &document() const { return m_window->workspace()->document(); }
    DiagramView &diagram() const { return *m_window->findChild<DiagramView *>(); }

    /// Quits and starts again.
    void restart();
    /// From Welcome.
    [[nodiscard]] bool openSample() const;
    /// Waits until the project's background work is done and shown.
    [[nodiscard]] bool settle() const;
    /// Presses keys wherever the focus is.
    void press(const QKeySequence &keys) const;
    /// Chooses the menu item with this text.
    [[nodiscard]] bool choose(const QString &text) const;
    /// Clicks a card or pill.
    void click(const ObjectRef &object) const;

private:
    QTemporaryDir m_home;
    QSize m_size;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace starwright
