#pragma once

#include "engine/trace/trace.h"
#include "ui/document/backgroundjob.h"

#include <QDialog>

class QLineEdit;
class QStackedWidget;

namespace starwright {

class EmptyState;
class Label;
class NoticeList;
class VersionList;

/// What each run did to one key of a Table, newest first, or why the Table lacks it.
class TraceDialog : public QDialog
{
    Q_OBJECT

public:
    /// With an empty key, it waits for one to be typed.
    TraceDialog(Project project, const Table &table, const QString &key, QWidget *parent = nullptr);

private:
    QWidget *makeKeyBar(const Table &table);
    void start();
    void present(const Trace &trace);

    Project m_project;
    Name m_table;
    BackgroundJob m_tracing;
    QLineEdit *m_key;
    Label *m_summary;
    NoticeList *m_notices;
    QStackedWidget *m_pages;
    EmptyState *m_empty;
    VersionList *m_timeline;
};

} // namespace starwright
