#include "ui/document/backgroundjob.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace starwright {
namespace {

/// Workers mostly wait on a disk or a server, so a slow one must not hold up the others.
constexpr int maxWorkers = 64;

/// Exists from the first job until the application ends.
class Workers
{
public:
    static Workers *instance()
    {
        static Workers *workers = [] {
            qAddPostRoutine([] { delete std::exchange(workers, nullptr); });
            return new Workers;
        }();
        return workers;
    }

    Workers() { m_pool.setMaxThreadCount(maxWorkers); }

    ~Workers()
    {
        for (const std::weak_ptr<Job> &each : m_jobs) {
            if (const std::shared_ptr<Job> job = each.lock())
                job->cancel();
        }
        m_pool.waitForDone();
    }

    std::shared_ptr<Job> newJob()
    {
        std::erase_if(m_jobs, [](const std::weak_ptr<Job> &job) { return job.expired(); });
        auto job = std::make_shared<Job>();
        m_jobs.push_back(job);
        return job;
    }

    void run(std::function<void()> task) { m_pool.start(std::move(task)); }

private:
    QThreadPool m_pool;
    std::vector<std::weak_ptr<Job>> m_jobs;
};

/// Cancelling may have to reach a server.
void cancelInBackground(const std::shared_ptr<Job> &job)
{
    if (Workers *workers = Workers::instance())
        workers->run([job] { job->cancel(); });
}

} // namespace

void releaseInBackground(std::shared_ptr<const void> held)
{
    // The task is copied on its way, so its copies share the one reference that the worker drops.
    auto last = std::make_shared<std::shared_ptr<const void>>(std::move(held));
    if (Workers *workers = Workers::instance())
        workers->run([last] { last->reset(); });
}

BackgroundJob::BackgroundJob(QObject *parent) : QObject(parent)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, &BackgroundJob::launch);
}

BackgroundJob::~BackgroundJob()
{
    abandon();
}

void BackgroundJob::cancel()
{
    if (!isRunning() || m_wasCancelled)
        return;
    m_wasCancelled = true;
    if (m_pause.isActive())
        launch();
    else
        cancelInBackground(m_job);
    emit stateChanged();
}

void BackgroundJob::discard()
{
    abandon();
    emit stateChanged();
}

Progress BackgroundJob::progress() const
{
    return m_job ? m_job->progress() : Progress();
}

void BackgroundJob::begin(std::function<Held(Job &)> work, std::function<void(const void *)> deliver,
                          Start when)
{
    abandon();
    m_work = std::move(work);
    m_deliver = std::move(deliver);
    m_wasCancelled = false;
    if (when == Start::AfterPause)
        m_pause.start();
    else
        launch();
    emit stateChanged();
}

void BackgroundJob::launch()
{
    m_pause.stop();
    m_clock.start();
    m_job = Workers::instance()->newJob();
    if (m_wasCancelled)
        m_job->cancel();
    Workers::instance()->run([owner = QPointer(this), job = m_job, work = std::exchange(m_work, {})] {
        auto handOver = [owner, job, value = releasedInBackground(work(*job))] {
            if (owner && owner->m_job == job)
                owner->finish(value);
        };
        // Once the application is ending there is nobody to hand it to.
        if (QCoreApplication *application = QCoreApplication::instance())
            QMetaObject::invokeMethod(application, std::move(handOver), Qt::QueuedConnection);
    });
}

void BackgroundJob::finish(const Held &value)
{
    m_job.reset();
    const QPointer self(this);
    std::exchange(m_deliver, {})(value.get());
    if (self)
        emit stateChanged();
}

void BackgroundJob::abandon()
{
    m_pause.stop();
    m_work = {};
    m_deliver = {};
    if (m_job)
        cancelInBackground(std::exchange(m_job, {}));
}

} // namespace starwright
