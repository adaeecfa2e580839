#include "engine/sources/headrows.h"

#include "engine/sources/headings.h"
#include "engine/sources/writtendate.h"
#include "engine/sources/writtennumber.h"

namespace starwright {

namespace {

bool isDataCell(const QString &cell)
{
    return looksLikeData(cell.toStdString());
}

qsizetype usualWidth(const HeadRows &rows)
{
    QMap<qsizetype, int> counts;
    for (const HeadRow &row : rows)
        ++counts[row.cells.size()];
    qsizetype usual = 0;
    for (const auto [width, count] : counts.asKeyValueRange()) {
        if (count >= counts.value(usual))
            usual = width;
    }
    return usual;
}

/// Whether words stand above numbers or dates.
bool headsData(const HeadRows &rows, qsizetype index)
{
    return !rows[index].hasData() && std::ranges::any_of(rows.mid(index + 1), &HeadRow::hasData);
}

/// A title may be as wide as a narrow table. It shows by how it is written, and by the empty line below it.
bool isTitleOfFullWidth(const HeadRows &rows, qsizetype index)
{
    if (index + 2 >= rows.size())
        return false;
    const HeadRow &row = rows[index];
    const HeadRow &below = rows[index + 1];
    const QString &first = row.cells.first();
    const bool isProse = row.isProse && row.cells.size() == 2 && !below.isProse && !rows[index + 2].isProse;
    if (isProse && !below.hasData() && first.left(1).isUpper() && !row.cells.last().left(1).isUpper()
        && row.cells.last().contains(' '))
        return true;

    // It is one of a few lines that an empty one sets apart from a block of rows.
    constexpr qsizetype mostTitles = 4;
    qsizetype block = index + 1;
    while (block + 1 < rows.size() && rows[block].line == rows[block - 1].line + 1)
        ++block;
    if (block + 1 >= rows.size() || block - index > mostTitles || rows[block + 1].line != rows[block].line + 1
        || rows[block].hasData())
        return false;
    const bool isSentence = row.cells.size() == 1 && first.count(' ') >= 2;
    const bool isLabelAndValue = row.cells.size() == 2 && !row.cells.last().endsWith(':')
                                 && (first.endsWith(':') || (row.hasData() && !isDataCell(first)));
    const bool isAboveTrueHeader = block == index + 1 && block + 2 < rows.size()
                                   && rows[block].filledCount() == rows[block].cells.size()
                                   && std::ranges::all_of(rows.mid(block + 1), &HeadRow::hasData);
    return isProse || isSentence || isLabelAndValue || isAboveTrueHeader;
}

/// Notes, and the upper row of a header of two, have gaps that the row right above the data does not have.
qsizetype fullerRowAboveData(const HeadRows &rows, qsizetype index)
{
    const QStringList &cells = rows[index].cells;
    const auto data = std::find_if(rows.begin() + index, rows.end(), std::mem_fn(&HeadRow::hasData));
    if (data == rows.end() || data - rows.begin() < index + 2)
        return index;
    const HeadRow &above = *std::prev(data);
    bool fillsGap = false;
    for (qsizetype i = 1; i + 1 < cells.size(); ++i)
        fillsGap |= cells[i].isEmpty() && !above.cells.value(i).isEmpty();
    for (qsizetype i = 0; i < data->cells.size(); ++i) {
        if (isDataCell(data->cells[i]) && above.cells.value(i).isEmpty())
            return index;
    }
    return fillsGap && above.filledCount() > rows[index].filledCount() ? data - rows.begin() - 1 : index;
}

} // namespace

bool looksLikeData(std::string_view cell)
{
    std::string buffer;
    return plainNumber(cell, DecimalMark::Point, buffer) || plainNumber(cell, DecimalMark::Comma, buffer)
           || readDate(cell).isDate();
}

bool HeadRow::hasData() const
{
    return std::ranges::any_of(cells, isDataCell);
}

qsizetype likelyHeaderIndex(const HeadRows &rows)
{
    const qsizetype width = usualWidth(rows);
    if (width == 1 && !rows.first().isProse && !isTitleOfFullWidth(rows, 0))
        return 0;
    qsizetype mostFilled = 0;
    for (const HeadRow &row : rows)
        mostFilled = std::max(mostFilled, row.cells.size() == width ? row.filledCount() : 0);
    // A spreadsheet fills a title, or a label and its value, up to the table's width with empty cells.
    const auto isTitle = [&](const HeadRow &row) {
        return row.cells.size() != width
               || (row.filledCount() < std::min<qsizetype>(3, mostFilled)
                   && (!row.cells.first().isEmpty() || row.filledCount() + 1 < mostFilled));
    };
    qsizetype index = std::ranges::find_if_not(rows, isTitle) - rows.begin();
    if (isTitleOfFullWidth(rows, index)) {
        const qsizetype first = index;
        const auto isAboveGap = [&](qsizetype i) { return rows[i + 1].line != rows[i].line + 1; };
        while (index + 2 < rows.size() && !isAboveGap(index) && index < first + 3)
            ++index;
        return isAboveGap(index) && !rows[index + 1].hasData() ? index + 1 : first + 1;
    }
    if (const qsizetype fuller = fullerRowAboveData(rows, index); fuller != index)
        return fuller;
    if (index == 0 || rows[index - 1].hasData())
        return index;

    // The true header of ragged rows must not pass for a title, or the first row would be lost in its place.
    const HeadRow &row = rows[index];
    const HeadRow &above = rows[index - 1];
    const bool isData =
        above.filledCount() > 1 && !above.isProse ? !headsData(rows, index) : isDataCell(row.cells.first());
    return above.line + 1 == row.line && isData ? index - 1 : index;
}

std::optional<NamedHeader> headerWithColumns(const HeadRows &rows, const Columns &columns)
{
    std::optional<NamedHeader> best;
    for (const HeadRow &row : rows) {
        const qsizetype found = Headings(row.cells).countFound(columns);
        if (found > (best ? best->foundCount : 0))
            best = {row, found};
        if (found == columns.size())
            break;
    }
    return best;
}

} // namespace starwright
