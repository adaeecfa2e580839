#pragma once

#include "engine/export/export.h"
#include "ui/results/rowmodel.h"

#include <QWidget>

namespace starwright {

class NoticeList;

/// Takes rows to the clipboard or a file in the background, and shows the progress and the outcome. The work
/// goes on while its grid shows other rows.
class RowTransfer : public QWidget
{
    Q_OBJECT

public:
    /// It runs on a worker.
    using Opener = std::function<Result<SharedRows>(Job &)>;

    struct Area
    {
        QList<GridColumn> columns;
        qint64 firstRow = 0;
        /// Nothing for all rows.
        std::optional<qint64> rowCount;
        bool hasHeadings = false;
    };

    explicit RowTransfer(QWidget *parent = nullptr);

    void copy(const Opener &open, const Area &area);
    /// Asks for the file first.
    void exportAs(const Opener &open, const QString &title);
    bool isBusy() const { return m_copying.isRunning() || m_exporting.isRunning(); }

private:
    void exportTo(const Opener &open, const ExportTarget &target);

    BackgroundJob m_copying;
    BackgroundJob m_exporting;
    NoticeList *m_notice;
};

} // namespace starwright
