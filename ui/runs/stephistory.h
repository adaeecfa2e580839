#pragma once

#include "engine/run/report.h"

#include <QScrollArea>

class QBoxLayout;

namespace starwright {

class Document;
class RunController;

/// What runs did with the selected Load, or to the selected Table, newest first. It scrolls, together with
/// the widget that heads it.
class StepHistory : public QScrollArea
{
public:
    StepHistory(Document &document, RunController &controller, QWidget *heading, const QString &title);

protected:
    void showEvent(QShowEvent *event) override;

private:
    /// The runs that have such a step, each with only those steps.
    QList<RunReport> selectedRuns() const;
    void refresh();
    void rebuild();
    QWidget *makeEntry(const RunReport &run, const LoadReport &step);

    Document &m_document;
    RunController &m_controller;
    ObjectRef m_subject;
    QList<RunReport> m_runs;
    qsizetype m_limit = 0;
    QBoxLayout *m_layout;
    QWidget *m_entries = nullptr;
};

} // namespace starwright
