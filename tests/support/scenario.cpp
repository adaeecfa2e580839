#include "tests/support/scenario.h"

#include "engine/database/database.h"
#include "engine/deploy/deploy.h"
#include "engine/deploy/records.h"
#include "engine/load/personalkey.h"
#include "engine/run/rehearsal.h"
#include "model/files/projectfolder.h"
#include "tests/support/accounts.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

namespace starwright {
namespace {

struct Surprise
{
    QString text;
};

void insist(bool holds, const QString &otherwise)
{
    if (!holds)
        throw Surprise{otherwise};
}

void insistEqual(const QStringList &actual, const QStringList &expected, const QString &what)
{
    insist(
        actual == expected,
        QString("%1\nexpected:\n  %2\nfound:\n  %3").arg(what, expected.join("\n  "), actual.join("\n  ")));
}

QJsonObject objectOf(const QString &json)
{
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(json.isEmpty() ? "{}" : json.toUtf8(), &error);
    insist(document.isObject(), "Bad JSON: " + error.errorString());
    return document.object();
}

QString beforeJson(const QString &text)
{
    return text.section(u'{', 0, 0).trimmed();
}

QJsonObject jsonIn(const QString &text)
{
    return objectOf(text.contains(u'{') ? text.mid(text.indexOf(u'{')) : QString());
}

/// `name type {…}`, or `name -> Dimension {…}`.
QJsonObject columnOf(const QString &line)
{
    QJsonObject column = jsonIn(line);
    const QString words = beforeJson(line);
    const bool isReference = words.contains(" -> ");
    const QString separator = isReference ? " -> " : " ";
    column["name"] = words.section(separator, 0, -2).trimmed();
    column[isReference ? "references" : "type"] = words.section(separator, -1);
    return column;
}

QMap<QString, qint64> namedCounts(const Counts &counts)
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
            {"Rounded", counts.rounded},
            {"Deduplicated", counts.deduplicated},
            {"Announced", counts.announced}};
}

/// All that a run and its test must agree on.
QStringList outcomeOf(const RunReport &report)
{
    QStringList lines = {QString("status %1").arg(int(report.status))};
    for (const Problem &problem : report.problems)
        lines.append("refused: " + problem.message);
    for (const LoadReport &load : report.loads) {
        QString line = QString("%1: status %2").arg(load.name.text()).arg(int(load.status));
        for (const auto &[name, count] : namedCounts(load.counts).toStdMap())
            line += QString(", %1 %2").arg(name).arg(count);
        for (const StepReport &step : load.status == Status::Succeeded ? load.steps : QList<StepReport>()) {
            // Only a test looks for the deletes that a pattern passes over.
            if (step.step != ChainStep::Delta && step.step != ChainStep::Guards)
                line += QString(", %1 %2").arg(labelOf(step.step)).arg(step.rowsOut);
        }
        lines.append(line);
        for (const QString &warning : load.warnings)
            lines.append("warning: " + warning);
        if (load.error)
            lines.append(
                "error: " + load.error->message
                + (load.error->details.isEmpty() ? "" : "\n" + load.error->details.section('\n', 0, 0)));
    }
    return lines;
}

RunOptions optionsOf(const QString &argument, const QTimeZone &zone)
{
    RunOptions options;
    QStringList words = QProcess::splitCommand(argument);
    while (!words.isEmpty()) {
        const QString word = words.takeFirst();
        const auto next = [&] { return words.isEmpty() ? QString() : words.takeFirst(); };
        if (word == "at") {
            const QDate day = QDate::fromString(next(), Qt::ISODate);
            options.now = QDateTime(day, QTime::fromString(next(), Qt::ISODate), zone);
            insist(options.now.isValid(), "Bad time");
        } else if (word == "--from" || word == "--to") {
            (word == "--from" ? options.from : options.to) = QDate::fromString(next(), Qt::ISODate);
        } else if (word == "--synchronize-days" || word == "--loop-increment") {
            (word == "--loop-increment" ? options.loopIncrement : options.synchronizeDays) = next().toInt();
        } else if (word == "--override-guards") {
            options.overrideGuards = true;
        } else if (word == "--upstream") {
            options.upstream = true;
        } else if (word == "--reread") {
            options.reread = true;
        } else {
            options.names.append(word);
        }
    }
    return options;
}

