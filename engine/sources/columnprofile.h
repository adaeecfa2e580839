#pragma once

#include "engine/sources/writtendate.h"
#include "engine/sources/writtennumber.h"
#include "engine/values/value.h"
#include "model/type.h"

#include <QStringList>

namespace starwright {

class Decimal;

/// The type that holds every number of a column, read with one decimal mark.
class NumberProfile
{
public:
    void addText(std::string_view text, DecimalMark mark);
    void addStored(const Value &value);
    /// A spreadsheet shows 15 digits, and those after them are the noise of its sums.
    void addCellNumber(const Value &value);

    /// Nothing if only text keeps every value. A decimal is at least as wide as the one that is `declared`.
    std::optional<Type> type(DecimalForm decimals, Type declared = {}) const;
    bool isPossible() const { return m_isPossible; }
    bool addsUpTo(const NumberProfile &total) const;
    bool hasOnlyZeroAndOne() const { return m_isPossible && !m_hasFraction && !m_hasOtherThanBits; }

private:
    void addDigits(const Decimal &number, int writtenDecimals);

    bool m_isPossible = true;
    bool m_hasFraction = false;
    bool m_hasExponent = false;
    bool m_hasOtherThanBits = false;
    bool m_fitsInteger = true;
    bool m_fitsReal = true;
    /// Every value so far is long and set off in groups of the same length, as `612 345 678` is.
    bool m_isGroupedAlike = true;
    std::string_view m_currency;
    double m_sum = 0;
    int m_wholeDigits = 1;
    int m_decimals = 0;
    int m_writtenDecimals = 0;
    int m_significantDigits = 0;
};

/// The formats under which every value of a column is a date.
class DateProfile
{
public:
    DateProfile();
    void add(std::string_view text);

    bool isPossible() const { return m_isPossible; }
    Type type() const;
    /// Empty if the dates need none. They are spelled with slashes; see `asWritten`.
    QStringList formats() const;
    /// Whether the formats give different dates.
    bool isAmbiguous() const;
    QString asWritten(const QString &format) const;
    /// A date that needs a format, and if possible one that the formats read differently.
    QString example() const { return QString::fromStdString(m_example); }

private:
    struct Candidate
    {
        QString text;
        DateFormat format;
    };

    void addMoment(const Moment &moment);

    QList<Candidate> m_candidates;
    std::string m_example;
    bool m_isPossible = true;
    bool m_hasRivalReadings = false;
    bool m_hasTime = false;
    bool m_hasOffset = false;
    bool m_lacksOffset = false;
};

/// Texts that programs write for NULL.
constexpr std::array<std::string_view, 10> usualNullMarkers{"\\N", "NULL", "null", "(null)", "NA",
                                                            "N/A", "n/a",  "#N/A", "NaN",    "-"};

/// What all values of one field have in common. Blanks and the usual NULL markers are counted apart.
struct ColumnProfile
{
    void add(const Value &value);
    /// The same for a file, whose empty cells are blanks.
    void addCell(const Value &cell);
    /// Whether the column's numbers have this sum, and that is not 0.
    bool addsUpTo(const Value &cell) const;
    bool isBoolean() const { return !hasNonBoolean && (hasTrueOrFalse || (hasYes && hasNo)); }
    const NumberProfile &numbers(DecimalMark mark) const
    {
        return mark == DecimalMark::Point ? withPoint : withComma;
    }
    /// Whether the values, markers aside, are of any other type than text.
    bool isTyped() const;

    NumberProfile withPoint;
    NumberProfile withComma;
    MarkEvidence marks;
    /// A number that the two marks read differently.
    std::string openNumber;
    DateProfile dates;
    std::array<bool, usualNullMarkers.size()> hasMarker{};
    bool hasValues = false;
    bool hasBlanks = false;
    bool hasBytes = false;
    bool hasNonBoolean = false;
    bool hasTrueOrFalse = false;
    bool hasYes = false;
    bool hasNo = false;

private:
    void addText(std::string_view text);
};

} // namespace starwright
