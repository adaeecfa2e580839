#pragma once

#include "engine/sources/writtendate.h"
#include "engine/sources/writtennumber.h"
#include "engine/values/conversion.h"
#include "model/source.h"

namespace starwright {

/// Gives the values of one column of a Source their type, reading text as people write it.
/// Without a setting, the first value that shows a decimal mark or an order of day and month decides for all.
class FieldParser
{
public:
    /// In a file `nullValues` holds for every column. A database has NULLs of its own, so empty text stays
    /// text.
    enum class Origin { File, Database };

    /// It throws if the column's `format` or the Source's `decimalSeparator` makes no sense.
    FieldParser(const Source &source, qsizetype column, const ValueRules &rules, Origin origin);

    /// Puts the stored form, which lasts until the next call, in the value's place. It leaves a value that
    /// does not fit or is ambiguous, and says false.
    bool parse(Value &value)
    {
        const auto *text = std::get_if<std::string_view>(&value);
        if (text && isNullMarker(*text))
            value = Null();
        else if (!text || !m_keepsText)
            return parseInPlace(value);
        return true;
    }
    bool isNullMarker(std::string_view text) const
    {
        return std::ranges::find(m_nullValues, text) != m_nullValues.end();
    }

    /// Whether a value was refused only because it can be read in two ways.
    bool isAmbiguous(const Value &raw) const;
    void settle(DecimalMark mark) { m_mark = mark; }
    void settle(DayOrder order) { m_order = order; }

    /// Why a value was refused and what to do, with the setting to look at.
    struct Complaint
    {
        QString field;
        QString reason;
        /// Whether other values of the column may be misread, so that leaving this one out is no cure.
        bool concernsColumn = false;
    };
    Complaint complaintAbout(const Value &raw) const;

private:
    bool parseInPlace(Value &value);
    bool parsePlainest(std::string_view text, Value &value) const;
    std::optional<Value> parseTyped(const Value &raw);
    std::optional<Value> parseNumber(std::string_view text);
    bool isInOtherCurrency(std::string_view text) const;
    std::optional<Moment> parseMoment(std::string_view text);
    std::optional<Moment> momentOf(std::string_view text, const DateReadings &readings) const;
    Complaint numberComplaint(const Value &raw) const;
    Complaint dateComplaint(const Value &raw) const;
    Complaint typeComplaint(const QString &reason) const;

    qsizetype m_column;
    Origin m_origin;
    Conversion m_conversion;
    bool m_keepsText;
    std::vector<std::string> m_nullValues;
    std::optional<DecimalMark> m_mark;
    bool m_isMarkStated;
    std::string_view m_currency;
    std::optional<DayOrder> m_order;
    std::optional<DateFormat> m_format;
    QString m_formatText;
    std::string m_plainNumber;
    std::string m_buffer;
};

/// `true`, `no`, `Y`, `0`, `wahr` and the like, in any case.
std::optional<bool> writtenBoolean(std::string_view text);

} // namespace starwright
