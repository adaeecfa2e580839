#include "ui/results/rowsview.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/problems/noticelist.h"
#include "ui/results/rowmodel.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace starwright {
namespace {

QString rowSetCaption(const RowSet &rows)
{
    QStringList parts = {rowsText(rows.count())};
    if (rows.isSampled())
        parts << Tr::tr("Sampled: only the first rows of each Source were read.");
    if (rows.count() > RowModel::maxRows)
        parts << Tr::tr("The first %1 are shown.").arg(countText(RowModel::maxRows));
    return parts.join("  ·  ");
}

} // namespace

RowsView::RowsView(QWidget *parent)
    : QWidget(parent), m_notice(new NoticeList), m_grid(new RowGrid), m_empty(new EmptyState),
      m_pages(new QStackedWidget), m_footer(new Panel(Token::Surface, Qt::TopEdge)),
      m_count(new Label({}, FontRole::Label, Token::Muted))
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_grid);
    m_count->setElided(true);
    auto *footerLayout = new QHBoxLayout(m_footer);
    footerLayout->setContentsMargins(space::m, 1, space::m, 0);
    footerLayout->addWidget(m_count, 1);
    m_footer->setMinimumHeight(theme::scaled(26));

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new JobProgress(m_opening));
    layout->addWidget(m_notice);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_footer);

    connect(m_grid, &RowGrid::failed, m_notice, &NoticeList::showProblem);
    connect(m_grid, &RowGrid::copyRefused, this, [this](const QString &reason) {
        m_notice->setDismissible(true);
        m_notice->setMessages({{Tone::Warning, reason}});
    });
    connect(m_empty, &EmptyState::triggered, this, [this] {
        if (m_cancelled)
            open(Request(*m_cancelled));
        else
            emit emptyActionTriggered();
    });
    clear();
}

void RowsView::open(const Request &request, BackgroundJob::Start when)
{
    m_cancelled.reset();
    if (m_pages->currentWidget() == m_empty)
        showEmptyState({}, {});
    else
        m_count->setText(Tr::tr("Updating…"));
    m_opening.start(
        request.open,
        [this, request](const Result<SharedRows> &rows) {
            m_notice->clear();
            if (rows) {
                present(request, *rows);
            } else if (m_opening.wasCancelled()) {
                m_cancelled = request;
                showEmptyState("slash-circle", Tr::tr("Reading was cancelled."), Tr::tr("Read Again"));
                emit cancelled();
            } else {
                showProblem(rows.problem());
            }
        },
        when);
}

void RowsView::clear(const QString &sentence)
{
    m_opening.discard();
    m_cancelled.reset();
    m_notice->clear();
    showEmptyState(sentence.isEmpty() ? QString() : "table", sentence);
}

void RowsView::addToFooter(QWidget *widget)
{
    m_footer->layout()->addWidget(widget);
}

void RowsView::present(const Request &request, const SharedRows &rows)
{
    m_isSampled = rows->isSampled();
    if (rows->count() == 0) {
        showEmptyState("table", request.emptySentence, request.emptyAction);
    } else {
        m_pages->setCurrentWidget(m_grid);
        m_grid->setRows(rows, request.content, request.keys);
    }
    m_count->setText(rowSetCaption(*rows));
    m_footer->setVisible(rows->count() > 0 || m_isSampled);
    emit opened(rows->columns(), rows->count());
}

void RowsView::showProblem(const Problem &problem)
{
    showEmptyState({}, {});
    m_notice->setDismissible(false);
    m_notice->showProblem(problem);
    emit failed(problem);
}

void RowsView::showEmptyState(const QString &iconName, const QString &sentence, const QString &action)
{
    m_grid->setRows({});
    m_empty->setContent(iconName, sentence, action);
    m_pages->setCurrentWidget(m_empty);
    m_footer->hide();
}

} // namespace starwright
