#pragma once

#include "engine/run/report.h"
#include "model/project.h"
#include "ui/runs/outcome.h"

#include <QTimer>
#include <QTreeWidget>

namespace starwright {

/// The steps of one run, with status, counts and bars on one time axis. A step expands to its messages.
class StepList : public QTreeWidget
{
    Q_OBJECT

public:
    /// A step's bar, in seconds from the start of the run.
    struct Bar
    {
        double start = 0;
        double seconds = 0;
        Token token = Token::Muted;
    };

    explicit StepList(QWidget *parent = nullptr);

    void showRun(const Project &project, const RunReport &run, const OutcomeActions &actions);
    /// Makes a Load's step the current one, or none, without announcing it.
    void markLoad(const Name &load);

signals:
    void loadChosen(const starwright::Name &load);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void addStep(const Project &project, const LoadReport &step, const OutcomeActions &actions);
    void addMessages(QTreeWidgetItem *item, const QList<Message> &messages);
    void fitColumns();
    void fitMessages();

    QList<std::optional<Bar>> m_bars;
    /// How many seconds the axis spans.
    double m_span = 1;
    QTimer m_fitting;
};

} // namespace starwright
