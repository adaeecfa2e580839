#include "engine/load/hashing.h"

namespace starwright {
namespace {

QString escapedText(const Dialect &dialect, const Expression &value)
{
    const QString text = dialect.spelled(value, Spelling::Fixed);
    const bool isFreeText = !value.type || value.type->kind == TypeKind::Text;
    return isFreeText ? sql(R"(replace(replace(%1, '\', '\\'), '|', '\|'))", text) : text;
}

} // namespace

QString keyText(const Dialect &dialect, const Expression &value, qsizetype parts)
{
    return parts > 1 ? escapedText(dialect, value) : dialect.spelled(value, Spelling::Fixed);
}

QString joinedKey(const Dialect &dialect, const QStringList &texts)
{
    // SQLite nests expressions only a thousand deep.
    constexpr qsizetype mostInOneChain = 100;
    if (texts.size() > mostInOneChain) {
        const qsizetype half = texts.size() / 2;
        return joinedKey(dialect,
                         {joinedKey(dialect, texts.first(half)), joinedKey(dialect, texts.sliced(half))});
    }
    return sql("(%1)%2", texts.join(" || '|' || "), dialect.byteOrder());
}

QString sourceIdOf(const Dialect &dialect, const QList<Expression> &parts)
{
    QStringList texts;
    for (const Expression &part : parts)
        texts.append(keyText(dialect, part, parts.size()));
    return joinedKey(dialect, texts);
}

QString derivedKey(const Dialect &dialect, const QString &sourceSystem, const QString &sourceId)
{
    return dialect.hashKey(
        sql("%1 || '|' || %2", escapedText(dialect, {literal(sourceSystem), Type()}), sourceId));
}

QString digestOf(const Dialect &dialect, HashAlgorithm algorithm, const QString &text)
{
    return algorithm == HashAlgorithm::Md5 ? dialect.md5(text) : dialect.sha256(text);
}

QString rowHash(const Dialect &dialect, HashAlgorithm algorithm, const QList<Expression> &values)
{
    QStringList texts;
    for (const Expression &value : values)
        texts.append(sql(R"(coalesce(%1, '\N'))", escapedText(dialect, value)));
    return digestOf(dialect, algorithm, texts.isEmpty() ? QString("''") : joinedKey(dialect, texts));
}

} // namespace starwright
