#include "app/designer/mainwindow.h"

#include "app/designer/about.h"
#include "app/designer/preferences.h"
#include "app/designer/projectplaces.h"
#include "app/designer/workspacepage.h"
#include "model/tr.h"
#include "ui/theme/icons.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>

namespace starwright {

void MainWindow::makeMenus()
{
    makeFileMenu();

    auto *appearances = new QActionGroup(this);
    const auto add = [&](const QString &text, Appearance appearance) {
        QAction *action = m_view->addAction(text, this, [appearance] {
            theme::apply(appearance);
            Preferences().setAppearance(appearance);
        });
        action->setCheckable(true);
        action->setChecked(theme::appearance() == appearance);
        appearances->addAction(action);
    };
    add(Tr::tr("&Light"), Appearance::Light);
    add(Tr::tr("&Dark"), Appearance::Dark);
    add(Tr::tr("&System"), Appearance::System);
    m_view->addSeparator();
    QAction *motion = m_view->addAction(Tr::tr("&Motion"));
    motion->setCheckable(true);
    motion->setChecked(Preferences().value("motion", true).toBool());
    QApplication::setEffectEnabled(Qt::UI_General, motion->isChecked());
    connect(motion, &QAction::toggled, this, [](bool isOn) {
        QApplication::setEffectEnabled(Qt::UI_General, isOn);
        Preferences().setValue("motion", isOn);
    });

    m_help->addAction(Tr::tr("&About Starwright"), this, [this] { showAbout(this); });
}

void MainWindow::makeFileMenu()
{
    m_file->addAction(theme::icon("plus-lg"), Tr::tr("&New Project…"), QKeySequence::New, this,
                      &MainWindow::newProject);
    m_file->addAction(theme::icon("folder2-open"), Tr::tr("&Open…"), QKeySequence::Open, this,
                      &MainWindow::chooseProject);
    QMenu *recent = m_file->addMenu(Tr::tr("Open &Recent"));
    connect(m_file, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString &folder : Preferences().recentProjects())
            recent->addAction(shownPath(folder).replace('&', "&&"), this,
                              [this, folder] { openProject(folder); });
        recent->setEnabled(!recent->isEmpty());
    });
    m_file->addAction(theme::icon("shop"), Tr::tr("Open the Shop Sample"), this, &MainWindow::openSample);
    m_file->addSeparator();
    m_projectActions = {m_file->addAction(Tr::tr("&Save"), QKeySequence::Save, this, &MainWindow::save),
                        m_file->addAction(Tr::tr("&Close Project"), QKeySequence("Ctrl+W"), this, [this] {
                            if (mayLeaveProject())
                                showWelcome();
                        })};
    m_file->addSeparator();
    m_file->addAction(Tr::tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::showMenus()
{
    menuBar()->clear();
    const QList<QMenu *> middle = workspace() ? workspace()->menus() : QList{m_view};
    for (QMenu *menu : QList{m_file} + middle + QList{m_help})
        menuBar()->addMenu(menu);
    for (QAction *action : std::as_const(m_projectActions))
        action->setEnabled(workspace());
}

} // namespace starwright
