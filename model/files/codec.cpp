#include "model/files/codec.h"

namespace starwright::codecs {

namespace {

QString textIn(const Json &json)
{
    return json.is_string() ? QString::fromStdString(json.get<std::string>()) : QString();
}

bool readText(const Json &json, QString &text, const Place &place)
{
    if (!json.is_string())
        return place.wrong(Tr::tr("a text, in double quotes"));
    text = textIn(json);
    return true;
}

bool readWholeNumber(const Json &json, int &number, const Place &place)
{
    constexpr double largest = 999'999'999;
    const double value = json.is_number() ? json.get<double>() : qQNaN();
    if (value != std::trunc(value) || std::abs(value) > largest)
        return place.wrong(Tr::tr("a whole number of up to nine digits, without quotes"));
    number = int(value);
    return true;
}

} // namespace

Place Place::member(const QString &name) const
{
    return {problems, file, key.isEmpty() ? name : key + u'.' + name};
}

Place Place::item(qsizetype index) const
{
    return {problems, file, key + u'[' + QString::number(index) + u']'};
}

bool Place::wrong(const QString &expected) const
{
    return report(Tr::tr("In %1, \"%2\" must be %3.").arg(file, key, expected));
}

bool Place::notOneOf(const QStringList &allowed, const Json &found) const
{
    if (!found.is_string())
        return report(Tr::tr("In %1, \"%2\" must be one of: %3.").arg(file, key, allowed.join(", ")));
    return report(Tr::tr("In %1, \"%2\" cannot be \"%3\". It must be one of: %4.")
                      .arg(file, key, textIn(found), allowed.join(", ")));
}

bool Place::missing() const
{
    return report(Tr::tr("In %1, the key \"%2\" is missing. Add it.").arg(file, key));
}

bool Place::unknown(const QString &name, const QStringList &known) const
{
    const Place place = member(name);
    const Name nearest = nearestName(name, Names(known.begin(), known.end()));
    if (!nearest.isEmpty()) {
        return place.report(Tr::tr("In %1, the key \"%2\" is unknown. Did you mean \"%3\"?")
                                .arg(file, place.key, nearest.text()));
    }
    return place.report(Tr::tr("In %1, the key \"%2\" is unknown. The keys here are: %3.")
                            .arg(file, place.key, known.join(", ")));
}

bool Place::report(const QString &message) const
{
    problems.append({.field = key, .message = message, .file = file});
    return false;
}

Codec<QString> codec(Of<QString>)
{
    return {readText, [](const QString &text) { return Json(text.toStdString()); }};
}

Codec<Name> codec(Of<Name>)
{
    const auto read = [](const Json &json, Name &name, const Place &place) {
        QString text = name.text();
        const bool isRead = readText(json, text, place);
        name = text;
        return isRead;
    };
    return {read, [](const Name &name) { return Json(name.text().toStdString()); }};
}

Codec<bool> codec(Of<bool>)
{
    const auto read = [](const Json &json, bool &value, const Place &place) {
        if (!json.is_boolean())
            return place.wrong(Tr::tr("true or false, without quotes"));
        value = json.get<bool>();
        return true;
    };
    return {read, [](bool value) { return Json(value); }};
}

Codec<std::optional<bool>> codec(Of<std::optional<bool>>)
{
    return optionalOf(codec(Of<bool>()));
}

Codec<int> codec(Of<int>)
{
    return {readWholeNumber, [](int number) { return Json(number); }};
}

Codec<QDate> codec(Of<QDate>)
{
    const auto read = [](const Json &json, QDate &day, const Place &place) {
        const QDate stated = QDate::fromString(textIn(json), u"yyyy-MM-dd");
        if (!stated.isValid())
            return place.wrong(Tr::tr("a date such as \"2025-03-01\""));
        day = stated;
        return true;
    };
    return {read, [](QDate day) { return Json(day.toString(Qt::ISODate).toStdString()); }};
}

Codec<QPoint> codec(Of<QPoint>)
{
    const auto read = [](const Json &json, QPoint &point, const Place &place) {
        if (!json.is_array() || json.size() != 2)
            return place.wrong(Tr::tr("a position such as [120, 40]"));
        return readWholeNumber(json[0], point.rx(), place.item(0))
               && readWholeNumber(json[1], point.ry(), place.item(1));
    };
    return {read, [](QPoint point) { return Json::array({point.x(), point.y()}); }};
}

Codec<Type> codec(Of<Type>)
{
    const auto read = [](const Json &json, Type &type, const Place &place) {
        if (const std::optional<Type> stated = Type::parse(textIn(json))) {
            type = *stated;
            return true;
        }
        if (textIn(json).startsWith("decimal", Qt::CaseInsensitive)) {
            return place.wrong(Tr::tr("a decimal such as decimal(12,2), with 1 to %1 digits and a scale no "
                                      "greater than that")
                                   .arg(Type::maxPrecision));
        }
        QStringList allowed;
        for (const Choice<TypeKind> &choice : choices<TypeKind>())
            allowed.append(choice.value == TypeKind::Decimal ? "decimal(p,s)" : choice.key);
        return place.notOneOf(allowed, json);
    };
    return {read, [](const Type &type) { return Json(type.toString().toStdString()); }};
}

Codec<QStringList> codec(Of<QStringList>)
{
    return listOf(codec(Of<QString>()));
}

Codec<Names> codec(Of<Names>)
{
    const Codec<Names> list = listOf(codec(Of<Name>()));
    const auto read = [list](const Json &json, Names &names, const Place &place) {
        if (!json.is_string() && !json.is_array())
            return place.wrong(Tr::tr("a name or a list of names"));
        return list.read(json.is_string() ? Json::array({json}) : json, names, place);
    };
    return {read, list.write};
}

Codec<Names> nameOrNames()
{
    const Codec<Names> list = codec(Of<Names>());
    return {list.read, [list](const Names &names) {
                const Json json = list.write(names);
                return json.size() == 1 ? json.front() : json;
            }};
}

} // namespace starwright::codecs
