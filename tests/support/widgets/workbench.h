#pragma once

#include "tests/support/widgets/driving.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"

#include <QTemporaryDir>
#include <QWidget>

class QAbstractItemView;
class QTabWidget;

namespace starwright {

class Inspector;

/// A copy of the sample shop, open in the run bar, the inspector and the bottom panels.
class Workbench
{
public:
    Workbench();
    ~Workbench();

    QString path(const QString &file) const { return m_folder.filePath(file); }
    template<class Change>
    void changeLoad(const Name &name, const Change &change)
    {
        Load load = *document.project().load(name);
        change(load);
        document.apply("Change", putting(document.project(), {load}));
    }
    /// Triggers one of the controller's actions, and waits until all background work is done.
    void perform(QAction *action);
    void settle();
    /// Brings a panel to the front.
    QWidget &showPanel(const char *className);

private:
    /// Workers may still be closing the warehouse when the test ends.
    struct Folder : QTemporaryDir
    {
        ~Folder();
    };

    Folder m_folder;

public:
    Document document;
    QWidget window;
    RunController controller;
    QWidget *bar;
    Inspector *inspector;

private:
    QTabWidget *m_panels;
};

/// The visible button with this text, or null.
QAbstractButton *visibleButton(const QWidget &parent, const QString &text);
/// The cells of a row of a view, separated by bars.
QString rowText(const QAbstractItemView &view, int row);
/// Takes a screenshot in the light theme and another in the dark one.
void screenshotBothThemes(QWidget &widget, const QString &name);

} // namespace starwright

/// Waits until a visible label inside `widget` contains `text`.
#define VERIFY_SHOWS(widget, text)                                                                           \
    QTRY_VERIFY2(drive::visibleText(widget).contains(text), qPrintable(drive::visibleText(widget)))
