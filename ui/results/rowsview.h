#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/results/rowgrid.h"

#include <QWidget>

class QMenu;
class QStackedWidget;

namespace starwright {

class EmptyState;
class NoticeList;
class RowsFooter;
class RowTransfer;

/// A grid that opens its rows in the background, and says so when it is waiting, has failed, is empty or
/// shows a sample. It has the database sort, filter and search them. The latest request wins.
class RowsView : public QWidget
{
    Q_OBJECT

public:
    /// It runs on a worker.
    using Opener = std::function<Result<SharedRows>(Job &)>;

    struct Request
    {
        Opener open;
        RowGrid::Content content = RowGrid::Content::Rows;
        Names keys;
        /// What stands in place of no rows.
        QString emptySentence;
        QString emptyAction;
        /// What an exported file is named after; else the window's title.
        QString title;
        /// Gives all rows, where `open` may give a sample.
        Opener openWhole;
    };

    explicit RowsView(QWidget *parent = nullptr);

    /// The rows that are showing stay until the new ones are there. Sort and filters stay if the columns do.
    void open(const Request &request, BackgroundJob::Start when = BackgroundJob::Start::Now);
    /// Stops, and shows a sentence in place of rows.
    void clear(const QString &sentence = {});
    /// For a host that has a search field of its own.
    void hideSearch();
    bool isBusy() const;
    RowGrid &grid() { return *m_grid; }

signals:
    /// The latest request gave rows.
    void opened(const starwright::Columns &columns, qint64 rowCount);
    /// The latest request failed. The view shows the problem itself.
    void failed(const starwright::Problem &problem);
    void cancelled();
    void emptyActionTriggered();
    /// Lets a host put entries at the top of a row's menu.
    void rowMenuOpening(QMenu &menu, const starwright::Columns &columns, const starwright::Row &row);

private:
    /// All that the request gave, and those of them that the choice leaves.
    struct Shown
    {
        SharedRows all;
        SharedRows chosen;
        RowChoice choice;
    };

    static Result<Shown> openedWith(const Opener &open, const Opener &openWhole, RowChoice choice,
                                    const Columns &chosenAmong, Job &job);
    void start(const Opener &opener, BackgroundJob::Start when);
    void choose(const RowChoice &choice, BackgroundJob::Start when = BackgroundJob::Start::Now);
    void present(const Shown &shown);
    void countTheRest();
    void showProblem(const Problem &problem);
    void showEmptyState(const QString &iconName, const QString &sentence, const QString &action = {});
    /// The rows that are chosen, and never a sample.
    Opener everyRow() const;

    // These are in rowsviewmenu.cpp.
    void connectControls();
    void showMenu(int row, int column, QPoint position);
    void sortBy(std::optional<qsizetype> cell, Qt::SortOrder order);
    void setFilter(qsizetype cell, const std::optional<ColumnFilter> &filter);
    void editFilter(qsizetype cell, QPoint position);
    void copySelection(bool hasHeadings);
    void copyAll();
    void exportAll();

    Request m_request;
    Shown m_shown;
    /// What was asked for last, which `m_shown` follows.
    RowChoice m_choice;
    /// Whether `m_shown` is not yet what `m_request` gives.
    bool m_isStale = false;
    BackgroundJob m_opening;
    BackgroundJob m_counting;
    NoticeList *m_notice;
    RowTransfer *m_transfer;
    RowGrid *m_grid;
    EmptyState *m_empty;
    QStackedWidget *m_pages;
    RowsFooter *m_footer;
};

} // namespace starwright
