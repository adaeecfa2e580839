#include "engine/sources/xlsx/cellrange.h"

#include "engine/values/ascii.h"

#include <QRegularExpression>

namespace starwright {

std::optional<CellRange> CellRange::parse(const QString &text)
{
    static const QRegularExpression pattern(
        R"(^([A-Z]{1,3})?([1-9][0-9]{0,8})?(?::([A-Z]{1,3})?([1-9][0-9]{0,8})?)?$)");
    const QRegularExpressionMatch match = pattern.match(text.toUpper().remove('$').remove(' '));
    CellRange range;
    const auto column = [&](int group, size_t open) {
        return match.hasCaptured(group) ? columnOfCell(match.captured(group).toStdString()) : open;
    };
    const auto row = [&](int group, qint64 open) {
        return match.hasCaptured(group) ? match.captured(group).toLongLong() : open;
    };
    const auto first = column(1, range.firstColumn);
    const auto last = column(3, range.lastColumn);
    if (!match.hasMatch() || !first || !last)
        return {};
    range = {*first, *last, row(2, range.firstRow), row(4, range.lastRow)};
    if (range.firstColumn > range.lastColumn || range.firstRow > range.lastRow)
        return {};
    return range;
}

std::optional<size_t> columnOfCell(std::string_view reference)
{
    constexpr size_t letterCount = 26;
    size_t number = 0;
    for (const char c : reference) {
        const char letter = lowerCase(c);
        if (letter < 'a' || letter > 'z' || number > maxRowFields)
            break;
        number = number * letterCount + size_t(letter - 'a') + 1;
    }
    return number > 0 && number <= maxRowFields ? std::optional(number - 1) : std::nullopt;
}

} // namespace starwright
