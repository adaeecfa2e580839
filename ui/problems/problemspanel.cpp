#include "ui/problems/problemspanel.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/theme/widgets.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QStackedLayout>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace starwright {
namespace {

QString wholeText(const Problem &problem)
{
    return problem.details.isEmpty() ? problem.message : problem.message + "\n\n" + problem.details;
}

/// Makes a row as high as its wrapped message, which Qt's tree would measure as one line.
class ProblemDelegate : public QStyledItemDelegate
{
public:
    explicit ProblemDelegate(QTreeView *view) : QStyledItemDelegate(view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const int width = m_view->columnWidth(0) - theme::scaled(extent::icon) - space::xxl;
        const QRect text =
            option.fontMetrics.boundingRect({0, 0, width, 0}, Qt::TextWordWrap, index.data().toString());
        return {width, std::max(text.height() + space::m, theme::scaled(extent::treeRow))};
    }

private:
    QTreeView *m_view;
};

} // namespace

ProblemsPanel::ProblemsPanel(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_pages(new QStackedLayout(this)), m_list(new QTreeWidget)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_list->setAccessibleName(Tr::tr("Problems"));
    m_list->setHeaderLabels({Tr::tr("Problem"), Tr::tr("Object"), Tr::tr("Where")});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setRootIsDecorated(false);
    m_list->setWordWrap(true);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setItemDelegateForColumn(0, new ProblemDelegate(m_list));
    m_list->setAllColumnsShowFocus(true);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addAction(Tr::tr("Copy"), QKeySequence::Copy, this, &ProblemsPanel::copyCurrent)
        ->setShortcutContext(Qt::WidgetShortcut);
    m_pages->addWidget(new EmptyState("check2-circle", Tr::tr("The project has no problems.")));
    m_pages->addWidget(m_list);
    setFocusProxy(m_list);

    connect(m_list, &QTreeWidget::activated, this,
            [this](const QModelIndex &index) { m_document.showProblem(m_problems.value(index.row())); });
    connect(m_list->header(), &QHeaderView::sectionResized, m_list, &QTreeView::doItemsLayout,
            Qt::QueuedConnection);
    connect(&document, &Document::analysisChanged, this, &ProblemsPanel::refresh);
    refresh();
}

void ProblemsPanel::showNextProblem()
{
    if (m_problems.isEmpty())
        return;
    const int next = (currentRow() + 1) % int(m_problems.size());
    m_list->setCurrentItem(m_list->topLevelItem(next));
    m_document.showProblem(m_problems.value(next));
}

void ProblemsPanel::refresh()
{
    Problems problems = m_document.analysis().problems;
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    if (problems == m_problems)
        return;
    const Problem current = m_problems.value(currentRow());
    m_problems = problems;

    m_list->clear();
    const Project &project = m_document.project();
    for (const Problem &problem : std::as_const(m_problems)) {
        const Name &name = problem.object.name;
        QStringList place = {problem.file, problem.field};
        place.removeAll(QString());
        auto *item = new QTreeWidgetItem(m_list, {problem.message.simplified(),
                                                  name.isEmpty() ? project.settings.name : name.text(),
                                                  place.join(": ")});
        item->setIcon(0, lookOf(problem.severity).icon());
        item->setIcon(1, lookOf(project, problem.object).icon());
        item->setToolTip(0, plainToolTip(wholeText(problem)));
        item->setToolTip(2, plainToolTip(item->text(2)));
        item->setData(0, Qt::AccessibleTextRole,
                      Tr::tr("%1, %2").arg(lookOf(problem.severity).label, problem.message));
        if (problem == current)
            m_list->setCurrentItem(item);
    }
    for (const int column : {1, 2}) {
        m_list->resizeColumnToContents(column);
        m_list->setColumnWidth(column, std::min(m_list->columnWidth(column) + space::s, theme::scaled(200)));
    }
    m_pages->setCurrentIndex(m_problems.isEmpty() ? 0 : 1);
}

void ProblemsPanel::copyCurrent()
{
    if (currentRow() >= 0)
        QGuiApplication::clipboard()->setText(wholeText(m_problems[currentRow()]));
}

int ProblemsPanel::currentRow() const
{
    return m_list->currentIndex().row();
}

} // namespace starwright
