#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/results/rowgrid.h"

#include <QWidget>

class QStackedWidget;

namespace starwright {

class EmptyState;
class Label;
class NoticeList;

/// A grid that opens its rows in the background, and says so when it is waiting, has failed, is empty or
/// shows a sample. The latest request wins.
class RowsView : public QWidget
{
    Q_OBJECT

public:
    struct Request
    {
        /// It runs on a worker.
        std::function<Result<SharedRows>(Job &)> open;
        RowGrid::Content content = RowGrid::Content::Rows;
        Names keys;
        /// What stands in place of no rows.
        QString emptySentence;
        QString emptyAction;
    };

    explicit RowsView(QWidget *parent = nullptr);

    /// The rows that are showing stay until the new ones are there.
    void open(const Request &request, BackgroundJob::Start when = BackgroundJob::Start::Now);
    /// Stops, and shows a sentence in place of rows.
    void clear(const QString &sentence = {});
    bool isBusy() const { return m_opening.isRunning() || m_grid->isFetching(); }
    RowGrid &grid() { return *m_grid; }

signals:
    /// The latest request gave rows.
    void opened(const starwright::Columns &columns, qint64 rowCount);
    /// The latest request failed. The view shows the problem itself.
    void failed(const starwright::Problem &problem);
    void cancelled();
    void emptyActionTriggered();

protected:
    /// Adds a widget to the end of the line that counts the rows.
    void addToFooter(QWidget *widget);
    bool isSampled() const { return m_isSampled; }

private:
    void present(const Request &request, const SharedRows &rows);
    void showProblem(const Problem &problem);
    void showEmptyState(const QString &iconName, const QString &sentence, const QString &action = {});

    BackgroundJob m_opening;
    /// The request to repeat, once it was cancelled.
    std::optional<Request> m_cancelled;
    bool m_isSampled = false;
    NoticeList *m_notice;
    RowGrid *m_grid;
    EmptyState *m_empty;
    QStackedWidget *m_pages;
    QWidget *m_footer;
    Label *m_count;
};

} // namespace starwright
