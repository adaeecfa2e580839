#include "engine/export/spreadsheets.h"

#include "engine/values/decimal.h"

namespace starwright {

bool startsLikeFormula(std::string_view text)
{
    const size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos
           && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

bool isSpreadsheetNumber(std::string_view text)
{
    const std::optional<Decimal> number = Decimal::parse(text);
    return number && number->significantDigits() <= Decimal::doubleDigits
           && number->wholeDigits() <= Decimal::doubleDigits;
}

} // namespace starwright
