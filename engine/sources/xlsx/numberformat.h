#pragma once

#include <QString>

#include <string>

namespace starwright {

/// The year from which a workbook counts its days.
enum class DateSystem { From1900, From1904 };

/// What a cell's format makes of its number, as far as that changes the meaning.
struct SheetNumberFormat
{
    enum class Kind { Number, Date, DateTime, TimeOfDay, Duration, PaddedCode };

    static SheetNumberFormat builtIn(int id);
    /// From a code such as `dd/mm/yyyy` or `#,##0.00 "EUR"`.
    static SheetNumberFormat parse(const QString &code);

    /// Appends an ISO date or time, `HH:MM:SS`, or a code with its leading zeros. False if the number stays
    /// one.
    bool write(double number, DateSystem system, std::string &text) const;

    Kind kind = Kind::Number;
    /// Of a code: 5 for `00000`.
    int digits = 0;
};

} // namespace starwright
