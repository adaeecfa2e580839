#include "engine/database/dialect.h"

namespace starwright {

ResultColumns resultColumns(const Columns &columns)
{
    ResultColumns result;
    for (const Column &column : columns)
        result.append({column.name, column.type});
    return result;
}

QString Dialect::joined(const QList<Expression> &parts, Joining joining) const
{
    QStringList texts;
    for (const Expression &part : parts) {
        QString text = spelled(part, Spelling::Fixed);
        if (!part.type || part.type->kind == TypeKind::Text)
            text = sql(R"(replace(replace(%1, '\', '\\'), '|', '\|'))", text);
        texts.append(joining == Joining::Row ? sql(R"(coalesce(%1, '\N'))", text) : text);
    }
    return sql("(%1)%2", texts.join(" || '|' || "), byteOrder());
}

QStringList Dialect::declarations(const ResultColumns &columns) const
{
    QStringList result;
    for (const ResultColumn &column : columns)
        result.append(column.type ? quoted(column.name) + u' ' + typeName(*column.type)
                                  : quoted(column.name));
    return result;
}

QString Dialect::jsonObject(const Names &keys, const QStringList &texts) const
{
    // Neither database's own function takes more than about fifty members.
    QStringList members;
    for (qsizetype i = 0; i < keys.size(); ++i) {
        members.append(
            sql("(%1 || ':' || %2)", jsonString(typed(literal(keys[i].text()), {})), jsonString(texts[i])));
    }
    return sql("('{' || %1 || '}')", members.join(" || ',' || "));
}

QStringList Dialect::quotedAll(const Names &names, const QString &prefix) const
{
    QStringList result;
    for (const Name &name : names)
        result.append(prefix + quoted(name));
    return result;
}

} // namespace starwright
