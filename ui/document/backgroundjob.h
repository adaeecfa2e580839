#pragma once

#include "engine/job.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <memory>

namespace starwright {

/// Runs one function at a time on a worker thread, for an owner on the window's thread that holds it as a
/// member. Starting again supersedes the work under way, and so does destroying it; neither waits.
/// All work is cancelled and joined when the application ends.
class BackgroundJob : public QObject
{
    Q_OBJECT

public:
    enum class Start {
        Now,
        /// 300 ms after the last call, for work that follows typing.
        AfterPause,
    };

    explicit BackgroundJob(QObject *parent = nullptr);
    ~BackgroundJob() override;

    /// `work(Job &)` runs on a worker, and must capture copies only. `deliver(const Value &)` gets what it
    /// returned on the window's thread, unless it was superseded.
    template<class Work, class Deliver>
    void start(Work work, Deliver deliver, Start when = Start::Now)
    {
        using Value = decltype(work(std::declval<Job &>()));
        begin([work = std::move(work)](Job &job) { return Held(std::make_shared<Value>(work(job))); },
              [deliver = std::move(deliver)](const void *value) {
                  deliver(*static_cast<const Value *>(value));
              },
              when);
    }

    /// Asks the work to stop. What it returns is still delivered, and `wasCancelled` is then true.
    void cancel();
    /// Stops the work and delivers nothing.
    void discard();

    /// From `start`, pause included, until just before delivery.
    bool isRunning() const { return bool(m_deliver); }
    /// Whether `cancel` was called since the latest `start`.
    bool wasCancelled() const { return m_wasCancelled; }
    Progress progress() const;
    /// Without the pause.
    qint64 elapsedMilliseconds() const { return m_job ? m_clock.elapsed() : 0; }

signals:
    /// `isRunning` or `wasCancelled` may have changed.
    void stateChanged();

private:
    using Held = std::shared_ptr<void>;

    void begin(std::function<Held(Job &)> work, std::function<void(const void *)> deliver, Start when);
    void launch();
    void finish(const Held &value);
    void abandon();

    std::function<Held(Job &)> m_work;
    std::function<void(const void *)> m_deliver;
    std::shared_ptr<Job> m_job;
    bool m_wasCancelled = false;
    QTimer m_pause;
    QElapsedTimer m_clock;
};

/// Drops a reference on a worker thread.
void releaseInBackground(std::shared_ptr<const void> held);

/// The same object, which the last copy of this pointer lets go of on a worker thread. Hold row sets and
/// rehearsals this way: destroying them closes database connections.
template<class T>
std::shared_ptr<T> releasedInBackground(std::shared_ptr<T> held)
{
    if (!held)
        return {};
    T *object = held.get();
    return {object, [held = std::move(held)](T *) mutable { releaseInBackground(std::move(held)); }};
}

} // namespace starwright
