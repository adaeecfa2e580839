#pragma once

#include "engine/rows/quarantinerows.h"
#include "ui/document/backgroundjob.h"

#include <QDialog>

class QLineEdit;

namespace starwright {

class ChoiceBox;
class RowsView;

/// The rows that wait in the warehouse's quarantine, by Table or Load, run and text.
class QuarantineDialog : public QDialog
{
    Q_OBJECT

public:
    /// It starts with the rows of `subject`: a Table, a Load, or else all.
    QuarantineDialog(Project project, const ObjectRef &subject, QWidget *parent = nullptr);

private:
    QWidget *makeFilters();
    void showFilters();
    void openRows(BackgroundJob::Start when);

    const Project m_project;
    /// It stays on offer, also without rows.
    const ObjectRef m_first;
    /// In the order of their list.
    QList<ObjectRef> m_subjects;
    ObjectRef m_subject;
    qint64 m_processId = 0;
    QList<QuarantineBatch> m_batches;
    BackgroundJob m_reading;
    ChoiceBox *m_loads;
    ChoiceBox *m_runs;
    QLineEdit *m_search;
    RowsView *m_rows;
};

} // namespace starwright
