#include "engine/scenarios/scenarioplayer.h"

#include "engine/deploy/deploy.h"
#include "engine/scenarios/foundrows.h"
#include "engine/scenarios/malformed.h"
#include "engine/undo/undo.h"
#include "model/files/filestore.h"
#include "model/tr.h"

namespace starwright {
namespace {

Failure surprise(const QString &message, const QStringList &lines = {})
{
    return Failure({.message = (QStringList{message} + lines).join(u'\n')});
}

QStringList messagesOfKind(const RunReport &report, const QString &kind)
{
    QStringList messages = labelledMessages(report);
    messages.removeIf([&](const QString &message) { return !message.startsWith(kind + ": "); });
    return messages;
}

} // namespace

QList<std::pair<QString, qint64>> labelledCounts(const Counts &counts)
{
    return {{"Read", counts.read},
            {"Insert", counts.inserted},
            {"Update", counts.updated},
            {"Delete", counts.deleted},
            {"Unchanged", counts.unchanged},
            {"Ignored", counts.ignored},
            {"Orphans", counts.orphans},
            {"Repaired", counts.repaired},
            {"Quarantined", counts.quarantined},
            {"Deduplicated", counts.deduplicated},
            {"Announced", counts.announced},
            {"Rounded", counts.rounded}};
}

QStringList labelledMessages(const RunReport &report)
{
    QStringList lines;
    for (const Problem &problem : report.problems)
        lines.append("refused: " + problem.message);
    for (const LoadReport &load : report.loads) {
        for (const QString &warning : load.warnings)
            lines.append("warning: " + warning);
        if (load.error) {
            const QString &details = load.error->details;
            lines.append("error: " + load.error->message
                         + (details.isEmpty() ? QString() : u'\n' + details.section(u'\n', 0, 0)));
        }
    }
    return lines;
}

RunOptions optionsOfRun(const Directive &directive, const QTimeZone &zone)
{
    RunOptions options;
    const QHash<QString, bool *> switches = {{"--override-guards", &options.overrideGuards},
                                             {"--upstream", &options.upstream},
                                             {"--reread", &options.reread}};
    QStringList words = runWords(directive.argument);
    const auto next = [&] { return words.isEmpty() ? QString() : words.takeFirst(); };
    while (!words.isEmpty()) {
        const QString word = next();
        bool isValid = true;
        if (word == "at") {
            const QDate day = QDate::fromString(next(), Qt::ISODate);
            const QTime time = QTime::fromString(next(), Qt::ISODate);
            options.now = QDateTime(day, time, zone.isValid() ? zone : QTimeZone::utc());
            if (!time.isValid() || !options.now.isValid())
                throw MalformedScenario(Tr::tr("Write the time of a run like this: at 2026-03-01 06:00."));
        } else if (word == "--from" || word == "--to") {
            QDate &day = word == "--from" ? options.from : options.to;
            day = QDate::fromString(next(), Qt::ISODate);
            if (!day.isValid())
                throw MalformedScenario(Tr::tr("%1 takes a day such as 2026-03-01.").arg(word));
        } else if (word == "--synchronize-days" || word == "--loop-increment") {
            (word == "--loop-increment" ? options.loopIncrement : options.synchronizeDays) =
                next().toInt(&isValid);
            if (!isValid)
                throw MalformedScenario(Tr::tr("%1 takes a whole number.").arg(word));
        } else if (switches.contains(word)) {
            *switches[word] = true;
        } else if (word.startsWith("--")) {
            throw MalformedScenario(Tr::tr("There is no option %1.").arg(word));
        } else {
            options.names.append(word);
        }
    }
    return options;
}

Project ScenarioPlayer::project() const
{
    Project current = m_project.project();
    hooks.amend(current);
    return current;
}

ScenarioFindings ScenarioPlayer::play(const QList<Directive> &directives, Job &job)
{
    try {
        playAll(directives, 0, job);
        insistOnSuccess();
    } catch (const MalformedScenario &fault) {
        m_findings.append({.file = m_current.file,
                           .line = fault.line > 0 ? fault.line : m_current.line,
                           .message = fault.problem.message,
                           .isMalformed = true});
    } catch (const Failure &failure) {
        m_findings.append({m_current.file, m_current.line, failure.problem.message});
    }
    return std::exchange(m_findings, {});
}

void ScenarioPlayer::playAll(const QList<Directive> &directives, int depth, Job &job)
{
    constexpr int deepest = 8;
    for (const Directive &directive : directives) {
        m_current = directive;
        job.stopIfCancelled();
        if (hooks.play(directive))
            continue;
        if (directive.kind() != DirectiveKind::Include) {
            playOne(directive, job);
            continue;
        }
        const QString name = fileStemFor(directive.argument, {}) + ".project";
        const Result<FileContent> content = FileStore(m_includes).read(name);
        const QString path = QDir(m_includes).filePath(name);
        if (!content || !*content)
            throw MalformedScenario(Tr::tr("There is no file at %1.").arg(path));
        if (depth == deepest)
            throw MalformedScenario(Tr::tr("%1 inserts itself.").arg(path));
        playAll(parseScenario(path, QString::fromUtf8(**content)), depth + 1, job);
    }
}

void ScenarioPlayer::playOne(const Directive &directive, Job &job)
{
    switch (directive.kind()) {
    case DirectiveKind::Settings: m_project.changeSettings(directive); break;
    case DirectiveKind::Definition: m_project.define(directive); break;
    case DirectiveKind::Sql: runByHand(project(), directive.argument); break;
    case DirectiveKind::Key: m_project.useKey(directive.argument); break;
    case DirectiveKind::Given: m_project.give(directive); break;
    case DirectiveKind::Run: {
        insistOnSuccess();
        const Project current = project();
        m_report = hooks.run(current, optionsOfRun(directive, current.timeZone()), job);
        if (m_report.status != Status::Succeeded)
            m_failedRun = directive;
        break;
    }
    case DirectiveKind::Undo: undo(directive, job); break;
    case DirectiveKind::ExpectCounts: expectCounts(directive); break;
    case DirectiveKind::ExpectMessage: expectMessage(directive); break;
    case DirectiveKind::ExpectSteps:
        insistOnSuccess();
        expectSteps(directive);
        break;
    case DirectiveKind::ExpectRows:
    case DirectiveKind::ExpectQuery: expectRows(directive, job); break;
    case DirectiveKind::ExpectNoWarning:
        if (const QStringList warnings = messagesOfKind(m_report, "warning"); !warnings.isEmpty())
            throw surprise(Tr::tr("The run gave warnings."), warnings);
        break;
    case DirectiveKind::ExpectDeployed:
        insistOnSuccess();
        expectDeployed(job);
        break;
    case DirectiveKind::Include:
    case DirectiveKind::Unknown:
        throw MalformedScenario(
            Tr::tr("“%1” is no directive. Start a line with given, run or expect, and indent rows.")
                .arg(directive.verb));
    }
}

void ScenarioPlayer::undo(const Directive &directive, Job &job)
{
    insistOnSuccess();
    if (!directive.argument.isEmpty() || !directive.body.isEmpty())
        throw MalformedScenario(Tr::tr("undo stands alone, and takes back the latest run."));
    const Result<UndoPlan> plan = undoRun(project(), {}, job);
    m_report = {.problems = plan ? plan->refusals : Problems{plan.problem()}};
    if (!m_report.problems.isEmpty())
        m_failedRun = directive;
}

void ScenarioPlayer::insistOnSuccess()
{
    if (!m_failedRun)
        return;
    m_current = *std::exchange(m_failedRun, {});
    throw surprise(Tr::tr("The run did not succeed."), labelledMessages(m_report));
}

const LoadReport &ScenarioPlayer::loadOf(const Directive &directive) const
{
    const Name name = directive.subject();
    if (m_report.loads.isEmpty())
        throw MalformedScenario(Tr::tr("No Load has run yet. Put a run before this line."));
    const LoadReport *load = name.isEmpty() ? &m_report.loads.last() : findNamed(m_report.loads, name);
    if (!load) {
        throw MalformedScenario(withNearestName(Tr::tr("The run had no Load %1.").arg(name.text()), name,
                                                namesOf(m_report.loads)));
    }
    return *load;
}

void ScenarioPlayer::expectMessage(const Directive &directive)
{
    const QString kind = directive.argument.section(u' ', 0, 0);
    QStringList candidates = messagesOfKind(m_report, kind);
    for (const QString &part : QStringList{directive.argument.section(u' ', 1)} + directive.body)
        candidates = candidates.filter(part);
    if (candidates.isEmpty())
        throw surprise(Tr::tr("The run gave no such message."), labelledMessages(m_report));
    if (kind != "warning")
        m_failedRun.reset();
}

void ScenarioPlayer::expectCounts(const Directive &directive)
{
    insistOnSuccess();
    const LoadReport &load = loadOf(directive);
    const QList<std::pair<QString, qint64>> counts = labelledCounts(load.counts);
    Names heading;
    RowDifference difference{directive.line};
    for (const auto &[label, number] : directive.counts()) {
        const auto count = std::ranges::find(counts, label, &std::pair<QString, qint64>::first);
        bool isNumber = false;
        const qint64 expected = number.toLongLong(&isNumber);
        if (count == counts.end() || !isNumber) {
            throw MalformedScenario(Tr::tr("“%1” is no count. Write counts like Insert 2, Update 0, or "
                                           "indent a heading beneath a table’s name.")
                                        .arg((label + u' ' + number).trimmed()));
        }
        if (expected != count->second)
            difference.cells.append(heading.size());
        heading.append(label);
        difference.expected.append(number);
        difference.found.append(QString::number(count->second));
    }
    if (!difference.cells.isEmpty()) {
        m_findings.append({directive.file,
                           directive.line,
                           Tr::tr("The counts of %1 differ.").arg(load.name.text()),
                           heading,
                           {difference}});
    }
}

void ScenarioPlayer::expectSteps(const Directive &directive) const
{
    QStringList found;
    for (const StepReport &step : loadOf(directive).steps)
        found.append(labelOf(step.step) + u' ' + QString::number(step.rowsOut));
    if (found != directive.body)
        throw surprise(Tr::tr("The steps differ. They were:"), found);
}

void ScenarioPlayer::expectRows(const Directive &directive, Job &job)
{
    insistOnSuccess();
    ScenarioRows stated = rectangularRows(directive);
    const bool isQuery = directive.kind() == DirectiveKind::ExpectQuery;
    FoundRows found = isQuery ? rowsOfQuery(project(), directive.argument)
                              : rowsOfObject(project(), directive.subject(), stated.heading, job);
    if (found.columns.size() != stated.heading.size())
        throw MalformedScenario(Tr::tr("The query has %n column(s). Give the heading as many.", nullptr,
                                       int(found.columns.size())));
    for (ScenarioRow &row : stated.rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            row[column] = inFixedSpelling(row[column], found.columns[column].type);
    }
    hooks.respell(stated.rows);
    hooks.respell(found.rows);
    const QList<RowDifference> rows = differencesBetween(stated.rows, directive.bodyLines.mid(1), found.rows);
    if (!rows.isEmpty()) {
        const QString message = isQuery ? Tr::tr("The rows of the query differ.")
                                        : Tr::tr("The rows of %1 differ.").arg(directive.argument);
        m_findings.append({directive.file, directive.line, message, stated.heading, rows});
    }
}

void ScenarioPlayer::expectDeployed(Job &job) const
{
    const Result<Plan> plan = planDeployment(project(), job);
    if (!plan || !plan->refusals.isEmpty())
        throw Failure(plan ? plan->refusals.first() : plan.problem());
    if (!plan->changes.isEmpty())
        throw surprise(Tr::tr("There is something to deploy."), {plan->changes.first().summary});
}

} // namespace starwright
