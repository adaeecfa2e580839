#pragma once

#include <QTimer>
#include <QWidget>

class QProgressBar;
class QPushButton;

namespace starwright {

class BackgroundJob;
class Label;

/// One line with a job's step, rows and elapsed time, and Cancel. It shows itself once the job has run for
/// 300 ms, and hides itself when the job ends.
class JobProgress : public QWidget
{
    Q_OBJECT

public:
    explicit JobProgress(BackgroundJob &job, QWidget *parent = nullptr);

    /// What it says before the job's step, such as "Testing".
    void setActivity(const QString &activity) { m_activity = activity; }

signals:
    void shownChanged(bool isShown);

private:
    void refresh();

    BackgroundJob &m_job;
    QString m_activity;
    QTimer m_poll;
    QProgressBar *m_bar;
    Label *m_step;
    Label *m_figures;
    QPushButton *m_cancel;
};

} // namespace starwright
