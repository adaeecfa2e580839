#pragma once

#include "engine/run/run.h"
#include "engine/scenarios/finding.h"
#include "engine/scenarios/scenarioproject.h"

namespace starwright {

/// Where a caller of the player adds checks or directives of its own. Any of them may throw a `Failure`.
struct ScenarioHooks
{
    /// Does what a `run` asks for.
    std::function<RunReport(const Project &, const RunOptions &, Job &)> run = runLoads;
    /// Is offered each directive first, and says whether it has played it.
    std::function<bool(const Directive &)> play = [](const Directive &) { return false; };
    /// Changes the project each time that it is read.
    std::function<void(Project &)> amend = [](Project &) {};
    /// Changes both the expected and the found rows before they are compared.
    std::function<void(QList<ScenarioRow> &)> respell = [](QList<ScenarioRow> &) {};
};

/// Plays scenarios, which docs/testing.md describes. It trusts them: one may run any SQL and name any file.
class ScenarioPlayer
{
public:
    /// `includes` is the folder of the files that `project` names.
    ScenarioPlayer(ScenarioProject project, QString includes)
        : m_project(std::move(project)), m_includes(std::move(includes))
    {}

    /// It goes on after rows or counts that differ, and stops at anything else. It may be called again.
    ScenarioFindings play(const QList<Directive> &directives, Job &job);
    /// As the scenario has left it. It may throw a `Failure`.
    Project project() const;

    ScenarioHooks hooks;

private:
    void playAll(const QList<Directive> &directives, int depth, Job &job);
    void playOne(const Directive &directive, Job &job);
    void undo(const Directive &directive, Job &job);
    void insistOnSuccess();
    const LoadReport &loadOf(const Directive &directive) const;
    void expectMessage(const Directive &directive);
    void expectCounts(const Directive &directive);
    void expectSteps(const Directive &directive) const;
    void expectRows(const Directive &directive, Job &job);
    void expectDeployed(Job &job) const;

    ScenarioProject m_project;
    QString m_includes;
    RunReport m_report;
    /// The run whose failure is yet to be expected.
    std::optional<Directive> m_failedRun;
    Directive m_current;
    ScenarioFindings m_findings;
};

/// By the labels that scenarios give them.
QList<std::pair<QString, qint64>> labelledCounts(const Counts &counts);
/// A report's problems, warnings and errors, each after `refused: `, `warning: ` or `error: `.
QStringList labelledMessages(const RunReport &report);
/// What a `run` says. It throws a `Failure` if that is malformed.
RunOptions optionsOfRun(const Directive &directive, const QTimeZone &zone);

} // namespace starwright