QJsonObject jsonOf(const Connection &warehouse)
{
    if (warehouse.driver != Driver::Odbc)
        return {{"driver", "sqlite"}, {"path", warehouse.path}};
    return {{"driver", "odbc"},
            {"connectionString", warehouse.connectionString},
            {"passwordVariable", warehouse.passwordVariable}};
}

} // namespace

class ScenarioPlayer
{
public:
    ScenarioPlayer(const QString &folder, const Connection &warehouse) : m_folder(folder)
    {
        const QJsonObject connections = {{"files", objectOf(R"({"driver": "files", "path": "data"})")},
                                         {"warehouse", jsonOf(warehouse)}};
        merge("starwright.json", {{"format", 1}, {"name", "Scenario"}, {"connections", connections}});
    }

    Project project() const;
    void play(const Directive &directive);
    /// A run that went wrong must be expected to.
    void insistOnSuccess() const
    {
        insist(m_isOutcomeExpected || m_report.status == Status::Succeeded,
               "The last run failed:\n  " + outcomeOf(m_report).join("\n  "));
    }

    std::function<void(Project &)> amendment = [](Project &) {};

private:
    void write(const QString &path, const QByteArray &content) const;
    void merge(const QString &path, const QJsonObject &keys);
    void define(const Directive &directive);
    void give(const Directive &directive) const;
    void run(const QString &argument);
    void expect(const Directive &directive);
    void expectCounts(const QString &argument) const;
    void expectSteps(const Directive &directive) const;
    void expectRows(const Directive &directive) const;

    QDir m_folder;
    QHash<QString, QJsonObject> m_files;
    RunReport m_report;
    bool m_isOutcomeExpected = true;
};

void ScenarioPlayer::write(const QString &path, const QByteArray &content) const
{
    m_folder.mkpath(QFileInfo(path).path());
    QFile file(m_folder.filePath(path));
    insist(file.open(QIODevice::WriteOnly) && file.write(content) == content.size(), "Cannot write " + path);
}

void ScenarioPlayer::merge(const QString &path, const QJsonObject &keys)
{
    QJsonObject &object = m_files[path];
    for (const QString &key : keys.keys()) {
        if (keys[key].isNull())
            object.remove(key);
        else
            object[key] = keys[key];
    }
    write(path, QJsonDocument(object).toJson());
}

void ScenarioPlayer::define(const Directive &directive)
{
    const QString name = beforeJson(directive.argument);
    const QString path = QString("%1s/%2").arg(directive.verb, name);
    const bool continuesJson = directive.argument.count(u'{') > directive.argument.count(u'}');
    if (directive.verb == "source" && !m_files.contains(path + ".json"))
        merge(path + ".json",
              {{"connection", "files"}, {"file", name + ".csv"}, {"nullValues", QJsonArray{"NULL"}}});

    QJsonObject keys = jsonIn(directive.argument + (continuesJson ? directive.body.join(u' ') : QString()));
    if (!keys.contains("name"))
        keys["name"] = name;
    if (directive.verb == "transformation" && !keys.contains("type"))
        keys["type"] = "manual";
    if (!continuesJson && !directive.body.isEmpty()) {
        if (directive.verb == "transformation" || directive.verb == "load") {
            write(path + ".sql", directive.body.join(u'\n').toUtf8());
        } else {
            QJsonArray columns;
            for (const QString &line : directive.body)
                columns.append(columnOf(line));
            keys["columns"] = columns;
        }
    }
    merge(path + ".json", keys);
}

void ScenarioPlayer::give(const Directive &directive) const
{
    QString text;
    for (const QString &line : directive.body) {
        QStringList cells = cellsOf(line);
        cells.replaceInStrings("\"", "\"\"");
        text += u'"' + cells.join("\",\"") + "\"\n";
    }
    write("data/" + directive.argument + ".csv", text.toUtf8());
}

