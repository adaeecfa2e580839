#pragma once

#include "engine/sources/csvparser.h"

#include <QString>

#include <optional>

namespace starwright {

/// A rectangle of a sheet, with both ends in it. Columns count from 0, and rows from 1.
struct CellRange
{
    /// `A5:F15`, or with open ends `A5:F`, `A:F`, `5:15` or `A5`. Empty text is the whole sheet.
    static std::optional<CellRange> parse(const QString &text);

    size_t firstColumn = 0;
    size_t lastColumn = maxRowFields - 1;
    qint64 firstRow = 1;
    qint64 lastRow = std::numeric_limits<qint64>::max();
};

/// The column of a reference such as `AB12`. Nothing if it has no letters, or lies beyond the last column.
std::optional<size_t> columnOfCell(std::string_view reference);

} // namespace starwright
