#include "wizards/source/filespage.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/controls.h"
#include "ui/forms/editgrid.h"
#include "ui/theme/notice.h"
#include "ui/theme/painting.h"
#include "wizards/source/planreader.h"
#include "wizards/wizards.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>

namespace starwright {

namespace {

class DropZone : public QWidget
{
protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme::color(Token::Edge), 1, Qt::DashLine));
        painter.setBrush(theme::color(Token::Window));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), radius::card, radius::card);
    }
};

QStringList droppedFiles(const QDropEvent &event)
{
    QStringList paths;
    for (const QUrl &url : event.mimeData()->urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

GridRow foundSourceRow(const PlannedSource &planned)
{
    const Source &source = planned.proposed.source;
    const Look look = lookOf(ObjectKind::Source);
    const QString file = source.file.isEmpty() ? QFileInfo(planned.path).fileName() : source.file;
    const QString columns = Tr::tr("%n column(s)", nullptr, int(source.columns.size()));
    const QString part = source.table + source.sheet;
    GridCell size = {.text = rowsText(planned.proposed.rowCount) + "  ·  " + columns, .isMuted = true};
    if (planned.failure)
        size = {.text = Tr::tr("Needs a look on the next page"), .problem = planned.failure->message};
    else if (planned.isUnread)
        size.text = planned.isTicked ? Tr::tr("Reading…") : QString();
    return {{.kind = GridCell::Kind::Tick, .isTicked = planned.isTicked, .placeholder = source.name.text()},
            {.kind = GridCell::Kind::Text,
             .text = source.name.text(),
             .iconName = look.iconName,
             .iconToken = look.token,
             .isMuted = !planned.isTicked},
            {.text = part.isEmpty() ? file : file + " › " + part, .isMuted = true},
            size};
}

} // namespace

FilesPage::FilesPage(Document &document, std::shared_ptr<SourcePlan> plan, PlanReader &reader)
    : m_document(document), m_plan(std::move(plan)), m_reader(reader), m_path(new QLineEdit),
      m_progress(new JobProgress(m_reading)), m_notice(new Notice),
      m_grid(new EditGrid({{}, Tr::tr("Source"), Tr::tr("Found in"), Tr::tr("Size")})),
      m_dropZone(makeDropZone()), m_list(makeList())
{
    setAcceptDrops(true);
    setFocusProxy(m_path);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(m_dropZone, 1);
    layout->addWidget(m_progress);
    layout->addWidget(m_notice);
    layout->addWidget(m_list, 100);

    connect(&reader, &PlanReader::read, this, &FilesPage::refresh);
    connect(m_grid, &EditGrid::cellEdited, this, &FilesPage::editCell);
    connect(m_notice, &Notice::triggered, this, [this] {
        m_queue.removeFirst();
        readNext();
    });
    refresh();
}

void FilesPage::addFiles(const QStringList &paths)
{
    // A file that failed has had its turn.
    if (m_failure && !paths.isEmpty())
        m_queue.removeFirst();
    for (const QString &given : paths) {
        const QString path = QFileInfo(given).absoluteFilePath();
        const bool isListed = std::ranges::count(m_plan->sources, path, &PlannedSource::path) > 0;
        if (!isListed && !m_queue.contains(path))
            m_queue.append(path);
    }
    if (!m_reading.isRunning() && !paths.isEmpty())
        readNext();
}

QString FilesPage::title() const
{
    return Tr::tr("Files");
}

QString FilesPage::purpose() const
{
    return Tr::tr("Each CSV file, sheet of a workbook and table of an SQLite file becomes a Source. The "
                  "files are only read.");
}

QString FilesPage::answer() const
{
    const QList<qsizetype> ticked = m_plan->tickedIndexes();
    if (ticked.size() == 1)
        return m_plan->sources[ticked.first()].proposed.source.name.text();
    return ticked.isEmpty() ? QString() : Tr::tr("%n Source(s)", nullptr, int(ticked.size()));
}

Problems FilesPage::problems() const
{
    return m_failure ? Problems{*m_failure} : m_plan->nameProblems(m_document.project()).values();
}

QString FilesPage::pending() const
{
    if (!m_queue.isEmpty())
        return Tr::tr("Reading %1…").arg(QFileInfo(m_queue.first()).fileName());
    if (m_plan->sources.isEmpty())
        return Tr::tr("Add a file to go on.");
    return m_plan->tickedIndexes().isEmpty() ? Tr::tr("Tick a Source to go on.") : QString();
}

void FilesPage::finishEditing()
{
    m_grid->finishEditing();
    addTypedPath();
}

void FilesPage::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFiles(*event).isEmpty())
        event->accept();
}

void FilesPage::dropEvent(QDropEvent *event)
{
    // As a move, the drop would tell the file manager to delete the files.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    addFiles(droppedFiles(*event));
}

