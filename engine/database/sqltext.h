#pragma once

#include <QDateTime>
#include <QStringList>

#include <concepts>

namespace starwright {

namespace detail {
inline QString sqlPiece(const QString &text)
{
    return text;
}

QString sqlPiece(std::integral auto number)
{
    return QString::number(number);
}
} // namespace detail

/// Fills `%1`, `%2` and so on with pieces of SQL or whole numbers. It makes one pass, so a piece may hold a
/// `%1`.
template<class... Pieces>
QString sql(const char *pattern, const Pieces &...pieces)
{
    return QString::fromUtf8(pattern).arg(detail::sqlPiece(pieces)...);
}

/// The one way in which text becomes a constant of SQL.
inline QString literal(QString text)
{
    return u'\'' + text.replace(u'\'', "''").replace(QChar(0), QChar::ReplacementCharacter) + u'\'';
}

inline QString literalOrNull(const QString &text)
{
    return text.isEmpty() ? QString("NULL") : literal(text);
}

/// The stored form of a timestamptz.
inline QString storedTime(const QDateTime &moment)
{
    const QDateTime utc = moment.toUTC();
    return utc.toString(utc.time().msec() == 0 ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd HH:mm:ss.zzz'000'");
}

inline QString commas(const QStringList &pieces)
{
    return pieces.join(", ");
}

/// True if there are no conditions.
inline QString allOf(const QStringList &conditions)
{
    return conditions.isEmpty() ? QString("TRUE") : u'(' + conditions.join(" AND ") + u')';
}

/// False if there are no conditions.
inline QString anyOf(const QStringList &conditions)
{
    return conditions.isEmpty() ? QString("FALSE") : u'(' + conditions.join(" OR ") + u')';
}

} // namespace starwright
