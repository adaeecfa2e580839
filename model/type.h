#pragma once

#include <QString>

#include <optional>

namespace starwright {

enum class TypeKind { Text, Integer, Decimal, Real, Boolean, Date, Timestamp, TimestampTz, Binary };

/// A column's type, as spelled in project files: `text`, `decimal(12,2)` and so on.
struct Type
{
    static constexpr int maxPrecision = 38;

    TypeKind kind = TypeKind::Text;
    int precision = 0;
    int scale = 0;

    static Type decimal(int precision, int scale) { return {TypeKind::Decimal, precision, scale}; }
    static std::optional<Type> parse(const QString &text);

    QString toString() const;
    bool isNumber() const;
    /// A date, timestamp or timestamptz.
    bool isTemporal() const;

    bool operator==(const Type &) const = default;
};

} // namespace starwright
