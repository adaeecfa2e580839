#include "engine/scenarios/savedtests.h"

#include "engine/deploy/records.h"
#include "engine/scenarios/foundrows.h"
#include "engine/scenarios/malformed.h"
#include "engine/scenarios/scenarioplayer.h"
#include "model/scenario/madeupvalues.h"
#include "model/tr.h"

#include <QElapsedTimer>
#include <QMessageAuthenticationCode>
#include <QTemporaryDir>
#include <QUuid>

namespace starwright {
namespace {

constexpr auto keyOfSavedTests = "saved test";

/// A new database on the server of a project's warehouse.
class ThrowAwayDatabase
{
public:
    explicit ThrowAwayDatabase(const Project &project);

    const Connection &connection() const { return m_connection; }
    Result<qint64> drop();

private:
    std::unique_ptr<Database> m_server;
    Connection m_connection;
};

ThrowAwayDatabase::ThrowAwayDatabase(const Project &project) : m_connection(project.settings.warehouse())
{
    if (m_connection.driver != Driver::Odbc)
        throw Failure(
            {.message = Tr::tr("The warehouse is an SQLite file, so there is no server to test on.")});
    m_server = openWarehouse(project, Access::Write);
    const QString name = "starwright_test_" + QUuid::createUuid().toString(QUuid::Id128);
    m_connection.throwAwayDatabase = name;
    try {
        m_server->execute("CREATE DATABASE " + name);
    } catch (const DatabaseFailure &failure) {
        throw Failure({.message = Tr::tr("No throw-away database could be created on the server. Its user "
                                         "needs the right CREATEDB. The server said: %1")
                                      .arg(failure.reason)});
    }

    // A driver or DSN that has its own idea of the database must not lead the test to the real one.
    Project reaching = project;
    reaching.settings.setConnection(m_connection);
    const Result<QList<Record>> reached =
        attempt([&] { return openWarehouse(reaching, Access::Read)->records("SELECT current_database()"); });
    if (!reached || *reached != QList<Record>{{name}}) {
        (void)drop();
        throw Failure(reached
                          ? Problem{.message = Tr::tr(
                                        "The warehouse’s connection cannot be led to a throw-away database. "
                                        "Name the database in its connection string, as Database.")}
                          : reached.problem());
    }
}

Result<qint64> ThrowAwayDatabase::drop()
{
    return attempt([this] { return m_server->execute("DROP DATABASE " + m_connection.throwAwayDatabase); });
}

/// Shows a token as the made-up value that it stands for.
class TokenSpeller
{
public:
    void useKey(const QString &key) { m_key = key.toUtf8(); }

    void learn(const Directive &directive, const Project &project)
    {
        const ScenarioRows stated = ScenarioRows::of(directive);
        const Source *source = project.source(directive.subject());
        for (qsizetype place = 0; place < stated.heading.size(); ++place) {
            const Column *column = source ? findNamed(source->columns, stated.heading[place]) : nullptr;
            for (const ScenarioRow &row : stated.rows) {
                const ScenarioCell cell = inFixedSpelling(row.value(place), column ? column->type : Type());
                if (cell && isMadeUp(cell, column ? column->type : Type())) {
                    m_values.insert(
                        QMessageAuthenticationCode::hash(cell->toUtf8(), m_key, QCryptographicHash::Sha256)
                            .toHex(),
                        *cell);
                }
            }
        }
    }

