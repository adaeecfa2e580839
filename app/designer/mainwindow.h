#pragma once

#include <QMainWindow>

class QVBoxLayout;

namespace starwright {

class Notice;
class WorkspacePage;

/// Welcome, or one open project. It opens, saves and closes projects, and asks before anything is lost.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// If it cannot be opened, the window says why and keeps what it was showing.
    void openProject(const QString &path);
    void openSample();
    /// Null while Welcome is showing.
    WorkspacePage *workspace() const;

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void makeMenus();
    void makeFileMenu();
    void showMenus();
    void showWelcome();
    void showProject(const QString &path);
    void clearPage();
    void setPage(QWidget *page);
    void showTitle();

    void newProject();
    void chooseProject();
    bool save();
    /// Asks about a run that is under way and about unsaved changes.
    bool mayLeaveProject();

    Notice *m_notice;
    QVBoxLayout *m_layout;
    QWidget *m_page = nullptr;
    QMenu *m_file;
    /// Light, Dark and System.
    QMenu *m_view;
    QMenu *m_help;
    /// Those that need an open project.
    QList<QAction *> m_projectActions;
};

} // namespace starwright
