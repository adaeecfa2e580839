#include "engine/run/player.h"

#include "engine/database/unsurecommit.h"
#include "engine/load/orphans.h"
#include "engine/run/locks.h"
#include "engine/run/schedule.h"
#include "model/graph.h"
#include "model/personaldata.h"
#include "model/tr.h"

#include <QRegularExpression>

#include <spdlog/spdlog.h>

namespace starwright {
namespace {

/// A database quotes the value at which a user's SQL broke, and that may be personal.
void withholdValues(Problem &problem)
{
    static const QRegularExpression fromValueOn(R"((:|\s*["']).*)",
                                                QRegularExpression::DotMatchesEverythingOption);
    // Only a database's failure has details, and they begin with its words.
    if (problem.details.isEmpty())
        return;
    QString words = problem.details.section("\n\n", 0, 0);
    const qsizetype start = problem.message.indexOf(words.section(u'\n', 0, 0));
    if (start >= 0 && words.contains(fromValueOn)) {
        problem.message =
            problem.message.first(start)
            + Tr::tr("%1 (the rest is withheld as personal data).").arg(words.remove(fromValueOn));
    }
    problem.details.clear();
}

QueryLimits limitsOf(const Load &load, const Turn &turn)
{
    QueryLimits limits = *queryLimits(load.querySettings);
    if (!turn.isAlone)
        limits.memoryMb = std::max(limits.memoryMb / std::exchange(limits.threads, 1), 4);
    return limits;
}

} // namespace

Player::Player(const RunContext &run, const Selection &selection, RunReport &report, RunLog *log,
               const QElapsedTimer &timer)
    : m_run(run), m_selection(selection), m_report(report), m_log(log), m_timer(timer)
{
    for (const Load &load : selection.played) {
        for (const Name &input : inputsOf(run.space.project, load)) {
            for (const Name &node : readsOf(run.space.project, input))
                ++m_readers[node];
        }
    }
}

void Player::play(const WorkspaceOpener &openAnother)
{
    for (const Load &load : m_selection.all)
        m_report.loads.append({.name = load.name, .table = load.into});
    Lanes lanes(m_run, m_selection, openAnother);
    lanes.takeAll([this](const Turn &turn) { take(turn); });
    settleCycles(lanes);
    m_report.status = m_undone.isEmpty()        ? Status::Succeeded
                      : m_run.job.isCancelled() ? Status::Cancelled
                                                : Status::Failed;
    m_report.seconds = seconds();
}

std::optional<QString> Player::reasonToSkip(const Load &load) const
{
    if (!findNamed(m_selection.played, load.name))
        return Tr::tr("%1 is a draft, which runs skip. Finalize it to have it run.").arg(load.name.text());
    if (m_run.job.isCancelled())
        return Tr::tr("The run was cancelled before it came to %1.").arg(load.name.text());
    const std::scoped_lock lock(m_undoneMutex);
    for (const Name &earlier : m_undone.isEmpty() ? Names() : dependenciesOf(m_run.space.project, load)) {
        if (m_undone.contains(earlier))
            return Tr::tr("%1 depends on %2, which did not succeed.").arg(load.name.text(), earlier.text());
    }
    return {};
}

void Player::noteUndone(const Load &load)
{
    const std::scoped_lock lock(m_undoneMutex);
    m_undone.append(load.name);
}

void Player::take(const Turn &turn)
{
    const Load &load = m_selection.all[turn.step];
    LoadReport &report = m_report.loads[turn.step];
    report.start = seconds();
    if (const std::optional<QString> reason = reasonToSkip(load)) {
        report.status = Status::Skipped;
        report.warnings.append(*reason);
        if (findNamed(m_selection.played, load.name))
            noteUndone(load);
        recordAnyway(turn);
        return;
    }

    commitStep(turn, [&](LoadContext &context) {
        record(turn);
        LoadRows unshown;
        runChain(context, m_readers.value(load.input()) == 1, m_log ? unshown : m_rows[load.name]);
    });
    if (const auto logger = spdlog::get("starwright"))
        logger->info("{} {}: {} in {:.3f} s, {} rows read", m_log ? "Load" : "Test of",
                     load.name.text().toStdString(),
                     report.status == Status::Succeeded ? "succeeded" : "did not succeed", report.seconds,
                     report.counts.read);
}

void Player::commitStep(const Turn &turn, const std::function<void(LoadContext &)> &work)
{
    const RunContext &run = turn.run;
    Database &database = run.space.database;
    const Load &load = m_selection.all[turn.step];
    LoadReport &report = m_report.loads[turn.step];
    const double started = seconds() - report.seconds;
    const bool hadSucceeded = report.status == Status::Succeeded;
    run.job.beginLoad(load.name);

    std::vector<Lock> locks;
    std::optional<LoadContext> context;
    const Result<> outcome = attempt([&] {
        database.limit(limitsOf(load, turn));
        for (const Name &table : m_log ? tablesWrittenBy(m_run.space.project, load) : Names())
            locks.push_back(lockTable(database, table, m_run.options.patience, run.job));
        work(context.emplace(run, load, report));
        m_run.job.stopIfCancelled();
        report.status = Status::Succeeded;
        report.seconds = seconds() - started;
        record(turn);
        run.space.tables.commit();
        return Done();
    });
    report.seconds = seconds() - started;
    if (outcome)
        return;

    report.status = m_run.job.isCancelled() ? Status::Cancelled : Status::Failed;
    report.error = outcome.problem();
    if (holdsPersonalData(m_run.space.project) && report.error->object == ObjectRef())
        withholdValues(*report.error);
    if (report.error->object == ObjectRef())
        report.error->object = load.ref();
    if (!hadSucceeded) {
        const qint64 read = report.counts.read;
        report.counts = context ? context->kept : Counts();
        report.counts.read = read;
        const QString table = load.into.text();
        report.error->message +=
            u' '
            + (report.error->field == unsureCommitField
                   ? Tr::tr("The next run brings %1 up to date.").arg(table)
               : context && context->keptUntil.isValid()
                   ? Tr::tr("%1 keeps the days before %2, and the next run loads the rest.")
                         .arg(table, context->keptUntil.toString(Qt::ISODate))
                   : Tr::tr("%1 was not changed.").arg(table));
    }
    context.reset();
    noteUndone(load);
    recordAnyway(turn);
}

/// A Load that had to run before a Dimension that it references is repaired as soon as that has been loaded.
void Player::settleCycles(Lanes &lanes)
{
    QSet<Name> loadedLater;
    for (qsizetype step = m_report.loads.size() - 1; step >= 0 && !m_run.job.isCancelled(); --step) {
        const Load &load = m_selection.all[step];
        const LoadReport &report = m_report.loads[step];
        if (report.status != Status::Succeeded)
            continue;
        loadedLater.insert(load.into);
        const Names dimensions =
            report.counts.orphans > 0
                ? referencesOf(m_run.space.project, *m_run.space.project.table(load.into))
                : Names();
        if (std::ranges::any_of(dimensions,
                                [&](const Name &dimension) { return loadedLater.contains(dimension); }))
            lanes.takeAgain(step, [this](const Turn &turn) {
                commitStep(turn, [](LoadContext &context) {
                    context.report.counts.repaired += repairOrphans(context);
                });
            });
    }
}

void Player::record(const Turn &turn)
{
    if (m_log)
        m_log->through(turn.run.space.database).record(turn.step, m_report.loads[turn.step]);
}

void Player::recordAnyway(const Turn &turn)
{
    if (!m_log)
        return;
    // The report has the cause even if the database is past taking it.
    const Database::Watch unwatched(turn.run.space.database, nullptr);
    std::ignore = attempt([&] {
        record(turn);
        return Done();
    });
}

RunReport startReport(const RunOptions &options)
{
    return {.startedAt = QDateTime::currentDateTimeUtc(), .overrodeGuards = options.overrideGuards};
}

QDateTime clockOf(const RunOptions &options, const RunReport &report)
{
    return options.now.isValid() ? options.now.toUTC() : report.startedAt;
}

void concludeReport(RunReport &report, const Job &job, const std::function<Problems()> &work)
{
    const Result<Problems> refusals = attempt(work);
    if (!refusals) {
        report.status = job.isCancelled() ? Status::Cancelled : Status::Failed;
        report.problems = {refusals.problem()};
    } else if (!refusals->isEmpty()) {
        report.status = Status::Refused;
        report.problems = *refusals;
    }
}

} // namespace starwright
