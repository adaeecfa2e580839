#include "engine/load/hashing.h"

namespace starwright {

QString sourceIdOf(const Dialect &dialect, const QList<Expression> &parts)
{
    if (parts.size() > 1)
        return dialect.joined(parts, Joining::Key);
    return sql("(%1)%2", dialect.spelled(parts.first(), Spelling::Fixed), dialect.byteOrder());
}

QString derivedKeyPrefix(QString sourceSystem)
{
    return sourceSystem.replace(u'\\', R"(\\)").replace(u'|', R"(\|)") + u'|';
}

QString derivedKey(const Dialect &dialect, const QString &sourceSystem, const QString &sourceId)
{
    return dialect.hashKey(sql("%1 || %2", literal(derivedKeyPrefix(sourceSystem)), sourceId));
}

QString digestOf(const Dialect &dialect, HashAlgorithm algorithm, const QString &text)
{
    return algorithm == HashAlgorithm::Md5 ? dialect.md5(text) : dialect.sha256(text);
}

QString rowHash(const Dialect &dialect, HashAlgorithm algorithm, const QList<Expression> &values)
{
    return digestOf(dialect, algorithm,
                    values.isEmpty() ? QString("''") : dialect.joined(values, Joining::Row));
}

} // namespace starwright
