#include "ui/results/datapanel.h"

#include "model/graph.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/results/historypane.h"
#include "ui/results/rowpreview.h"
#include "ui/trace/traceoffer.h"

#include <QApplication>
#include <QBoxLayout>

namespace starwright {

DataPanel::DataPanel(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_preview(new RowPreview),
      m_history(new HistoryPane(m_preview->grid())), m_trace(new TraceOffer(*m_preview))
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_preview, 1);
    layout->addWidget(m_history);
    setFocusProxy(&m_preview->grid());
    // Not at once, or the second click of a double click would meet another row.
    connect(m_history, &HistoryPane::opened, this, [this] {
        QTimer::singleShot(QApplication::doubleClickInterval(), this,
                           [this] { emit heightWanted(theme::scaled(360)); });
    });
    connect(&document, &Document::selectionChanged, this, &DataPanel::refresh);
    connect(&document, &Document::changed, this, &DataPanel::refresh);
    connect(&document, &Document::warehouseChanged, this, &DataPanel::refresh);
}

void DataPanel::showEvent(QShowEvent *)
{
    refresh();
}

void DataPanel::hideEvent(QHideEvent *event)
{
    // Letting go of the rows closes their connection, and has changed files read afresh next time.
    if (!event->spontaneous()) {
        m_preview->clear();
        m_shown.reset();
    }
}

DataPanel::Subject DataPanel::subject() const
{
    const Project project = m_document.projectInForce();
    const ObjectRef &selection = m_document.selection();
    if (selection.kind == ObjectKind::Project)
        return {};
    const Load *load = selection.kind == ObjectKind::Load ? project.load(selection.name) : nullptr;
    Subject subject = {.node = load ? load->into : selection.name, .definitions = {project.settings}};
    for (const Name &name : readsOf(project, subject.node)) {
        const std::optional<ObjectRef> read = project.node(name);
        if (const std::optional<Object> object = read ? project.object(*read) : std::nullopt)
            subject.definitions.append(*object);
        if (project.tableBehind(name)) {
            const QList<RunReport> &runs = m_document.warehouse().runs;
            const auto finished = std::ranges::find_if(
                runs, [](const RunReport &run) { return run.status != Status::Running; });
            subject.finishedRun = finished == runs.end() ? 0 : finished->processId;
            subject.rowCounts = m_document.warehouse().rowCounts;
        }
    }
    return subject;
}

void DataPanel::refresh()
{
    if (!isVisible())
        return;
    const Subject wanted = subject();
    if (wanted == m_shown)
        return;
    const bool isSameNode = m_shown && m_shown->node == wanted.node;
    m_shown = wanted;
    if (wanted.node.isEmpty()) {
        m_preview->clear(Tr::tr("Select a Source, Transformation or Table to see its rows."));
        return;
    }
    if (!isSameNode)
        m_preview->clear();
    m_trace->setSubject(m_document.projectInForce(), wanted.node);
    m_history->setSubject(m_document.projectInForce(), wanted.node);
    m_preview->preview(m_document.projectInForce(), wanted.node, Extent::Sample,
                       isSameNode ? BackgroundJob::Start::AfterPause : BackgroundJob::Start::Now);
}

} // namespace starwright
