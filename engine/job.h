#pragma once

#include "model/name.h"

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

namespace starwright {

struct Progress
{
    /// Empty outside a load.
    Name load;
    /// Translated, such as "Reading STG.Orders".
    QString step;
    qint64 rows = 0;
    /// From 0 to 1, only where the total is known.
    std::optional<double> fraction;
    /// What the load's staged rows take of scratch space, once there are many.
    qint64 scratchBytes = 0;
};

/// The link between long work and the thread that watches it. Any thread may call any function.
class Job
{
public:
    void cancel();
    bool isCancelled() const { return m_isCancelled; }
    Progress progress() const;

    void beginLoad(const Name &load);
    void beginStep(const QString &step);
    void reportRows(qint64 rows, std::optional<double> fraction = {});
    void reportScratch(qint64 bytes);
    /// Throws a `Failure` once the job is cancelled.
    void stopIfCancelled() const;
    /// Sets what `cancel` calls to break into a statement that is waiting on a server.
    void setInterrupt(std::function<void()> interrupt);

private:
    std::atomic<bool> m_isCancelled = false;
    mutable std::mutex m_mutex;
    Progress m_progress;
    std::function<void()> m_interrupt;
};

} // namespace starwright
