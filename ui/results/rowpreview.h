#pragma once

#include "engine/rows/preview.h"
#include "ui/document/backgroundjob.h"

#include <QWidget>

class QLabel;
class QStackedLayout;

namespace starwright {

class RowGrid;

/// A grid that opens its rows in the background, and says so when it is waiting, has failed, is empty or
/// shows a sample. The latest request wins.
class RowPreview : public QWidget
{
    Q_OBJECT

public:
    explicit RowPreview(QWidget *parent = nullptr);

    /// Shows a Source, Transformation or Table. Give it `Document::inForce` of the project.
    void preview(const Project &project, const Name &node, Extent extent = Extent::Sample,
                 BackgroundJob::Start when = BackgroundJob::Start::AfterPause);
    /// Stops, and shows a sentence in place of rows.
    void clear(const QString &sentence = {});
    bool isBusy() const { return m_opening.isRunning(); }
    RowGrid &grid() { return *m_grid; }

signals:
    /// The latest request gave rows.
    void opened(const starwright::Columns &columns, qint64 rowCount);
    /// The latest request failed. The preview shows the problem itself.
    void failed(const starwright::Problem &problem);

private:
    BackgroundJob m_opening;
    RowGrid *m_grid;
};

} // namespace starwright
