#pragma once

#include "engine/rows/rowset.h"

namespace starwright {

/// How the values of a column are shown.
struct CellFormat
{
    bool isNumber = false;
    /// An identifier, whose digits are not an amount and so are not grouped.
    bool isKey = false;
};

CellFormat cellFormat(const Column &column, const Names &keys);

/// One line that hides nothing: empty text is `""`, outer spaces are dots and line breaks are arrows.
/// Long text is cut short.
QString shownText(const QString &value, CellFormat format);
/// The same for a screen reader, in words.
QString spokenText(const Cell &cell, CellFormat format);

/// Rows for the clipboard, in both forms that spreadsheets read. Text stays text in each: no leading zero
/// or digit is lost from the table, and nothing is taken for a formula.
struct CopiedCells
{
    QString tabSeparated;
    QString html;
};

CopiedCells copiedCells(const QList<QList<Cell>> &rows, const QList<CellFormat> &formats);

} // namespace starwright
