#include "engine/job.h"

#include "engine/failure.h"
#include "model/tr.h"

namespace starwright {

void Job::cancel()
{
    m_isCancelled = true;
    const std::scoped_lock lock(m_mutex);
    if (m_interrupt)
        m_interrupt();
}

Progress Job::progress() const
{
    const std::scoped_lock lock(m_mutex);
    return m_progress;
}

void Job::beginLoad(const Name &load)
{
    const std::scoped_lock lock(m_mutex);
    m_progress = {.load = load};
}

void Job::beginStep(const QString &step)
{
    const std::scoped_lock lock(m_mutex);
    m_progress.step = step;
    m_progress.fraction.reset();
}

void Job::reportRows(qint64 rows, std::optional<double> fraction)
{
    const std::scoped_lock lock(m_mutex);
    m_progress.rows = rows;
    m_progress.fraction = fraction;
}

void Job::reportScratch(qint64 bytes)
{
    const std::scoped_lock lock(m_mutex);
    m_progress.scratchBytes = bytes;
}

void Job::stopIfCancelled() const
{
    if (m_isCancelled)
        throw Failure({.message = Tr::tr("Cancelled.")});
}

void Job::setInterrupt(std::function<void()> interrupt)
{
    const std::scoped_lock lock(m_mutex);
    m_interrupt = std::move(interrupt);
}

} // namespace starwright
