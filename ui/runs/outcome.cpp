#include "ui/runs/outcome.h"

#include "engine/database/unsurecommit.h"
#include "engine/load/personalkey.h"
#include "model/tr.h"
#include "ui/document/figures.h"

#include <QRegularExpression>

namespace starwright {
namespace {

/// The bar must leave room for the diagram. The Run Log, Problems and the test's results have them all.
constexpr qsizetype mostMessagesInBar = 3;

int loadsWith(const RunReport &report, Status status)
{
    return int(std::ranges::count(report.loads, status, &LoadReport::status));
}

int warningsOf(const RunReport &report)
{
    int count = 0;
    for (const LoadReport &load : report.loads)
        count += load.status == Status::Succeeded ? int(load.warnings.size()) : 0;
    return count;
}

/// "2 Loads succeeded, 1 failed, 1 skipped."
QString tallyOf(const RunReport &report)
{
    QStringList parts = {Tr::tr("%n Load(s) succeeded", nullptr, loadsWith(report, Status::Succeeded))};
    if (const int failed = loadsWith(report, Status::Failed))
        parts << Tr::tr("%n failed", nullptr, failed);
    if (const int skipped = loadsWith(report, Status::Skipped))
        parts << Tr::tr("%n skipped", nullptr, skipped);
    return parts.join(", ");
}

Message successMessage(const RunReport &report, QString text)
{
    const int warnings = warningsOf(report);
    if (warnings > 0)
        text += u' ' + Tr::tr("It gave %n warning(s).", nullptr, warnings);
    return {warnings > 0 ? Tone::Warning : Tone::Success, text};
}

Message failureMessage(const LoadReport &load, const OutcomeActions &actions)
{
    Message message = actions.explain(*load.error);
    if (!message.text.contains(load.name.text()) && !message.text.contains(load.table.local()))
        message.text = Tr::tr("%1: %2").arg(load.name.text(), message.text);
    if (load.stoppedByGuard && actions.overrideGuards) {
        message.actionText = Tr::tr("Override the Guard and Delete These Rows");
        message.action = [run = actions.overrideGuards, name = load.name] { run(name); };
    }
    return message;
}

QList<Message> withFailures(const Message &headline, const RunReport &report, const OutcomeActions &actions)
{
    QList<Message> messages = {headline};
    for (const Problem &problem : report.problems) {
        if (problem.severity == Severity::Error)
            messages.append(actions.explain(problem));
    }
    for (const LoadReport &load : report.loads) {
        if (load.status == Status::Failed && load.error)
            messages.append(failureMessage(load, actions));
    }
    return messages.mid(0, mostMessagesInBar);
}

/// A headline that has only one cause under it needs no notice of its own.
QList<Message> joinedIfSingle(QList<Message> messages)
{
    if (messages.size() == 2) {
        const Message headline = messages.takeFirst();
        messages.first().text.prepend(headline.text + u' ');
    }
    return messages;
}

/// A loop commits its days a step at a time. Its error says how far it got.
bool isPartlyKept(const LoadReport &step)
{
    return step.status == Status::Cancelled && step.error && !changesText(step.counts).isEmpty();
}

/// The log keeps a warning as text. One about days outside the window ends in the command that loads them.
Message warningMessage(const LoadReport &step, const QString &warning, const OutcomeActions &actions)
{
    static const QRegularExpression command(R"(starwright run .* --from (\S+) --to (\S+)$)");
    const QRegularExpressionMatch match = command.match(warning);
    const QDate from = QDate::fromString(match.captured(1), Qt::ISODate);
    const QDate to = QDate::fromString(match.captured(2), Qt::ISODate);
    if (!from.isValid() || !to.isValid())
        return {step.status == Status::Skipped ? Tone::Info : Tone::Warning, warning};
    return {Tone::Warning,
            warning.left(match.capturedStart())
                + Tr::tr("run %1 from %2 to %3.").arg(step.name.text(), dayText(from), dayText(to)),
            match.captured(), Tr::tr("Load These Days…"),
            [load = actions.loadDays, name = step.name, from, to] { load(name, from, to); }};
}

} // namespace

bool isSameRecord(const RunReport &one, const RunReport &other)
{
    return one.processId == other.processId && one.status == other.status && one.undoneBy == other.undoneBy
           && one.startedAt == other.startedAt
           && std::ranges::equal(one.loads, other.loads, {}, &LoadReport::status, &LoadReport::status);
}

QList<Message> stepMessages(const LoadReport &step, const OutcomeActions &actions)
{
    QList<Message> messages;
    if (step.status == Status::Interrupted)
        messages.append(
            {Tone::Info,
             Tr::tr("%1 keeps only what was committed before the run broke off.").arg(step.table.text())});
    else if (isPartlyKept(step))
        messages.append({Tone::Info, step.error->message});
    else if (step.status == Status::Cancelled)
        messages.append({Tone::Info, Tr::tr("%1 was left as it was.").arg(step.table.text())});
    else if (step.error && step.error->field == personalKeyField)
        messages.append(actions.explain(*step.error));
    else if (step.error)
        messages.append(messageOf(*step.error));
    for (const QString &warning : step.warnings)
        messages.append(warningMessage(step, warning, actions));
    if (step.status == Status::Succeeded && step.counts.quarantined > 0) {
        messages.append({.tone = Tone::Warning,
                         .text = Tr::tr("%1 put %2 in the quarantine.")
                                     .arg(step.name.text(), rowsText(step.counts.quarantined)),
                         .actionText = Tr::tr("Show rows"),
                         .action = [show = actions.showQuarantine, load = step.name] { show(load); }});
    }
    return messages;
}

QList<Message> refusalOutcome(const QString &headline, const Problems &problems,
                              const OutcomeActions &actions)
{
    const auto errors = int(std::ranges::count(problems, Severity::Error, &Problem::severity));
    // The headline says that nothing was done.
    if (problems.size() == 1 && problems.first().field == unsureCommitField)
        return {{Tone::Error, problems.first().message}};
    QList<Message> messages = withFailures({Tone::Error, headline}, {.problems = problems}, actions);
    if (errors >= messages.size())
        messages.first().text += u' ' + Tr::tr("These are the first of %n error(s).", nullptr, errors);
    return joinedIfSingle(messages);
}

QList<Message> testOutcome(const TestResult &test, const OutcomeActions &actions)
{
    const RunReport &report = test.report;
    if (report.status == Status::Cancelled)
        return {{Tone::Info, Tr::tr("The test was cancelled. Nothing was written.")}};
    if (report.loads.isEmpty())
        return refusalOutcome(Tr::tr("The test could not start."), report.problems, actions);

    Message headline = {Tone::Error,
                        loadsWith(report, Status::Succeeded) == 0
                            ? Tr::tr("The test failed. Nothing was written.")
                            : Tr::tr("The test failed: %1. Nothing was written.").arg(tallyOf(report))};
    if (report.status == Status::Succeeded) {
        const QString changes = changesText(writtenCounts(report));
        const QString passed = Tr::tr("%n Load(s) passed the test in %1.", nullptr, int(report.loads.size()))
                                   .arg(durationText(report.seconds));
        Names manual = namesOf(report.loads);
        manual.removeIf([&test](const Name &load) { return isPredicted(test, load); });
        QStringList sentences = {passed};
        if (!changes.isEmpty())
            sentences << Tr::tr("Rows in a real run: %1.").arg(changes);
        if (!manual.isEmpty())
            sentences << Tr::tr("A test cannot predict the rows of a Manual load: %1.").arg(listed(manual));
        else if (changes.isEmpty())
            sentences << Tr::tr("A run would change no row.");
        headline = successMessage(report, sentences.join(u' '));
    }
    headline.actionText = Tr::tr("Show Results");
    headline.action = actions.showResults;
    return withFailures(headline, report, {.explain = actions.explain});
}

QList<Message> runOutcome(const RunReport &run, const OutcomeActions &actions)
{
    const QString number = QString::number(run.processId);
    if (run.status == Status::Cancelled) {
        if (const auto loop = std::ranges::find_if(run.loads, isPartlyKept); loop != run.loads.end()) {
            return {{Tone::Info, Tr::tr("The run was cancelled. What finished Loads wrote is kept.")},
                    {Tone::Info, loop->error->message}};
        }
        const int kept = loadsWith(run, Status::Succeeded);
        return {{Tone::Info, kept == 0 ? Tr::tr("The run was cancelled. No row was changed.")
                                       : Tr::tr("The run was cancelled. What %n finished Load(s) wrote is "
                                                "kept; the other Loads changed no row.",
                                                nullptr, kept)}};
    }
    if (run.loads.isEmpty() && run.status != Status::Succeeded)
        return refusalOutcome(Tr::tr("The run could not start, and no row was changed."), run.problems,
                              actions);
    if (run.status != Status::Succeeded && loadsWith(run, Status::Succeeded) == 0)
        return joinedIfSingle(
            withFailures({Tone::Error, Tr::tr("Run %1 failed.").arg(number)}, run, actions));
    if (run.status != Status::Succeeded) {
        return withFailures(
            {Tone::Error, Tr::tr("Run %1 failed: %2. What succeeded is kept.").arg(number, tallyOf(run))},
            run, actions);
    }
    const QString changes = changesText(writtenCounts(run));
    QList<Message> messages = {successMessage(
        run, Tr::tr("Run %1 succeeded in %2.").arg(number, durationText(run.seconds)) + u' '
                 + (changes.isEmpty() ? Tr::tr("No row changed.") : Tr::tr("Rows: %1.").arg(changes)))};
    for (const LoadReport &step : run.loads)
        messages += stepMessages(step, actions);
    // The Run Log has every warning. The bar repeats those that can be acted on.
    messages.erase(std::remove_if(messages.begin() + 1, messages.end(),
                                  [](const Message &message) { return !message.action; }),
                   messages.end());
    return messages.mid(0, mostMessagesInBar);
}

} // namespace starwright
