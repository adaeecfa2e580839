#include "model/files/json.h"

#include "model/tr.h"

#include <QStringDecoder>

#include <set>

namespace starwright {

namespace {

Problem syntaxProblem(const std::string &text, size_t errorByte, const QString &reason, const QString &file)
{
    const QString before = QString::fromStdString(text.substr(0, errorByte - 1));
    const QString line = QString::number(before.count(u'\n') + 1);
    const QString column = QString::number(before.size() - before.lastIndexOf(u'\n'));
    return {
        .message =
            Tr::tr("%1 is not valid JSON at line %2, column %3. Check the commas, quotes and brackets there.")
                .arg(file, line, column),
        // The parser goes on to quote the text, which may be a password.
        .details = reason.section(" - ", 1).section("; last read", 0, 0),
        .file = file};
}

Json memberOf(const Json &object, const std::string &key)
{
    return object.is_object() && object.contains(key) ? object[key] : Json(Json::value_t::discarded);
}

Json mergedObjects(const Json &original, const Json &base, const Json &edited)
{
    std::vector<std::string> keys;
    for (const auto &item : edited.items())
        keys.push_back(item.key());
    auto place = keys.begin();
    for (const auto &item : original.items()) {
        if (edited.contains(item.key()))
            place = std::ranges::find(keys, item.key()) + 1;
        else if (!base.contains(item.key()))
            place = keys.insert(std::max(place, keys.begin() + !edited.empty()), item.key()) + 1;
    }

    // A key that the file lacks is not filled in with a guess, unless the edit gives it a value.
    Json merged = Json::object();
    for (const std::string &key : keys) {
        if (!edited.contains(key))
            merged[key] = original[key];
        else if (original.contains(key))
            merged[key] = mergedJson(original[key], memberOf(base, key), edited[key]);
        else if (!base.contains(key) || base[key] != edited[key])
            merged[key] = edited[key];
    }
    return merged;
}

/// Items are matched by name.
Json mergedLists(const Json &original, const Json &base, Json edited)
{
    for (Json &item : edited) {
        const Json name = memberOf(item, "name");
        const auto isNamesake = [&](const Json &each) {
            return name.is_string() && memberOf(each, "name") == name;
        };
        const auto inOriginal = std::find_if(original.begin(), original.end(), isNamesake);
        const auto inBase = std::find_if(base.begin(), base.end(), isNamesake);
        if (inOriginal != original.end() && inBase != base.end())
            item = mergedJson(*inOriginal, *inBase, item);
    }
    return edited;
}

} // namespace

Result<QString> decodedText(const QByteArray &content, const QString &file)
{
    QStringDecoder decode(QStringDecoder::encodingForData(content).value_or(QStringDecoder::Utf8),
                          QStringDecoder::Flag::Stateless);
    QString text = decode(content);
    if (decode.hasError())
        return Problem{.message = Tr::tr("%1 is not UTF-8 text. Save it as UTF-8.").arg(file), .file = file};
    return text.replace("\r\n", "\n");
}

Result<Json> parseJsonObject(const QByteArray &content, const QString &file)
{
    constexpr int deepest = 64;
    const Result<QString> decoded = decodedText(content, file);
    if (!decoded)
        return decoded.problem();

    std::optional<Problem> fault;
    std::vector<std::set<std::string>> keys;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json &parsed) {
        if (fault)
            return false;
        if (depth > deepest) {
            fault = {.message = Tr::tr("%1 is nested too deeply to be a project file.").arg(file),
                     .file = file};
        } else if (event == Json::parse_event_t::object_start) {
            keys.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            keys.pop_back();
        } else if (event == Json::parse_event_t::key
                   && !keys.back().insert(parsed.get<std::string>()).second) {
            const QString key = QString::fromStdString(parsed.get<std::string>());
            fault = {.field = key,
                     .message = Tr::tr("%1 has the key \"%2\" twice. Remove one of them.").arg(file, key),
                     .file = file};
        }
        return !fault;
    };

    const std::string text = decoded->toStdString();
    try {
        Json json = Json::parse(text, watch);
        if (fault)
            return *fault;
        if (json.is_object())
            return json;
        return Problem{.message = Tr::tr("%1 must hold one JSON object, in { }.").arg(file), .file = file};
    } catch (const Json::parse_error &error) {
        return syntaxProblem(text, error.byte, error.what(), file);
    } catch (const Json::out_of_range &) {
        return Problem{.message = Tr::tr("%1 holds a number that is too large.").arg(file), .file = file};
    }
}

QByteArray indentedJson(const Json &json)
{
    return QByteArray::fromStdString(json.dump(2) + '\n');
}

Json mergedJson(const Json &original, const Json &base, const Json &edited)
{
    if (original.is_object() && edited.is_object())
        return mergedObjects(original, base, edited);
    if (edited == base)
        return original;
    if (original.is_array() && base.is_array() && edited.is_array())
        return mergedLists(original, base, edited);
    return edited;
}

} // namespace starwright
