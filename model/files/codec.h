#pragma once

#include "model/choices.h"
#include "model/files/json.h"
#include "model/tr.h"
#include "model/type.h"

#include <QDate>
#include <QPoint>

namespace starwright::codecs {

/// A key in a file that is being read, where faults are reported.
struct Place
{
    Problems &problems;
    QString file;
    /// Such as `columns[2].type`; empty for the file as a whole.
    QString key;

    Place member(const QString &name) const;
    Place item(qsizetype index) const;
    /// Each of these returns false. `expected` completes "must be".
    bool wrong(const QString &expected) const;
    bool notOneOf(const QStringList &allowed, const Json &found) const;
    bool missing() const;
    bool unknown(const QString &name, const QStringList &known) const;
    bool report(const QString &message) const;
};

/// How one kind of value is read from JSON and written to it. Reading a wrong value reports it, leaves
/// the target alone and returns false.
template<class Value>
struct Codec
{
    std::function<bool(const Json &, Value &, const Place &)> read;
    std::function<Json(const Value &)> write;
};

template<class Value>
using Of = std::type_identity<Value>;

Codec<QString> codec(Of<QString>);
Codec<Name> codec(Of<Name>);
Codec<bool> codec(Of<bool>);
Codec<std::optional<bool>> codec(Of<std::optional<bool>>);
Codec<int> codec(Of<int>);
Codec<QDate> codec(Of<QDate>);
Codec<QPoint> codec(Of<QPoint>);
Codec<Type> codec(Of<Type>);
Codec<QStringList> codec(Of<QStringList>);
/// One name is read as a list of one.
Codec<Names> codec(Of<Names>);
/// The same, but a list of one is also written as its name.
Codec<Names> nameOrNames();

template<class Enum>
requires std::is_enum_v<Enum> Codec<Enum> codec(Of<Enum>)
{
    const auto read = [](const Json &json, Enum &value, const Place &place) {
        QStringList allowed;
        for (const Choice<Enum> &choice : choices<Enum>()) {
            if (json == choice.key.toStdString()) {
                value = choice.value;
                return true;
            }
            allowed.append(choice.key);
        }
        return place.notOneOf(allowed, json);
    };
    return {read, [](const Enum &value) { return Json(keyOf(value).toStdString()); }};
}

template<class Value>
Codec<std::optional<Value>> optionalOf(const Codec<Value> &inner)
{
    const auto read = [inner](const Json &json, std::optional<Value> &value, const Place &place) {
        Value stated{};
        const bool isRead = inner.read(json, stated, place);
        if (isRead)
            value = stated;
        return isRead;
    };
    return {read, [inner](const std::optional<Value> &value) { return inner.write(*value); }};
}

template<class Item>
Codec<QList<Item>> listOf(const Codec<Item> &inner)
{
    const auto read = [inner](const Json &json, QList<Item> &items, const Place &place) {
        if (!json.is_array())
            return place.wrong(Tr::tr("a list, in [ ]"));
        items.clear();
        for (size_t index = 0; index < json.size(); ++index) {
            if (Item item; inner.read(json[index], item, place.item(index)))
                items.append(item);
        }
        return true;
    };
    const auto write = [inner](const QList<Item> &items) {
        Json json = Json::array();
        for (const Item &item : items)
            json.push_back(inner.write(item));
        return json;
    };
    return {read, write};
}

/// A list that is spelled as an object, with each item's name as its key.
template<class Item>
Codec<QList<Item>> byName(const Codec<Item> &inner)
{
    const auto read = [inner](const Json &json, QList<Item> &items, const Place &place) {
        if (!json.is_object())
            return place.wrong(Tr::tr("an object, in { }"));
        for (const auto &entry : json.items()) {
            Item item{QString::fromStdString(entry.key())};
            if (inner.read(entry.value(), item, place.member(item.name.text())))
                items.append(item);
        }
        return true;
    };
    const auto write = [inner](const QList<Item> &items) {
        Json json = Json::object();
        for (const Item &item : items)
            json[item.name.text().toStdString()] = inner.write(item);
        return json;
    };
    return {read, write};
}

enum class Presence {
    /// Written only where it differs from the default.
    Optional,
    /// Always written, and a file may leave it out.
    Written,
    Required,
};

/// One key of a record, for both reading and writing.
template<class Record>
struct Field
{
    template<class Value>
    Field(const char *name, Value Record::*member, const Codec<Value> &how,
          Presence need = Presence::Optional)
        : key(name), presence(need), read([=](const Json &json, Record &record, const Place &place) {
              how.read(json, record.*member, place);
          }),
          write([=](const Record &record) { return how.write(record.*member); }),
          isDefault(
              [member, usual = Record().*member](const Record &record) { return record.*member == usual; })
    {}

    template<class Value>
    Field(const char *name, Value Record::*member, Presence need = Presence::Optional)
        : Field(name, member, codec(Of<Value>()), need)
    {}

    const char *key;
    Presence presence;
    std::function<void(const Json &, Record &, const Place &)> read;
    std::function<Json(const Record &)> write;
    std::function<bool(const Record &)> isDefault;
};

/// The keys are written in the order of `fields`.
template<class Record>
Codec<Record> recordOf(const std::vector<Field<Record>> &fields)
{
    QStringList known;
    for (const Field<Record> &field : fields)
        known.append(field.key);

    const auto read = [fields, known](const Json &json, Record &record, const Place &place) {
        if (!json.is_object())
            return place.wrong(Tr::tr("an object, in { }"));
        for (const auto &entry : json.items()) {
            const QString key = QString::fromStdString(entry.key());
            if (const qsizetype index = known.indexOf(key); index >= 0)
                fields[index].read(entry.value(), record, place.member(key));
            else
                place.unknown(key, known);
        }
        for (const Field<Record> &field : fields) {
            if (field.presence == Presence::Required && !json.contains(field.key))
                place.member(field.key).missing();
        }
        return true;
    };
    const auto write = [fields](const Record &record) {
        Json json = Json::object();
        for (const Field<Record> &field : fields) {
            if (field.presence != Presence::Optional || !field.isDefault(record))
                json[field.key] = field.write(record);
        }
        return json;
    };
    return {read, write};
}

} // namespace starwright::codecs
