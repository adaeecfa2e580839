#pragma once

#include "engine/values/value.h"
#include "model/type.h"

#include <optional>
#include <string>

namespace starwright {

struct Moment;

/// What a conversion may give up.
enum class Loss {
    None,
    /// Decimals past a decimal's scale are rounded half away from zero.
    Rounding,
    /// A time gives its day, in the project's zone.
    TimeOfDay,
};

/// Gives a database's value a type. A `double` counts as its 15 significant digits, unless the type is real.
///
/// Text must be in the fixed spelling, outer blanks aside: a number with a point and perhaps an exponent; an
/// ISO date or time (`T` or a blank, seconds optional, perhaps `Z` or an offset); true, false, 1 or 0 in any
/// case. A whole number fits an integer, midnight fits a date, and a date is midnight. A wall-clock time that
/// the zone repeats is the later moment, and one that it skips does not fit. Anything but binary fits text,
/// and hexadecimal text fits binary.
struct Conversion
{
    /// The type whose stored form the value has, where that is known.
    std::optional<Type> from;
    Type to;
    Loss loss = Loss::None;
    ValueRules rules;

    /// The stored form, whose text may lie in `buffer` or in `value`; nothing if it does not fit.
    std::optional<Value> operator()(const Value &value, std::string &buffer) const;
    /// The same for a date or time that is parsed already. `to` must be temporal.
    std::optional<Value> stored(const Moment &moment, std::string &buffer) const;
};

/// Whether a number, or the text of one, has decimals past `scale` that are not zero.
bool hasMoreDecimals(const Value &value, int scale);

/// A stored value in the one spelling that Source IDs and conversions to text use: numbers in plain digits
/// without trailing zeros (a real with the fewest digits that tell it from its neighbours, a `double` of any
/// other or unknown type at 15), `true` or `false`, dates and times as stored, binary as lower-case
/// hexadecimal.
std::string_view spelling(const Value &value, std::optional<Type> type, std::string &buffer);

} // namespace starwright
