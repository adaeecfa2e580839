#pragma once

#include "ui/results/rowhistory.h"
#include "ui/theme/widgets.h"

namespace starwright {

class Notice;
class RowGrid;
class ValidityBar;
class VersionList;

/// The versions of a grid's current row. It shows itself beside a row of a Dimension with Store History.
class HistoryPane : public Panel
{
    Q_OBJECT

public:
    explicit HistoryPane(RowGrid &grid, QWidget *parent = nullptr);

    /// Says whose rows the grid has; anything but a historized Dimension has no History.
    /// `sourceSystem` is for rows that do not hold theirs.
    void setSubject(const Project &project, const Name &node, const QString &sourceSystem = {});

signals:
    void opened();

private:
    void follow();
    void showVersions(const Table &table, const QList<Version> &stored, const Row &row);

    RowGrid &m_grid;
    RowModel &m_model;
    Project m_project;
    Name m_node;
    QString m_sourceSystem;
    /// The grid's row that is shown.
    int m_row = -1;
    /// It then stays away until a row is double-clicked, or the grid gets other rows.
    bool m_isClosed = false;
    BackgroundJob m_reading;
    Label *m_sourceId;
    Label *m_summary;
    Notice *m_notice;
    ValidityBar *m_bar;
    VersionList *m_list;
};

} // namespace starwright
