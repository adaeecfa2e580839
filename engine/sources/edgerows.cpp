#include "engine/sources/edgerows.h"

#include "engine/sources/filerows.h"
#include "engine/sources/headrows.h"
#include "engine/values/ascii.h"

#include <QRegularExpression>

namespace starwright {

namespace {

/// Text that is no number, date, truth value or NULL marker.
bool isWordyCell(const Value &cell)
{
    ColumnProfile alone;
    alone.add(cell);
    const auto *text = std::get_if<std::string_view>(&cell);
    return text && alone.hasValues && alone.hasNonBoolean && !looksLikeData(withoutOuterBlanks(*text));
}

/// How a row's cells compare with the columns that they stand in.
struct RowContrast
{
    RowContrast(std::span<const Value> cells, const TableProfile &table)
    {
        for (size_t i = 0; i < cells.size(); ++i) {
            const ColumnProfile &column = table.fields[qsizetype(i)].profile;
            const bool isFilled = isFilledCell(cells[i]);
            const bool isWordy = isFilled && isWordyCell(cells[i]);
            used += column.hasValues ? 1 : 0;
            filled += isFilled ? 1 : 0;
            wordy += isWordy ? 1 : 0;
            misfits += isWordy && column.isTyped() ? 1 : 0;
            gaps += !isFilled && column.hasValues && !column.hasBlanks ? 1 : 0;
            sums += column.addsUpTo(cells[i]) ? 1 : 0;
        }
    }

    /// Columns that have values in other rows.
    int used = 0;
    int filled = 0;
    int wordy = 0;
    /// Words among numbers or dates.
    int misfits = 0;
    /// Empty cells in columns that are otherwise full.
    int gaps = 0;
    int sums = 0;
};

bool looksLikeUnit(const Value &cell)
{
    static const QRegularExpression unit(R"(^(\(.*\)|\[.*\]|-+|text|string|varchar.*)$)",
                                         QRegularExpression::CaseInsensitiveOption);
    const auto *text = std::get_if<std::string_view>(&cell);
    return text && unit.match(QString::fromUtf8(*text).trimmed()).hasMatch();
}

} // namespace

EdgeRow judgeFirstRow(std::span<const Value> cells, const TableProfile &table)
{
    const RowContrast row(cells, table);
    if (table.rowCount < 2 || row.misfits == 0)
        return EdgeRow::Data;
    bool hasPlainText = false;
    for (size_t i = 0; i < cells.size(); ++i) {
        if (!isFilledCell(cells[i]) || looksLikeUnit(cells[i]))
            continue;
        if (!isWordyCell(cells[i]))
            return EdgeRow::Data;
        // A word at the front, or one with digits, may be the odd code in a column of numbers.
        hasPlainText |= !table.fields[qsizetype(i)].profile.isTyped() || (i == 0 && row.misfits == 1)
                        || std::ranges::count_if(std::get<std::string_view>(cells[i]), isDigit) > 1;
    }
    const bool isUnlikeData = row.gaps > 0 || row.misfits > 1 || std::ranges::any_of(cells, looksLikeUnit);
    return !hasPlainText && isUnlikeData ? EdgeRow::Units : EdgeRow::Doubtful;
}

EdgeRow judgeLastRow(std::span<const Value> cells, bool isRagged, const TableProfile &table)
{
    const std::string_view label = labelOfRow(cells);
    const RowContrast row(cells, table);
    const bool hasSums = table.rowCount >= 2 && row.sums > 0;
    if (label.empty() || !isWordyCell(label))
        return hasSums && row.gaps > 0 && row.sums == row.filled ? EdgeRow::Doubtful : EdgeRow::Data;

    if (startsWithTotalsWord(label)) {
        const bool isUnlikeData = isRagged || row.gaps > 0 || row.misfits > 0;
        if (hasSums && (isUnlikeData || (isTotalsWord(label) && row.sums == row.filled - row.wordy)))
            return EdgeRow::Sums;
        if (isRagged || row.misfits > 0)
            return EdgeRow::Totals;
    }
    if (hasSums && row.gaps > 0)
        return EdgeRow::Doubtful;

    // A file that was cut off ends in a short row too, which must stay an error.
    const bool isSentence = label.find(' ') != std::string_view::npos;
    if (isRagged)
        return row.filled == 1 && isSentence ? EdgeRow::Note : EdgeRow::Data;
    if (table.rowCount < 2 || row.wordy < row.filled || 2 * row.filled > row.used || row.gaps == 0)
        return EdgeRow::Data;
    return row.misfits > 0 && (isSentence || row.gaps > 2) ? EdgeRow::Note : EdgeRow::Words;
}

} // namespace starwright
