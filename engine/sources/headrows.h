#pragma once

#include "model/column.h"

#include <QStringList>

namespace starwright {

/// How far down a file the header is looked for.
constexpr qsizetype mostHeadLines = 200;
constexpr size_t mostHeadBytes = 1 << 20;

/// One of the first rows of a file or sheet that are not empty.
struct HeadRow
{
    qint64 line = 0;
    QStringList cells;
    /// Its delimiters are punctuation, as in "Sales, March".
    bool isProse = false;

    qsizetype filledCount() const { return cells.size() - cells.count(QString()); }
    /// Whether it has a number or a date.
    bool hasData() const;
};

using HeadRows = QList<HeadRow>;

/// The first of the rows that is not a title. There must be one row at least.
qsizetype likelyHeaderIndex(const HeadRows &rows);

struct NamedHeader
{
    HeadRow row;
    qsizetype foundCount = 0;
};
/// The first row with the most of the columns' headings, if any has one.
std::optional<NamedHeader> headerWithColumns(const HeadRows &rows, const Columns &columns);

bool looksLikeData(std::string_view cell);

} // namespace starwright
