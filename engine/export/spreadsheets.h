#pragma once

#include <string_view>

namespace starwright {

/// Whether a spreadsheet that reads this text from a file or the clipboard may take it for a formula.
bool startsLikeFormula(std::string_view text);
/// Whether this is a number of which a spreadsheet keeps every digit.
bool isSpreadsheetNumber(std::string_view text);

} // namespace starwright
