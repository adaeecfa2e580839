#include "model/files/objectfile.h"

#include "model/files/format.h"
#include "model/tr.h"

namespace starwright {

namespace {

/// Null for a type that has no SQL file.
template<class AnyObject>
auto *sqlIn(AnyObject &object)
{
    if (auto *transformation = std::get_if<Transformation>(&object))
        return &transformation->sql;
    auto *load = std::get_if<Load>(&object);
    return load ? &load->sql : nullptr;
}

QString sqlTextOf(const Object &object)
{
    const QString *sql = sqlIn(object);
    return sql ? *sql : QString();
}

QString withoutLastLineEnd(const QString &text)
{
    return text.chopped(text.endsWith(u'\n') ? 1 : 0);
}

Problems problemsOfReading(const Json &json, Object &object, const QString &path)
{
    Problems problems = readObject(json, object, path);
    for (Problem &problem : problems)
        problem.severity = std::holds_alternative<Layout>(object) ? Severity::Warning : Severity::Error;
    return problems;
}

std::optional<Problem> newerFormatProblem(const Json &json, const QString &path)
{
    if (!json.contains("format") || !json["format"].is_number() || json["format"] <= projectFormat)
        return {};
    return Problem{
        .field = "format",
        .message =
            Tr::tr("%1 has format %2, and this version of Starwright reads format %3. Open the "
                   "project with a newer version.")
                .arg(path, QString::fromStdString(json["format"].dump()), QString::number(projectFormat)),
        .file = path};
}

} // namespace

Result<ObjectFile> ObjectFile::read(const FileStore &store, const QString &path, const Object &blank)
{
    const Result<FileContent> content = store.read(path);
    if (!content)
        return content.problem();
    ObjectFile file{path, blank, *content};
    if (!file.json)
        return file;
    if (std::holds_alternative<SavedTest>(blank)) {
        const Result<QString> text = decodedText(*file.json, path);
        if (!text)
            return text.problem();
        file.object = SavedTest{QFileInfo(path).completeBaseName(), withoutLastLineEnd(*text)};
        return file;
    }

    const Result<Json> json = parseJsonObject(*file.json, path);
    if (!json)
        return json.problem();
    if (const auto newer = newerFormatProblem(*json, path); newer && std::holds_alternative<Settings>(blank))
        return *newer;
    file.problems = problemsOfReading(*json, file.object, path);
    if (const ObjectRef ref = refOf(file.object); ref.kind != ObjectKind::Project && ref.name.isEmpty()) {
        return Problem{.field = "name",
                       .message = Tr::tr("%1 needs a \"name\" that is a text and not empty.").arg(path),
                       .file = path};
    }

    if (QString *sql = sqlIn(file.object)) {
        const Result<FileContent> sqlContent = store.read(sqlPathBeside(path));
        if (!sqlContent)
            return sqlContent.problem();
        file.sql = *sqlContent;
        const Result<QString> text = decodedText(file.sql.value_or(QByteArray()), sqlPathBeside(path));
        if (!text)
            return text.problem();
        *sql = withoutLastLineEnd(*text);
    }
    return file;
}

bool ObjectFile::differsFrom(const Object &edited) const
{
    return sqlTextOf(object) != sqlTextOf(edited) || objectJson(object) != objectJson(edited);
}

ObjectFile ObjectFile::holding(const Object &edited) const
{
    ObjectFile file = *this;
    file.object = edited;
    if (const auto *test = std::get_if<SavedTest>(&edited)) {
        file.json = test->text.toUtf8() + '\n';
        return file;
    }
    if (const QString text = sqlTextOf(edited); text != sqlTextOf(object))
        file.sql = text.isEmpty() ? FileContent() : text.toUtf8() + '\n';

    const Json base = objectJson(object);
    Json written = objectJson(edited);
    if (json && written == base)
        return file;
    if (json)
        written = mergedJson(*parseJsonObject(*json, path), base, written);
    file.json = indentedJson(written);
    Object reread = std::visit([]<class T>(const T &) { return Object(T()); }, edited);
    file.problems = problemsOfReading(written, reread, path);
    return file;
}

QString sqlPathBeside(const QString &jsonPath)
{
    return jsonPath.section(u'.', 0, -2) + ".sql";
}

} // namespace starwright
