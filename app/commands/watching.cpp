#include "app/commands/watching.h"

#include "app/commands/terminal.h"
#include "model/tr.h"

#include <QLocale>

#include <csignal>
#include <future>

namespace starwright::commands {

namespace {

std::atomic<bool> stopWasAsked = false;

void askToStop(int)
{
    stopWasAsked = true;
}

QString progressLine(const Progress &progress)
{
    QStringList parts = {progress.load.text(), progress.step};
    if (progress.rows > 0)
        parts.append(Tr::tr("Rows: %1").arg(QLocale().toString(progress.rows)));
    if (progress.fraction)
        parts.append(Tr::tr("%1%").arg(int(*progress.fraction * 100)));
    parts.removeAll("");
    return parts.join("  ");
}

} // namespace

Outcome watched(const std::function<Outcome(Job &)> &work)
{
    constexpr std::chrono::milliseconds interval(50);
    std::signal(SIGINT, askToStop);
    std::signal(SIGTERM, askToStop);

    Job job;
    std::future<Outcome> outcome = std::async(std::launch::async, work, std::ref(job));
    QString shown;
    while (outcome.wait_for(interval) != std::future_status::ready) {
        if (stopWasAsked && !job.isCancelled()) {
            // Not in the handler, because `timeout` sends its signal twice at once and means it once.
            std::signal(SIGINT, SIG_DFL);
            job.cancel();
        }
        const QString line = job.isCancelled() ? Tr::tr("Stopping. Press Ctrl-C again to end at once.")
                                               : progressLine(job.progress());
        if (std::exchange(shown, line) != line)
            showStatusLine(line);
    }
    if (!shown.isEmpty())
        showStatusLine({});

    Outcome result = outcome.get();
    if (job.isCancelled() && result.status != Status::Succeeded)
        result.status = Status::Cancelled;
    return result;
}

} // namespace starwright::commands