    void respell(QList<ScenarioRow> &rows) const
    {
        for (ScenarioRow &row : rows) {
            for (ScenarioCell &cell : row) {
                if (!cell)
                    continue;
                // A token may be one part of a Source ID.
                QStringList parts = cell->split(u'|');
                for (QString &part : parts)
                    part = m_values.value(part, part);
                cell = parts.join(u'|');
            }
        }
    }

private:
    QByteArray m_key = keyOfSavedTests;
    QHash<QString, QString> m_values;
};

/// A test that holds nothing but rows can reach nothing but its own folder and warehouse.
std::optional<QString> objectionToDirective(const Project &project, const Directive &directive)
{
    switch (directive.kind()) {
    case DirectiveKind::Include:
    case DirectiveKind::Settings:
    case DirectiveKind::Definition:
        return Tr::tr("A saved test uses the project’s own model. One with “%1” is played only by the "
                      "command verify with --trusted.")
            .arg(directive.verb);
    case DirectiveKind::Sql:
    case DirectiveKind::ExpectQuery:
        return Tr::tr("A saved test holds no SQL. Expect the rows of a Transformation instead, or play it by "
                      "the command verify with --trusted.");
    case DirectiveKind::ExpectRows: break;
    default: return {};
    }
    Names readable = namesOf(project.transformations) + namesOf(allRecords());
    for (const Table &table : project.tables)
        readable += table.allNames();
    if (readable.contains(directive.subject()))
        return {};
    return withNearestName(Tr::tr("The project has no Table or Transformation %1.").arg(directive.argument),
                           directive.subject(), readable);
}

ScenarioFindings objectionsToTest(const Project &project, const SavedTest &test,
                                  const QList<Directive> &directives, const SavedTestOptions &options)
{
    ScenarioFindings findings;
    const auto object = [&](int line, const QString &message) {
        findings.append({.file = test.path(), .line = line, .message = message, .isMalformed = true});
    };
    for (const Directive &directive : options.isTrusted ? QList<Directive>() : directives) {
        if (const std::optional<QString> objection = objectionToDirective(project, directive))
            object(directive.line, *objection);
    }
    for (const PersonalCells::Leak &leak : PersonalCells(project).leaksIn(test)) {
        object(leak.line, Tr::tr("%1 of %2 is personal data, and this value may be real. Use text that "
                                 "starts with “fake”, a number below 1000 or a day of 1900.")
                              .arg(leak.column.column.text(), leak.column.object.text()));
    }
    if (std::ranges::none_of(directives, [](const Directive &each) {
            return each.verb == "expect" || each.kind() == DirectiveKind::Unknown;
        }))
        object(directives.isEmpty() ? 1 : directives.last().line,
               Tr::tr("The test expects nothing, so it could never fail. Add what is to come out."));
    return findings;
}

/// A draft is played where it is named, as in a test.
RunReport runWithNamedDrafts(const Project &project, const RunOptions &options, Job &job)
{
    Project finalized = project;
    for (Load &load : finalized.loads)
        load.draft = load.draft && !options.names.contains(load.name);
    return runLoads(finalized, options, job);
}

ScenarioFindings findingsOfPlaying(const Project &project, const QList<Directive> &directives,
                                   const Connection &warehouse, Job &job)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw Failure(
            {.message = Tr::tr("No temporary folder could be created: %1.").arg(folder.errorString())});
    ScenarioProject copy(folder.path(), project, warehouse);
    copy.useKey(keyOfSavedTests);
    ScenarioPlayer player(copy, project.absolutePath("tests/projects"));
    TokenSpeller speller;
    player.hooks.run = runWithNamedDrafts;
    player.hooks.respell = [&](QList<ScenarioRow> &rows) { speller.respell(rows); };
    player.hooks.play = [&](const Directive &directive) {
        if (directive.kind() == DirectiveKind::Key && directive.argument.isEmpty())
            throw MalformedScenario(
                Tr::tr("The key is empty. Write any text after it, or leave the line out."));
        if (directive.kind() == DirectiveKind::Key)
            speller.useKey(directive.argument);
        if (directive.kind() == DirectiveKind::Given || directive.kind() == DirectiveKind::ExpectRows)
            speller.learn(directive, project);
        return false;
    };
    return player.play(directives, job);
}

} // namespace

SavedTestResult playSavedTest(const Project &project, const SavedTest &test, const SavedTestOptions &options,
                              Job &job)
{
    QElapsedTimer timer;
    timer.start();
    const QList<Directive> directives = parseScenario(test.path(), test.text);
    ScenarioFindings findings = objectionsToTest(project, test, directives, options);
    const auto refuse = [&](const QString &message) {
        findings.append({.file = test.path(), .message = message, .isMalformed = true});
    };
    std::optional<ThrowAwayDatabase> database;
    if (findings.isEmpty()) {
        const Result<ScenarioFindings> played = attempt([&] {
            return findingsOfPlaying(
                project, directives,
                options.onServer ? database.emplace(project).connection() : Settings().warehouse(), job);
        });
        if (played)
            findings = *played;
        else
            refuse(played.problem().message);
    }
    if (const Result<qint64> dropped = database ? database->drop() : Result<qint64>(0); !dropped) {
        refuse(Tr::tr("The throw-away database %1 is left on the server. Drop it by hand. %2")
                   .arg(database->connection().throwAwayDatabase, dropped.problem().message));
    }

    const Status status = job.isCancelled()                                              ? Status::Cancelled
                          : findings.isEmpty()                                           ? Status::Succeeded
                          : std::ranges::any_of(findings, &ScenarioFinding::isMalformed) ? Status::Refused
                                                                                         : Status::Failed;
    return {test.name, status, double(timer.nsecsElapsed()) / 1e9, findings};
}

} // namespace starwright
