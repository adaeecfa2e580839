#include "ui/document/jobprogress.h"

#include "model/tr.h"
#include "ui/document/backgroundjob.h"
#include "ui/document/figures.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace starwright {

JobProgress::JobProgress(BackgroundJob &job, QWidget *parent)
    : QWidget(parent), m_job(job), m_bar(new QProgressBar), m_step(new Label),
      m_figures(new Label({}, FontRole::Label, Token::Muted)), m_cancel(makeButton(Tr::tr("Cancel")))
{
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(theme::scaled(96), theme::scaled(6));
    m_bar->setAccessibleName(Tr::tr("Progress"));
    m_step->setElided(true);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::m, space::xs, space::m, space::xs);
    layout->setSpacing(space::m);
    layout->addWidget(m_bar);
    layout->addWidget(m_step, 1);
    layout->addWidget(m_figures);
    layout->addWidget(m_cancel);

    m_poll.setInterval(100);
    connect(&m_poll, &QTimer::timeout, this, &JobProgress::refresh);
    connect(&job, &BackgroundJob::stateChanged, this, &JobProgress::refresh);
    connect(&job, &QObject::destroyed, &m_poll, &QTimer::stop);
    connect(m_cancel, &QPushButton::clicked, &job, &BackgroundJob::cancel);
    hide();
    refresh();
}

void JobProgress::refresh()
{
    if (!m_job.isRunning())
        m_poll.stop();
    else if (!m_poll.isActive())
        m_poll.start();

    const bool isShown = m_job.isRunning() && (m_job.elapsedMilliseconds() >= 300 || m_job.wasCancelled());
    if (isShown == isHidden()) {
        setVisible(isShown);
        emit shownChanged(isShown);
    }
    if (!isShown)
        return;

    const Progress progress = m_job.progress();
    QStringList step = {m_activity, progress.load.text(), progress.step};
    step.removeAll(QString());
    m_step->setText(step.isEmpty() ? Tr::tr("Working…") : step.join("  ·  "));

    QStringList figures;
    const int percent = qRound(progress.fraction.value_or(0) * 100);
    if (progress.fraction)
        figures << Tr::tr("%1%").arg(countText(percent));
    if (progress.rows > 0)
        figures << rowsText(progress.rows);
    figures << durationText(m_job.elapsedMilliseconds() / 1000.0);
    m_figures->setText(figures.join("  ·  "));
    m_bar->setMaximum(progress.fraction ? 100 : 0);
    m_bar->setValue(percent);

    m_cancel->setEnabled(!m_job.wasCancelled());
    m_cancel->setText(m_job.wasCancelled() ? Tr::tr("Cancelling…") : Tr::tr("Cancel"));
}

} // namespace starwright
