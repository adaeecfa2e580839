#include "ui/results/rowsview.h"

#include "model/tr.h"
#include "ui/connections/consent.h"
#include "ui/document/jobprogress.h"
#include "ui/problems/noticelist.h"
#include "ui/results/rowsfooter.h"
#include "ui/results/rowtransfer.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace starwright {

RowsView::RowsView(QWidget *parent)
    : QWidget(parent), m_notice(new NoticeList), m_transfer(new RowTransfer), m_grid(new RowGrid),
      m_empty(new EmptyState), m_pages(new QStackedWidget), m_footer(new RowsFooter)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_grid);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new JobProgress(m_opening));
    layout->addWidget(m_notice);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_transfer);
    layout->addWidget(m_footer);

    connect(m_grid, &RowGrid::failed, m_notice, &NoticeList::showProblem);
    connect(m_footer, &RowsFooter::readAllRequested, this, [this] {
        m_request.open = m_request.openWhole;
        open(m_request);
    });
    connect(m_empty, &EmptyState::triggered, this, [this] {
        if (m_isStale)
            open(m_request);
        else if (m_choice.leavesRowsOut())
            choose({.sortColumn = m_choice.sortColumn, .order = m_choice.order});
        else
            emit emptyActionTriggered();
    });
    connectControls();
    clear();
}

void RowsView::open(const Request &request, BackgroundJob::Start when)
{
    m_request = request;
    m_isStale = true;
    if (m_pages->currentWidget() == m_empty)
        m_empty->setContent({}, {});
    start(request.open, when);
}

void RowsView::clear(const QString &sentence)
{
    m_opening.discard();
    m_isStale = false;
    m_notice->clear();
    showEmptyState(sentence.isEmpty() ? QString() : "table", sentence);
}

void RowsView::hideSearch()
{
    m_footer->hideSearch();
}

bool RowsView::isBusy() const
{
    return m_opening.isRunning() || m_counting.isRunning() || m_grid->isFetching() || m_transfer->isBusy();
}

Result<RowsView::Shown> RowsView::openedWith(const Opener &open, const Opener &openWhole, RowChoice choice,
                                             const Columns &chosenAmong, Job &job)
{
    Result<SharedRows> all = open(job);
    // The largest of a sample, or no match in one, would mislead.
    if (all && (*all)->isSampled() && !choice.isEmpty() && openWhole)
        all = openWhole(job);
    if (!all)
        return all.problem();
    if (namesOf((*all)->columns()) != namesOf(chosenAmong))
        choice = {};
    const Result<SharedRows> chosen = choice.isEmpty() ? all : (*all)->chosen(choice, job);
    if (!chosen)
        return chosen.problem();
    return Shown{releasedInBackground(*all), releasedInBackground(*chosen), choice};
}

void RowsView::start(const Opener &opener, BackgroundJob::Start when)
{
    // Counting would keep the connection from the new work.
    m_counting.discard();
    m_footer->showUpdating();
    m_opening.start([opener, openWhole = m_request.openWhole, choice = m_choice,
                     columns = m_shown.all ? m_shown.all->columns() : Columns()](
                        Job &job) { return openedWith(opener, openWhole, choice, columns, job); },
                    [this](const Result<Shown> &shown) {
                        m_notice->clear();
                        if (shown) {
                            present(*shown);
                        } else if (!m_isStale) {
                            // Only a new sort or filter came to nothing, so the former rows stay.
                            m_choice = m_shown.choice;
                            m_footer->showRows(*m_shown.chosen, m_choice);
                            countTheRest();
                            m_notice->setDismissible(true);
                            if (!m_opening.wasCancelled())
                                m_notice->showProblem(shown.problem());
                        } else if (m_opening.wasCancelled()) {
                            showEmptyState("slash-circle", Tr::tr("Reading was cancelled."),
                                           Tr::tr("Read Again"));
                            emit cancelled();
                        } else {
                            showProblem(shown.problem());
                        }
                    },
                    when);
}

void RowsView::choose(const RowChoice &choice, BackgroundJob::Start when)
{
    if (std::exchange(m_choice, choice) == choice || !m_shown.all)
        return;
    start(
        m_isStale ? m_request.open : [all = m_shown.all](Job &) -> Result<SharedRows> { return all; }, when);
}

void RowsView::present(const Shown &shown)
{
    m_shown = shown;
    m_choice = shown.choice;
    const RowSet &rows = *shown.chosen;
    if (rows.count() > 0) {
        m_pages->setCurrentWidget(m_grid);
        m_grid->setRows(shown.chosen, m_request.content, m_request.keys);
    } else {
        m_grid->setRows({});
        if (m_choice.leavesRowsOut())
            m_empty->setContent("funnel", Tr::tr("No row matches the filter."), Tr::tr("Clear"));
        else
            m_empty->setContent("table", m_request.emptySentence, m_request.emptyAction);
        m_pages->setCurrentWidget(m_empty);
    }
    m_grid->rowModel().setChoice(m_choice);
    m_footer->showRows(rows, m_choice);
    m_footer->setVisible(rows.count() > 0 || rows.isSampled() || m_choice.leavesRowsOut());
    countTheRest();
    if (std::exchange(m_isStale, false))
        emit opened(shown.all->columns(), shown.all->count());
}

void RowsView::countTheRest()
{
    const RowSet &shown = *m_shown.chosen;
    if (shown.isCounted()
        && m_grid->rowModel().rowCount() == std::min<qint64>(shown.count(), RowModel::maxRows))
        return;
    m_counting.start([rows = m_shown.chosen](Job &job) { return rows->countAll(job); },
                     [this](const Result<> &counted) {
                         if (!counted) {
                             m_notice->showProblem(counted.problem());
                             return;
                         }
                         m_grid->rowModel().takeCount();
                         m_footer->showRows(*m_shown.chosen, m_choice);
                     });
}

void RowsView::showProblem(const Problem &problem)
{
    showEmptyState({}, {});
    m_notice->setDismissible(false);
    m_notice->showProblem(problem);
    whenConnectionAllowed(this, [this] {
        if (m_isStale && !m_opening.isRunning())
            open(m_request);
    });
    emit failed(problem);
}

void RowsView::showEmptyState(const QString &iconName, const QString &sentence, const QString &action)
{
    m_counting.discard();
    m_shown = {};
    m_choice = {};
    m_grid->setRows({});
    m_empty->setContent(iconName, sentence, action);
    m_pages->setCurrentWidget(m_empty);
    m_footer->hide();
}

RowsView::Opener RowsView::everyRow() const
{
    if (m_shown.chosen->isSampled() && m_request.openWhole)
        return m_request.openWhole;
    return [rows = m_shown.chosen](Job &) -> Result<SharedRows> { return rows; };
}

} // namespace starwright
