#include "app/designer/mainwindow.h"

#include "app/designer/newprojectdialog.h"
#include "app/designer/objectactions.h"
#include "app/designer/preferences.h"
#include "app/designer/projectplaces.h"
#include "app/designer/welcome.h"
#include "app/designer/workspacepage.h"
#include "model/tr.h"
#include "ui/connections/consent.h"
#include "ui/problems/lossquestion.h"
#include "ui/theme/notice.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QVBoxLayout>

namespace starwright {

namespace {

QMessageBox::ButtonRole askBeforeLoss(QWidget *parent, const QString &question,
                                      const QList<LossAnswer> &answers)
{
    const std::unique_ptr<QMessageBox> box(makeLossQuestion(parent, question, answers));
    box->exec();
    return box->clickedButton() ? box->buttonRole(box->clickedButton()) : QMessageBox::RejectRole;
}

QStringList localPathsOf(const QMimeData &dropped)
{
    QStringList paths;
    for (const QUrl &url : dropped.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

bool isOneProject(const QStringList &paths)
{
    return paths.size() == 1 && ProjectFolder::existsAt(paths.first());
}

} // namespace

MainWindow::MainWindow()
    : m_notice(new Notice), m_layout(new QVBoxLayout), m_file(new QMenu(Tr::tr("&File"), this)),
      m_view(new QMenu(Tr::tr("&View"), this)), m_help(new QMenu(Tr::tr("&Help"), this))
{
    setAcceptDrops(true);
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(m_layout);
    m_layout->setContentsMargins({});
    m_layout->setSpacing(space::xs);
    m_layout->addWidget(m_notice);
    m_notice->setDismissible(true);
    makeMenus();
    showWelcome();
    if (restoreGeometry(Preferences().value("window").toByteArray()))
        return;
    const QSize roomy(theme::scaled(1600), theme::scaled(1000));
    resize(roomy.boundedTo(screen()->availableSize() * 0.9));
    if (size() != roomy)
        setWindowState(Qt::WindowMaximized);
}

MainWindow::~MainWindow()
{
    delete m_page;
}

void MainWindow::openProject(const QString &path)
{
    if (mayLeaveProject())
        showProject(path);
}

void MainWindow::openSample()
{
    if (!mayLeaveProject())
        return;
    const Result<QString> folder = copyShopSample();
    if (!folder) {
        m_notice->showProblem(folder.problem());
        return;
    }
    Preferences().setGuidedProject(*folder);
    showProject(*folder);
}

WorkspacePage *MainWindow::workspace() const
{
    return qobject_cast<WorkspacePage *>(m_page);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(mayLeaveProject());
    if (event->isAccepted())
        Preferences().setValue("window", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    const QStringList paths = localPathsOf(*event->mimeData());
    // Never a move, which would have the file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(isOneProject(paths) || (workspace() && !paths.isEmpty()));
}

void MainWindow::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that the program that the files came from does not wait for an answer.
    QTimer::singleShot(0, this, [this, paths = localPathsOf(*event->mimeData())] {
        if (isOneProject(paths))
            openProject(paths.first());
        else if (workspace())
            workspace()->objectActions().addSources(paths);
    });
}

void MainWindow::showWelcome()
{
    clearPage();
    auto *welcome = new Welcome(Preferences().recentProjects());
    // Queued, because each of these deletes the button that was pressed.
    connect(welcome, &Welcome::sampleRequested, this, &MainWindow::openSample, Qt::QueuedConnection);
    connect(welcome, &Welcome::newProjectRequested, this, &MainWindow::newProject, Qt::QueuedConnection);
    connect(welcome, &Welcome::openRequested, this, &MainWindow::chooseProject, Qt::QueuedConnection);
    connect(welcome, &Welcome::recentRequested, this, &MainWindow::openProject, Qt::QueuedConnection);
    setPage(welcome);
}

void MainWindow::showProject(const QString &path)
{
    Result<ProjectFolder> folder = ProjectFolder::open(path);
    if (!folder) {
        m_notice->showProblem(folder.problem());
        return;
    }
    Preferences().addRecentProject(folder->project().folder);
    clearPage();
    guardConnectionsOf(folder->project().folder);
    auto *opened = new WorkspacePage(std::move(*folder));
    opened->viewMenu()->addActions(m_view->actions());
    // Through a child, which goes before the document does.
    QObject *context = &opened->objectActions();
    connect(&opened->document(), &Document::changed, context, [this] { showTitle(); });
    connect(&opened->document().undoStack(), &QUndoStack::cleanChanged, context, [this] { showTitle(); });
    setPage(opened);
}

/// Comes before the next page is made, which starts from the panel sizes that this one leaves behind.
void MainWindow::clearPage()
{
    m_notice->clear();
    delete std::exchange(m_page, nullptr);
}

void MainWindow::setPage(QWidget *page)
{
    m_page = page;
    m_layout->addWidget(page, 1);
    page->setFocus();
    showMenus();
    showTitle();
}

void MainWindow::showTitle()
{
    if (!workspace()) {
        setWindowModified(false);
        setWindowTitle("Starwright");
        return;
    }
    const Document &document = workspace()->document();
    QString name = document.project().settings.name;
    setWindowTitle(Tr::tr("%1[*] – Starwright").arg(name.replace("[*]", "[*][*]")));
    setWindowModified(document.isModified());
}

void MainWindow::newProject()
{
    auto *dialog = new NewProjectDialog(this);
    connect(dialog, &NewProjectDialog::created, this, &MainWindow::openProject, Qt::QueuedConnection);
    dialog->open();
}

void MainWindow::chooseProject()
{
    const QStringList recent = Preferences().recentProjects();
    const QString start = recent.isEmpty() ? QDir::homePath() : QFileInfo(recent.first()).path();
    const QString folder = QFileDialog::getExistingDirectory(this, Tr::tr("Open a Project's Folder"), start);
    if (!folder.isEmpty())
        openProject(folder);
}

bool MainWindow::save()
{
    const Result<> saved = workspace()->document().save();
    if (saved)
        m_notice->clear();
    else
        m_notice->showProblem(saved.problem());
    return bool(saved);
}

bool MainWindow::mayLeaveProject()
{
    if (!workspace())
        return true;
    if (workspace()->controller().isWriting()) {
        const QString question =
            Tr::tr("A run is under way, and closing cancels it. Loads that have finished are kept.");
        if (askBeforeLoss(this, question,
                          {{Tr::tr("Keep Running"), QMessageBox::RejectRole},
                           {Tr::tr("Cancel Run and Close"), QMessageBox::DestructiveRole}})
            == QMessageBox::RejectRole)
            return false;
    }
    Document &document = workspace()->document();
    document.finishEditing();
    if (!document.isModified())
        return true;
    const QMessageBox::ButtonRole answer = askBeforeLoss(
        this, Tr::tr("%1 has changes that are not saved.").arg(document.project().settings.name),
        {{Tr::tr("Save"), QMessageBox::AcceptRole},
         {Tr::tr("Discard Changes"), QMessageBox::DestructiveRole},
         {Tr::tr("Cancel"), QMessageBox::RejectRole}});
    return answer == QMessageBox::DestructiveRole || (answer == QMessageBox::AcceptRole && save());
}

} // namespace starwright
