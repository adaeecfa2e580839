#pragma once

#include "engine/run/report.h"

#include <QWidget>

class QStackedWidget;

namespace starwright {

class Document;
class EmptyState;
class NoticeList;
class RunController;
class StepList;
class SummaryList;

/// The warehouse's runs, and the steps of the selected one.
class RunLogPanel : public QWidget
{
    Q_OBJECT

public:
    RunLogPanel(Document &document, RunController &controller, QWidget *parent = nullptr);

private:
    void refresh();
    void showCurrentRun();
    void markSelection();

    Document &m_document;
    RunController &m_controller;
    QList<RunReport> m_runs;
    NoticeList *m_notices;
    QStackedWidget *m_pages;
    EmptyState *m_empty;
    SummaryList *m_list;
    StepList *m_steps;
};

} // namespace starwright
