#include "engine/scenarios/scenarioproject.h"

#include "engine/scenarios/malformed.h"
#include "model/choices.h"
#include "model/files/projectfolder.h"
#include "model/tr.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace starwright {
namespace {

/// No value of a test is spelled like this, so the text NULL can be told from NULL.
constexpr auto givenNull = "\x1fNULL\x1f";
constexpr auto givenFilePrefix = "given-";

QString beforeJson(const QString &text)
{
    return text.section(u'{', 0, 0).trimmed();
}

QJsonObject jsonIn(const QString &text)
{
    if (!text.contains(u'{'))
        return {};
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text.mid(text.indexOf(u'{')).toUtf8(), &error);
    if (!document.isObject())
        throw MalformedScenario(Tr::tr("This is not valid JSON: %1.").arg(error.errorString()));
    return document.object();
}

/// `name type {…}`, or `name -> Dimension {…}`.
QJsonObject definedColumn(const QString &line)
{
    QJsonObject column = jsonIn(line);
    const QString words = beforeJson(line);
    const bool isReference = words.contains(" -> ");
    const QString separator = isReference ? " -> " : " ";
    column["name"] = words.section(separator, 0, -2).trimmed();
    column[isReference ? "references" : "type"] = words.section(separator, -1);
    return column;
}

QByteArray givenCsvLine(const ScenarioRow &row, const QString &null)
{
    QStringList cells;
    for (const ScenarioCell &cell : row)
        cells.append(cell.value_or(null).replace(u'"', "\"\""));
    return (u'"' + cells.join("\",\"") + "\"\n").toUtf8();
}

/// The same columns, from a CSV file in the one spelling of each type.
Source readingGivenRows(const Source &original, qsizetype number)
{
    Source source{.name = original.name,
                  .id = original.id,
                  .connection = "files",
                  .file = givenFilePrefix + QString::number(number) + ".csv",
                  .columns = original.columns,
                  .nullValues = {givenNull},
                  .delimiter = ",",
                  .headerRow = 1,
                  .decimalSeparator = ".",
                  .encoding = "UTF-8"};
    for (Column &column : source.columns) {
        column.header.clear();
        column.format.clear();
    }
    return source;
}

template<class T>
T valueOrFailure(Result<T> result)
{
    if (!result)
        throw Failure(result.problem());
    return std::move(*result);
}

} // namespace

ScenarioProject::ScenarioProject(const QString &folder, const Project &model, const Connection &warehouse)
    : m_folder(folder), m_start(model)
{
    m_start.folder = folder;
    m_start.environment = {};
    m_start.layout = {};
    m_start.tests = {};
    m_start.settings.environments = {};
    m_start.settings.connections = {{"files", Driver::Files, "data"}, warehouse};
    for (qsizetype index = 0; index < m_start.sources.size(); ++index) {
        m_start.sources[index] = readingGivenRows(model.sources[index], index + 1);
        replaceRows(m_start.sources[index], {});
    }
}

Project ScenarioProject::project() const
{
    if (m_files.isEmpty())
        return m_start;
    const ProjectFolder folder = valueOrFailure(ProjectFolder::open(m_folder.path()));
    if (!folder.problems().isEmpty())
        throw MalformedScenario(folder.problems().first().message);
    Project project = folder.project();
    project.throwAwayKey = m_start.throwAwayKey;
    if (const Connection warehouse = m_start.settings.warehouse(); !warehouse.throwAwayDatabase.isEmpty())
        project.settings.setConnection(warehouse);
    return project;
}

void ScenarioProject::writeFiles()
{
    if (!m_files.isEmpty())
        return;
    ProjectFolder folder = valueOrFailure(ProjectFolder::create(m_folder.path(), m_start.settings));
    valueOrFailure(folder.save(m_start));
    const FileStore store(m_folder.path());
    for (const Object &object : m_start.objects()) {
        const ObjectRef ref = refOf(object);
        const QString path = folder.fileOf(ref);
        m_paths.insert({keyOf(ref.kind), ref.name}, path);
        m_files.insert(path, QJsonDocument::fromJson(valueOrFailure(store.read(path)).value_or("")).object());
    }
}

