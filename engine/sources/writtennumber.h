#pragma once

#include <optional>
#include <string>

namespace starwright {

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// A number as people write it, in the spelling that `Conversion` takes. The other mark, blanks or
/// apostrophes may set off thousands, and a negative number may have brackets or a minus at its end. A
/// currency sign at either end is dropped.
std::optional<std::string_view> plainNumber(std::string_view text, DecimalMark mark, std::string &buffer);

/// The currency sign of a number; empty if it has none.
std::string_view currencyOf(std::string_view number);

/// What numbers show of their decimal mark.
struct MarkEvidence
{
    /// A number that can only be read with this mark, such as `3.75` or `1.204,50`.
    bool showsPoint = false;
    bool showsComma = false;
    /// A number that can be read with either: `1.234` or `1,234`.
    bool hasOpenPoint = false;
    bool hasOpenComma = false;

    /// False if the text is no number.
    bool note(std::string_view text);
    void add(const MarkEvidence &other);
    /// The mark that is shown, if it is only one.
    std::optional<DecimalMark> shownMark() const;
};

/// The mark of a column, given all numbers of its file. Nothing if it is ambiguous.
std::optional<DecimalMark> settledMark(const MarkEvidence &column, const MarkEvidence &file, char delimiter);

} // namespace starwright
