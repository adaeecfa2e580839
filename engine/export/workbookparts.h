#pragma once

#include "model/column.h"

namespace starwright {

// All of an exported workbook but its cells.

struct WorkbookPart
{
    QString name;
    QByteArray xml;
};

constexpr auto sheetPartName = "xl/worksheets/sheet1.xml";
constexpr auto headingStyle = "1";
constexpr auto textStyle = "2";

/// The one sheet is named after `title`, as far as a sheet's name allows.
QList<WorkbookPart> partsAroundSheet(const QString &title, const Columns &columns);
/// The sheet up to its first row.
QByteArray sheetStart(const Columns &columns);
/// A for 0, and AA for 26.
QByteArray sheetColumnLetters(qsizetype column);
/// The style of a column's numbers and dates.
QByteArray columnStyle(const Columns &columns, qsizetype column);

} // namespace starwright
