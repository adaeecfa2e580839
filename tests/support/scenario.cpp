#include "tests/support/scenario.h"

#include "engine/load/personalkey.h"
#include "tests/support/promises.h"
#include "tests/support/redoing.h"
#include "tests/support/textfiles.h"

#include <QRegularExpression>
#include <QTest>

namespace starwright {
namespace {

ScenarioProject emptyScenarioProject(const QString &folder, const Connection &warehouse)
{
    ScenarioProject project(folder, {.settings = {.name = "Scenario"}}, warehouse);
    project.writeFiles();
    return project;
}

/// The key goes where a user's would, so that programs which a test starts find it too.
bool playsKey(const Directive &directive)
{
    return directive.kind() == DirectiveKind::Key
           && qputenv(personalKeyVariable, directive.argument.toUtf8());
}

} // namespace

QList<Directive> readScenario(const QString &path)
{
    const QList<Directive> directives = parseScenario(path, QString::fromUtf8(textOfFile(path)));
    return directives.isEmpty() ? QList<Directive>{{path, 1, "unreadable"}} : directives;
}

ScenarioFolder::ScenarioFolder(const Connection &warehouse)
    : m_player(emptyScenarioProject(m_folder.path(), warehouse),
               STARWRIGHT_SOURCE_DIR "/tests/scenarios/projects")
{
    m_player.hooks.run = runHeldToPromises;
    m_player.hooks.play = playsKey;
}

void ScenarioFolder::undoEachRun()
{
    m_player.hooks.run = [](const Project &project, const RunOptions &options, Job &job) {
        return runUndoneAndRedone(project, options, job, runHeldToPromises);
    };
}

void ScenarioFolder::play(const QList<Directive> &directives)
{
    if (QTest::currentTestFailed())
        return;
    Job job;
    const ScenarioFindings findings = m_player.play(directives, job);
    for (const ScenarioFinding &finding : findings)
        qWarning().noquote() << finding.place() + ": " + finding.lines().join("\n  ");
    QVERIFY2(findings.isEmpty(), qPrintable(findings.value(0).place()));
}

void ScenarioFolder::play(const QString &text)
{
    const qsizetype start = text.indexOf(QRegularExpression(R"(\S)"));
    const qsizetype margin = start - text.lastIndexOf(u'\n', start) - 1;
    QStringList lines = text.split(u'\n');
    for (QString &line : lines)
        line.remove(0, margin);
    play(parseScenario("script", lines.join(u'\n')));
}

} // namespace starwright