QWidget *FilesPage::makeDropZone()
{
    m_path->setPlaceholderText(Tr::tr("or type a path, such as data/sales_*.csv"));
    m_path->setAccessibleName(Tr::tr("Path"));
    m_path->setAcceptDrops(false);
    m_path->setFixedWidth(theme::scaled(340));
    m_path->setMinimumHeight(theme::scaled(extent::button));
    QPushButton *choose = makeButton(Tr::tr("Choose Files…"), ButtonLook::Outlined, "folder2-open");
    connect(choose, &QPushButton::clicked, this, &FilesPage::browse);
    connect(m_path, &QLineEdit::returnPressed, this, &FilesPage::addTypedPath);

    auto *zone = new DropZone;
    auto *layout = new QVBoxLayout(zone);
    layout->setContentsMargins(space::l, space::l, space::l, space::l);
    layout->setSpacing(space::m);
    const auto addCentred = [layout](std::initializer_list<QWidget *> widgets) {
        auto *row = new QHBoxLayout;
        row->setSpacing(space::s);
        row->addStretch();
        for (QWidget *widget : widgets)
            row->addWidget(widget);
        row->addStretch();
        layout->addLayout(row);
    };
    layout->addStretch();
    addCentred({new IconLabel({Token::Accent, "file-earmark-arrow-down"}, 28),
                new Label(Tr::tr("Drop CSV, Excel or SQLite files here"), FontRole::Section)});
    addCentred({choose, m_path});
    QPushButton *database =
        makeButton(Tr::tr("Read from a Database Instead…"), ButtonLook::Link, "hdd-network");
    database->setAutoDefault(false);
    connect(database, &QPushButton::clicked, this, [this] {
        if (window()->close())
            tableSourceWizard(m_document, window()->parentWidget())->open();
    });
    addCentred({database});
    layout->addStretch();
    return zone;
}

QWidget *FilesPage::makeList()
{
    auto *heading = new QHBoxLayout;
    heading->setSpacing(space::l);
    heading->addWidget(makeFieldLabel(Tr::tr("Sources to add"), m_grid), 1);
    for (const bool isTicked : {true, false}) {
        QPushButton *link = makeButton(isTicked ? Tr::tr("Tick All") : Tr::tr("Tick None"), ButtonLook::Link);
        connect(link, &QPushButton::clicked, this, [this, isTicked] {
            for (PlannedSource &each : m_plan->sources)
                each.isTicked = isTicked;
            refresh();
        });
        heading->addWidget(link);
    }
    auto *list = new QWidget;
    auto *layout = new QVBoxLayout(list);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addLayout(heading);
    layout->addWidget(m_grid, 1);
    return list;
}

void FilesPage::browse()
{
    const QString folder = m_plan->sources.isEmpty() ? m_document.project().folder
                                                     : QFileInfo(m_plan->sources.last().path).path();
    auto *dialog = new QFileDialog(this, Tr::tr("Choose Files"), folder,
                                   Tr::tr("CSV, Excel and SQLite files (*.csv *.tsv *.txt *.xlsx *.xlsm "
                                          "*.sqlite *.sqlite3 *.db);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &FilesPage::addFiles);
    dialog->open();
}

void FilesPage::addTypedPath()
{
    const QString typed = m_path->text().trimmed();
    m_path->clear();
    if (!typed.isEmpty())
        addFiles({m_document.project().absolutePath(typed)});
}

void FilesPage::readNext()
{
    m_failure.reset();
    if (!m_queue.isEmpty()) {
        m_reading.start([project = m_plan->reservingNames(m_document.project()),
                         path = m_queue.first()](Job &job) { return draftSources(project, path, job); },
                        [this](const Result<Proposal> &proposal) { take(proposal); });
        m_progress->setActivity(pending());
    }
    refresh();
}

void FilesPage::take(const Result<Proposal> &proposal)
{
    if (m_reading.wasCancelled()) {
        m_queue.clear();
    } else if (proposal) {
        const QString path = m_queue.takeFirst();
        for (const ProposedSource &proposed : proposal->sources)
            m_plan->sources.append({.path = path,
                                    .connection = proposal->connection,
                                    .proposed = proposed,
                                    .foundSheet = proposed.source.sheet,
                                    .isUnread = true});
    } else {
        m_failure = proposal.problem();
        refresh();
        return;
    }
    readNext();
}

void FilesPage::editCell(int row, int column, const GridCell &cell)
{
    PlannedSource &planned = m_plan->sources[row];
    if (column == 0)
        planned.isTicked = cell.isTicked;
    else
        planned.proposed.source.name = cell.text.trimmed();
    refresh();
}

void FilesPage::refresh()
{
    QList<GridRow> rows;
    for (const PlannedSource &planned : std::as_const(m_plan->sources))
        rows.append(foundSourceRow(planned));
    const QMap<qsizetype, Problem> wrongNames = m_plan->nameProblems(m_document.project());
    for (const auto &[row, problem] : wrongNames.asKeyValueRange())
        rows[row][1].problem = problem.message;
    m_grid->setRows(rows);
    m_list->setVisible(!rows.isEmpty());

    if (m_failure) {
        m_notice->showProblem(*m_failure);
        m_notice->setAction(Tr::tr("Leave It Out"));
    } else {
        m_notice->clear();
    }
    m_reader.follow();
    emit changed();
}

} // namespace starwright
