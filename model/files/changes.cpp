#include "model/files/changes.h"

#include "model/files/format.h"

namespace starwright {
namespace {

using ObjectsByFile = QMap<std::pair<size_t, Name>, Object>;

ObjectsByFile::key_type placeOfObject(const Object &object)
{
    return {object.index(), refOf(object).name};
}

ObjectsByFile objectsByFile(const Project &project)
{
    ObjectsByFile objects;
    for (const Object &object : project.objects())
        objects.insert(placeOfObject(object), object);
    return objects;
}

std::optional<Object> takeLike(ObjectsByFile &objects, const Object &like)
{
    return objects.contains(placeOfObject(like)) ? std::optional(objects.take(placeOfObject(like)))
                                                 : std::nullopt;
}

/// An object with its SQL; null for none.
Json wholeJson(const std::optional<Object> &object)
{
    if (!object)
        return nullptr;
    Json json = {{"type", object->index()}, {"object", objectJson(*object)}};
    std::visit(
        [&json](const auto &each) {
            if constexpr (requires { each.sql; })
                json["sql"] = each.sql.toStdString();
        },
        *object);
    return json;
}

std::optional<Object> objectOfWhole(const Json &json)
{
    if (!json.contains("type") || !json.contains("object") || !json["object"].is_object())
        return {};
    for (Object object :
         Objects{Source(), Transformation(), Table(), Load(), Settings(), Layout(), SavedTest()}) {
        if (json["type"] != object.index())
            continue;
        readObject(json["object"], object, {});
        std::visit(
            [&json](auto &each) {
                if constexpr (requires { each.sql; }) {
                    if (json.contains("sql") && json["sql"].is_string())
                        each.sql = QString::fromStdString(json["sql"].get<std::string>());
                }
            },
            object);
        return object;
    }
    return {};
}

/// Three ways, key by key, where null stands for an absent key. A list counts as one value, because its items
/// depend on each other. `hasClash` is set where both changed a value, and `winner` then has its way.
Json joinedJson(const Json &base, const Json &winner, const Json &other, bool &hasClash)
{
    if (other == base || other == winner)
        return winner;
    if (winner == base)
        return other;
    if (!base.is_object() || !winner.is_object() || !other.is_object()) {
        hasClash = true;
        return winner;
    }
    Json keys = winner;
    keys.update(other);
    Json joined = Json::object();
    for (const auto &item : keys.items()) {
        const std::string &key = item.key();
        Json value = joinedJson(base.value(key, Json()), winner.value(key, Json()), other.value(key, Json()),
                                hasClash);
        if (!value.is_null())
            joined[key] = std::move(value);
    }
    return joined;
}

bool holdsAnyPassword(const std::optional<Object> &object)
{
    const Settings *settings = object ? std::get_if<Settings>(&*object) : nullptr;
    return settings
           && std::ranges::any_of(settings->environments + QList<Environment>{{{}, settings->connections}},
                                  [](const Environment &each) {
                                      return std::ranges::any_of(each.connections,
                                                                 &Connection::holdsPassword);
                                  });
}

} // namespace

ObjectChanges changesBetween(const Project &before, const Project &after)
{
    ObjectChanges changes;
    ObjectsByFile earlier = objectsByFile(before);
    for (const Object &object : after.objects()) {
        if (const std::optional<Object> old = takeLike(earlier, object); wholeJson(old) != wholeJson(object))
            changes.append({old, object});
    }
    for (const Object &gone : std::as_const(earlier))
        changes.append({gone, {}});
    return changes;
}

Edit editBetween(const Project &before, const Project &after)
{
    Edit edit;
    for (const ObjectChange &change : changesBetween(before, after)) {
        if (change.before)
            edit.before.append(*change.before);
        if (change.after)
            edit.after.append(*change.after);
    }
    return edit;
}

ObjectChanges replayChanges(Project &project, const ObjectChanges &changes, Precedence precedence)
{
    ObjectChanges clashes;
    ObjectsByFile objects = objectsByFile(project);
    for (const ObjectChange &change : changes) {
        const std::optional<Object> present = takeLike(objects, change.either());
        Json winner = wholeJson(present);
        Json other = wholeJson(change.after);
        if (precedence == Precedence::Changes)
            std::swap(winner, other);
        bool hasClash = false;
        const std::optional<Object> joined =
            objectOfWhole(joinedJson(wholeJson(change.before), winner, other, hasClash));
        project.replace(present ? Objects{*present} : Objects(), joined ? Objects{*joined} : Objects());
        if (joined)
            objects.insert(placeOfObject(*joined), *joined);
        if (hasClash)
            clashes.append(change);
    }
    return clashes;
}

QByteArray writtenChanges(const ObjectChanges &changes)
{
    Json list = Json::array();
    for (const ObjectChange &change : changes) {
        if (!holdsAnyPassword(change.before) && !holdsAnyPassword(change.after))
            list.push_back({{"before", wholeJson(change.before)}, {"after", wholeJson(change.after)}});
    }
    return indentedJson({{"changes", list}});
}

ObjectChanges readChanges(const QByteArray &written)
{
    const Result<Json> json = parseJsonObject(written, {});
    ObjectChanges changes;
    for (const Json &each : json ? json->value("changes", Json()) : Json()) {
        if (!each.is_object())
            continue;
        const ObjectChange change{objectOfWhole(each.value("before", Json())),
                                  objectOfWhole(each.value("after", Json()))};
        if (change.before || change.after)
            changes.append(change);
    }
    return changes;
}

} // namespace starwright