Project ScenarioPlayer::project() const
{
    const Result<ProjectFolder> folder = ProjectFolder::open(m_folder.path());
    insist(folder && folder->problems().isEmpty(),
           folder ? folder->problems().value(0).message : folder.problem().message);
    Project project = folder->project();
    amendment(project);
    return project;
}

/// Every run is also held to the promises that need no expectation.
void ScenarioPlayer::run(const QString &argument)
{
    insistOnSuccess();
    const Project current = project();
    const RunOptions options = optionsOf(argument, current.timeZone());
    Names tables = namesOf(allRecords());
    for (const Table &table : current.tables)
        tables << table.name << table.historyName();
    const QMap<Name, QStringList> before = dumpTables(current, tables);

    Job job;
    std::shared_ptr<Rehearsal> rehearsal = testLoads(current, options, job);
    insist(dumpTables(current, tables) == before, "The test changed the warehouse.");
    const QStringList flaws = flawsInAccounts(*rehearsal);
    insist(flaws.isEmpty(), flaws.join(u'\n'));
    const QStringList foretold = outcomeOf(rehearsal->report());
    rehearsal.reset();

    m_report = runLoads(current, options, job);
    m_isOutcomeExpected = false;
    const bool hasManualLoad =
        std::ranges::any_of(current.loads, [](const Load &load) { return load.pattern == Pattern::Manual; });
    if (!hasManualLoad)
        insistEqual(outcomeOf(m_report), foretold, "The run differs from its test.");
    if (m_report.status == Status::Refused)
        insist(dumpTables(current, tables) == before, "A refused run changed the warehouse.");
    for (const LoadReport &load : std::as_const(m_report.loads)) {
        if (load.status != Status::Failed
            || std::ranges::count(m_report.loads, load.table, &LoadReport::table) > 1)
            continue;
        const auto after = dumpTables(current, {load.table, load.table.text() + "_History"});
        for (const auto &[table, rows] : after.asKeyValueRange()) {
            // The run may have deployed the table, or a column, before the load failed.
            if (before.value(table).value(0) == rows.first())
                insistEqual(rows, before[table], "A failed load changed its table.");
        }
    }
    if (m_report.status != Status::Succeeded || hasManualLoad)
        return;
    const RunReport again = testLoads(current, options, job)->report();
    for (const LoadReport &load : again.loads) {
        const Counts &counts = load.counts;
        const bool changes = counts.inserted + counts.updated + counts.deleted + counts.repaired > 0;
        insist(load.status != Status::Failed
                   && (!changes || current.load(load.name)->pattern == Pattern::Full),
               "Running again would not leave things as they are:\n  " + outcomeOf(again).join("\n  "));
    }
}

void ScenarioPlayer::expectCounts(const QString &argument) const
{
    insistOnSuccess();
    const Name name = argument.contains(": ") ? argument.section(": ", 0, 0) : QString();
    const LoadReport *load = name.isEmpty() && !m_report.loads.isEmpty() ? &m_report.loads.last()
                                                                         : findNamed(m_report.loads, name);
    insist(load, "The run had no such load");
    const QStringList expected = argument.section(": ", -1).split(", ");
    QStringList actual;
    for (const QString &item : expected) {
        const QString label = item.section(u' ', 0, 0);
        actual.append(QString("%1 %2").arg(label).arg(namedCounts(load->counts).value(label, -1)));
    }
    insistEqual(actual, expected, "The counts differ.");
}

void ScenarioPlayer::expectSteps(const Directive &directive) const
{
    insistOnSuccess();
    const LoadReport *load = findNamed(m_report.loads, directive.argument.section(u' ', -1));
    insist(load, "The run had no such load");
    QStringList actual;
    for (const StepReport &step : load->steps)
        actual.append(QString("%1 %2").arg(labelOf(step.step)).arg(step.rowsOut));
    insistEqual(actual, directive.body, "The steps differ.");
}