void ScenarioProject::write(const QString &path, const QByteArray &content) const
{
    m_folder.mkpath(QFileInfo(path).path());
    QFile file(m_folder.filePath(path));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush())
        throw Failure(
            {.message = Tr::tr("%1 could not be written: %2.").arg(file.fileName(), file.errorString())});
}

void ScenarioProject::merge(const QString &path, const QJsonObject &keys)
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

void ScenarioProject::changeSettings(const Directive &directive)
{
    writeFiles();
    merge("starwright.json", jsonIn(directive.argument));
}

void ScenarioProject::define(const Directive &directive)
{
    writeFiles();
    const QString name = beforeJson(directive.argument);
    const QString stem = fileStemFor(name, {});
    const QString path = m_paths.value({directive.verb, name}, directive.verb + "s/" + stem + ".json");
    const bool continuesJson = directive.argument.count(u'{') > directive.argument.count(u'}');
    if (directive.verb == "source" && !m_files.contains(path))
        merge(path, {{"connection", "files"}, {"file", stem + ".csv"}, {"nullValues", QJsonArray{"NULL"}}});

    QJsonObject keys = jsonIn(directive.argument + (continuesJson ? directive.body.join(u' ') : QString()));
    if (!keys.contains("name"))
        keys["name"] = name;
    if (directive.verb == "transformation" && !keys.contains("type"))
        keys["type"] = "manual";
    if (!continuesJson && !directive.body.isEmpty()) {
        if (directive.verb == "transformation" || directive.verb == "load") {
            write(sqlPathBeside(path), directive.body.join(u'\n').toUtf8());
        } else {
            QJsonArray columns;
            for (const QString &line : directive.body)
                columns.append(definedColumn(line));
            keys["columns"] = columns;
        }
    }
    merge(path, keys);
}

void ScenarioProject::give(const Directive &directive) const
{
    // A scenario that defines Sources may give any file, ragged or not, and before its Source is there.
    const Project current = m_start.sources.isEmpty() ? m_start : project();
    const Source *source = current.source(directive.subject());
    if (source && source->nullValues == QStringList{givenNull} && source->file.startsWith(givenFilePrefix)) {
        replaceRows(*source, directive);
        return;
    }
    if (m_files.isEmpty()) {
        throw MalformedScenario(
            withNearestName(Tr::tr("The project has no Source %1.").arg(directive.argument),
                            directive.argument, namesOf(current.sources)));
    }
    QByteArray text;
    for (const QString &line : directive.body)
        text += givenCsvLine(parseScenarioRow(line), "NULL");
    write("data/" + fileStemFor(directive.argument, {}) + ".csv", text);
}

void ScenarioProject::replaceRows(const Source &source, const Directive &directive) const
{
    const ScenarioRows stated = rectangularRows(directive);
    for (const Name &name : stated.heading) {
        if (!findNamed(source.columns, name)) {
            throw MalformedScenario(
                withNearestName(Tr::tr("%1 has no column %2.").arg(source.name.text(), name.text()), name,
                                namesOf(source.columns)),
                directive.bodyLines.first());
        }
    }
    ScenarioRow cells;
    QList<qsizetype> places;
    for (const Column &column : source.columns) {
        cells.append(column.name.text());
        places.append(stated.heading.indexOf(column.name));
    }
    QByteArray text = givenCsvLine(cells, {});
    for (const ScenarioRow &row : stated.rows) {
        for (qsizetype column = 0; column < places.size(); ++column)
            cells[column] = row.value(places[column]);
        text += givenCsvLine(cells, givenNull);
    }
    write("data/" + source.file, text);
}

} // namespace starwright
