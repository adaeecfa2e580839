#pragma once

#include <QTimeZone>

#include <cstdint>
#include <string_view>
#include <variant>

namespace starwright {

struct Null
{
    bool operator==(const Null &) const = default;
};

struct Bytes
{
    std::string_view data;

    bool operator==(const Bytes &) const = default;
};

/// One value on its way between a reader and a database. It does not own its text.
///
/// The stored form of each type is: text as UTF-8 without NUL; integer as `int64_t`; boolean as 0 or 1; real
/// as a finite `double`; decimal as `ValueRules` says; date as `YYYY-MM-DD`; timestamp, and timestamptz in
/// UTC, as `YYYY-MM-DD HH:MM:SS` with `.ffffff` only if that is not zero; binary as `Bytes`.
using Value = std::variant<Null, int64_t, double, std::string_view, Bytes>;

enum class DecimalForm {
    /// The nearest `double`. A decimal with more than 15 significant digits does not fit.
    Double,
    /// Plain digits with a point, exact.
    Text,
};

/// What the project and its warehouse add to a type.
struct ValueRules
{
    QTimeZone zone = QTimeZone::utc();
    DecimalForm decimals = DecimalForm::Double;
};

} // namespace starwright