void ScenarioPlayer::expectRows(const Directive &directive) const
{
    insistOnSuccess();
    const Project current = project();
    QString select = directive.argument;
    if (!select.startsWith("SELECT ")) {
        const Table *table = current.tableBehind(select);
        const std::unique_ptr<Dialect> dialect = warehouseDialect(current);
        Names columns;
        for (const QString &cell : cellsOf(directive.body.first()))
            columns.append(cell);
        select = sql("SELECT %1 FROM {%2}%3", commas(dialect->quotedAll(columns)), select,
                     table && table->kind == TableKind::Dimension ? " WHERE surrogate_key <> 0" : "");
    }
    const auto sorted = [](const QList<QStringList> &rows) {
        QStringList lines;
        for (const QStringList &row : rows)
            lines.append(u'[' + row.join("] [") + u']');
        lines.sort();
        return lines;
    };
    QList<QStringList> expected;
    for (const QString &line : directive.body.mid(1))
        expected.append(cellsOf(line));
    insistEqual(sorted(queryWarehouse(current, select)), sorted(expected), "The rows differ.");
}

void ScenarioPlayer::expect(const Directive &directive)
{
    const QString kind = directive.argument.section(u' ', 0, 0);
    const QStringList outcome = outcomeOf(m_report);
    if (directive.argument == "no warning") {
        insistEqual(outcome.filter(QRegularExpression("^warning: ")), {}, "There are warnings.");
    } else if (directive.argument == "nothing to deploy") {
        insistOnSuccess();
        Job job;
        const Result<Plan> plan = planDeployment(project(), job);
        insist(plan && plan->refusals.isEmpty(), "There is no plan.");
        insist(plan->changes.isEmpty(), "There is a change: " + plan->changes.value(0).summary);
    } else if (kind == "error" || kind == "refused" || kind == "warning") {
        QStringList candidates = outcome.filter(QRegularExpression("^" + kind + ": "));
        for (const QString &part : QStringList{directive.argument.section(u' ', 1)} + directive.body)
            candidates = candidates.filter(part);
        insist(!candidates.isEmpty(), "No such message:\n  " + outcome.join("\n  "));
        m_isOutcomeExpected = m_isOutcomeExpected || kind != "warning";
    } else if (kind == "steps") {
        expectSteps(directive);
    } else if (directive.body.isEmpty()) {
        expectCounts(directive.argument);
    } else {
        expectRows(directive);
    }
}

void ScenarioPlayer::play(const Directive &directive)
{
    if (QStringList{"source", "transformation", "table", "load"}.contains(directive.verb))
        define(directive);
    else if (directive.verb == "settings")
        merge("starwright.json", jsonIn(directive.argument));
    else if (directive.verb == "key")
        qputenv(personalKeyVariable, directive.argument.toUtf8());
    else if (directive.verb == "given")
        give(directive);
    else if (directive.verb == "sql")
        alterWarehouse(project(), directive.argument);
    else if (directive.verb == "run")
        run(directive.argument);
    else if (directive.verb == "expect")
        expect(directive);
    else
        insist(false, "Unknown directive " + directive.verb);
}

ScenarioFolder::ScenarioFolder(const Connection &warehouse)
    : m_player(std::make_unique<ScenarioPlayer>(m_folder.path(), warehouse))
{}

ScenarioFolder::~ScenarioFolder() = default;

void ScenarioFolder::play(const QList<Directive> &directives)
{
    QString place;
    QString wrong;
    try {
        for (const Directive &directive : QTest::currentTestFailed() ? QList<Directive>() : directives) {
            place = directive.place;
            m_player->play(directive);
        }
        m_player->insistOnSuccess();
        return;
    } catch (const Surprise &surprise) {
        wrong = surprise.text;
    } catch (const Failure &failure) {
        wrong = failure.problem.message;
    }
    qWarning().noquote() << wrong;
    QFAIL(qPrintable(place));
}

void ScenarioFolder::amend(std::function<void(Project &)> change)
{
    m_player->amendment = std::move(change);
}

Project ScenarioFolder::project() const
{
    return m_player->project();
}

} // namespace starwright
