#pragma once

#include "engine/run/maintenance.h"
#include "ui/document/backgroundjob.h"

#include <QDialog>

namespace starwright {

class NoticeList;
class RowsView;
class SummaryList;

/// The work tables that runs have kept, to look into and to empty.
class WorkTablesDialog : public QDialog
{
    Q_OBJECT

public:
    explicit WorkTablesDialog(Project project, QWidget *parent = nullptr);

private:
    /// Empties these, and lists what is left.
    void refresh(const Names &emptied);
    void showTables(const QList<WorkTable> &tables);
    void showCurrentTable();

    Project m_project;
    QList<WorkTable> m_tables;
    BackgroundJob m_job;
    NoticeList *m_notices;
    SummaryList *m_list;
    RowsView *m_rows;
    QPushButton *m_empty;
    QPushButton *m_emptyAll;
};

} // namespace starwright
