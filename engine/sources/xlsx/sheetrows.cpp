#include "engine/sources/xlsx/sheetrows.h"

#include "engine/sources/headrows.h"
#include "engine/sources/xlsx/sheetparser.h"
#include "engine/values/conversion.h"
#include "model/tr.h"

namespace starwright {

namespace {

/// The first rows in a range, all as wide as the widest.
HeadRows readSheetHead(const Workbook &workbook, const Workbook::Sheet &sheet, CellRange range)
{
    HeadRows rows;
    qsizetype width = 0;
    size_t bytes = 0;
    std::string buffer;
    SheetParser parser(workbook, sheet, range);
    while (rows.size() < mostHeadLines && bytes < mostHeadBytes && parser.next()) {
        HeadRow &row = rows.emplace_back(HeadRow{parser.rowNumber()});
        for (const Value &cell : parser.cells()) {
            row.cells.append(QString::fromUtf8(spelling(cell, {}, buffer)).trimmed());
            bytes += row.cells.last().size() + 1;
        }
        width = std::max(width, row.cells.size());
        if (row.line == range.lastRow)
            break;
    }
    for (HeadRow &row : rows)
        row.cells.resize(width);
    return rows;
}

/// A table need not start in column A, and columns that are empty throughout say nothing of its header.
qsizetype likelySheetHeaderIndex(HeadRows rows)
{
    for (qsizetype column = rows.first().cells.size() - 1; column >= 0; --column) {
        const auto isEmpty = [column](const HeadRow &row) { return row.cells[column].isEmpty(); };
        if (!std::ranges::all_of(rows, isEmpty))
            continue;
        for (HeadRow &row : rows)
            row.cells.removeAt(column);
    }
    return rows.first().cells.isEmpty() ? 0 : likelyHeaderIndex(rows);
}

CellRange rangeOfSource(const Source &source)
{
    auto range = CellRange::parse(source.range);
    if (!range) {
        throw sourceFailure(
            source, "range",
            Tr::tr("\"%1\" is not a range of cells. Write it like A5:F15, or A5:F to read to the last row.")
                .arg(source.range));
    }
    range->firstRow = std::max<qint64>(range->firstRow, source.headerRow);
    return *range;
}

Workbook::Sheet sheetOfSource(const Workbook &workbook, const Source &source)
{
    const QList<Workbook::Sheet> &sheets = workbook.sheets();
    if (!source.sheet.isEmpty()) {
        for (const Workbook::Sheet &sheet : sheets) {
            if (sheet.name.trimmed().compare(source.sheet.trimmed(), Qt::CaseInsensitive) == 0)
                return sheet;
        }
        throw sourceFailure(source, "sheet",
                            Tr::tr("There is no sheet %1 in %2, which has: %3. Set sheet to one of them.")
                                .arg(source.sheet, workbook.file().name(), workbook.sheetNames().join(", ")));
    }
    if (sheets.size() == 1)
        return sheets.first();

    Workbook::Sheet best = sheets.first();
    qsizetype bestCount = -1;
    QStringList fitting;
    for (const Workbook::Sheet &sheet : sheets) {
        const HeadRows head = readSheetHead(workbook, sheet, rangeOfSource(source));
        const qsizetype count = headerWithColumns(head, source.columns).value_or(NamedHeader()).foundCount;
        if (!head.isEmpty() && count > bestCount) {
            best = sheet;
            bestCount = count;
        }
        if (count > 0 && count == source.columns.size())
            fitting.append(sheet.name);
    }
    if (fitting.size() > 1) {
        throw sourceFailure(source, "sheet",
                            Tr::tr("Several sheets of %1 have its columns: %2. Set sheet to one of them.")
                                .arg(workbook.file().name(), fitting.join(", ")));
    }
    return best;
}

class SheetRows final : public FileRows
{
public:
    SheetRows(const QString &path, const Source &source, const Job &job)
        : FileRows(source), m_workbook(path, source, job), m_sheet(sheetOfSource(m_workbook, source)),
          m_range(tableRange()), m_parser(m_workbook, m_sheet, m_range)
    {
        readHeader();
    }

    std::span<const int> errorFields() const override { return m_parser.errorFields(); }
    QString name() const override
    {
        return Tr::tr("sheet %1 of %2").arg(m_sheet.name, m_workbook.file().name());
    }
    QString placeOf(qint64 line) const override
    {
        return Tr::tr("row %1 of %2").arg(QString::number(line), name());
    }
    std::optional<double> fraction() const override { return m_parser.fraction(); }
    Layout layout() const override { return {.headerLine = m_range.firstRow}; }

private:
    /// From the header on, and as wide as the first rows.
    CellRange tableRange() const
    {
        CellRange range = rangeOfSource(m_source);
        const HeadRows head = readSheetHead(m_workbook, m_sheet, range);
        if (m_source.headerRow > 0 && (head.isEmpty() || head.first().line != m_source.headerRow)) {
            throw sourceFailure(m_source, "headerRow",
                                Tr::tr("There is no header in %1. Correct headerRow, or leave it out.")
                                    .arg(placeOf(m_source.headerRow)));
        }
        if (head.isEmpty()) {
            throw sourceFailure(
                m_source, m_source.range.isEmpty() ? "sheet" : "range",
                Tr::tr("There are no values in %1. Check the Source's sheet and range.").arg(name()));
        }
        const auto named = headerWithColumns(head, m_source.columns);
        if (m_source.headerRow > 0 || (range.firstRow > 1 && !named))
            range.firstRow = head.first().line;
        else
            range.firstRow = named ? named->row.line : head[likelySheetHeaderIndex(head)].line;
        range.lastColumn = range.firstColumn + head.first().cells.size() - 1;
        return range;
    }

    bool readRecord() override
    {
        if (!m_parser.next()) {
            if (m_workbook.strings())
                m_workbook.strings()->verify();
            return false;
        }
        m_line = m_parser.rowNumber();
        m_cells.assign(m_parser.cells().begin(), m_parser.cells().end());
        m_cells.resize(m_range.lastColumn - m_range.firstColumn + 1);
        return true;
    }

    Workbook m_workbook;
    Workbook::Sheet m_sheet;
    CellRange m_range;
    SheetParser m_parser;
};

/// A single column under a sentence is a sheet of notes.
bool isHeadOfTable(const HeadRows &head)
{
    const qsizetype index = likelySheetHeaderIndex(head);
    return index + 1 < head.size()
           && (head[index].filledCount() > 1 || head[index].cells.join(' ').simplified().count(' ') < 2);
}

} // namespace

std::unique_ptr<FileRows> openSheetRows(const QString &path, const Source &source, const Job &job)
{
    return std::make_unique<SheetRows>(path, source, job);
}

SheetNames readSheetNames(const QString &path, const Source &source, const Job &job)
{
    const Workbook workbook(path, source, job);
    SheetNames names{workbook.sheetNames()};
    QStringList filled;
    for (const Workbook::Sheet &sheet : workbook.sheets()) {
        const HeadRows head = readSheetHead(workbook, sheet, {});
        if (!head.isEmpty())
            (isHeadOfTable(head) ? names.withTable : filled).append(sheet.name);
    }
    if (names.withTable.isEmpty())
        names.withTable = filled;
    return names;
}

} // namespace starwright
