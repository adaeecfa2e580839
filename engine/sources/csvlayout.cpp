#include "engine/sources/csvlayout.h"

#include "engine/sources/headings.h"
#include "engine/sources/rawrows.h"
#include "engine/sources/textlines.h"
#include "engine/sources/writtendate.h"
#include "engine/sources/writtennumber.h"
#include "model/tr.h"

namespace starwright {

namespace {

struct HeadRow
{
    CsvLayout layout;
    QStringList cells;
    /// Its delimiters are punctuation, as in "Sales, March".
    bool isProse = false;

    qsizetype filledCount() const { return cells.size() - cells.count(QString()); }
};

using HeadRows = QList<HeadRow>;

/// The first lines of a file, or those from the stated header on.
struct FileHead
{
    qint64 firstLine = 1;
    std::vector<std::string> lines;
};

FileHead readFileHead(TextLines &file, qint64 firstLine)
{
    constexpr size_t mostLines = 200;
    constexpr size_t mostBytes = 1 << 20;
    FileHead head{firstLine};
    size_t bytes = 0;
    while (head.lines.size() < mostLines && bytes < mostBytes) {
        const std::string_view line = file.next();
        if (line.empty())
            break;
        if (file.number() >= firstLine) {
            head.lines.emplace_back(line);
            bytes += line.size();
        }
    }
    return head;
}

/// The rows that are not empty. A line that starts no proper record is one cell, as a title may have any
/// quotes.
HeadRows splitFileHead(const FileHead &head, Delimiter delimiter)
{
    HeadRows rows;
    for (size_t start = 0; start < head.lines.size();) {
        CsvParser parser(delimiter);
        auto state = CsvParser::State::InQuotes;
        size_t end = start;
        while (state == CsvParser::State::InQuotes && end < head.lines.size())
            state = parser.feed(head.lines[end++]);

        HeadRow row{{delimiter, head.firstLine + qint64(start)}};
        if (state == CsvParser::State::Complete) {
            for (size_t i = 0; i < parser.fieldCount(); ++i)
                row.cells.append(QString::fromUtf8(parser.field(i)).trimmed());
            row.isProse = parser.fieldCount() > 1 && parser.field(1).starts_with(' ');
            start = end;
        } else {
            row.cells.append(QString::fromStdString(head.lines[start++]).trimmed());
        }
        if (row.filledCount() > 0)
            rows.append(row);
    }
    return rows;
}

bool looksLikeData(const QString &cell)
{
    const std::string text = cell.toStdString();
    std::string buffer;
    return plainNumber(text, DecimalMark::Point, buffer) || plainNumber(text, DecimalMark::Comma, buffer)
           || readDate(text).isDate();
}

bool hasDataCell(const HeadRow &row)
{
    return std::ranges::any_of(row.cells, looksLikeData);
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

qsizetype likelyHeaderIndex(const HeadRows &rows)
{
    const qsizetype width = usualWidth(rows);
    if (width == 1 && !rows.first().isProse)
        return 0;
    qsizetype mostFilled = 0;
    for (const HeadRow &row : rows)
        mostFilled = std::max(mostFilled, row.cells.size() == width ? row.filledCount() : 0);
    // A spreadsheet fills a title, or a label and its value, up to the table's width with empty cells.
    const auto isTitle = [&](const HeadRow &row) {
        return row.cells.size() != width
               || (row.filledCount() < std::min<qsizetype>(3, mostFilled) && !row.cells.first().isEmpty());
    };
    const qsizetype index = std::ranges::find_if_not(rows, isTitle) - rows.begin();
    if (index == 0 || hasDataCell(rows[index - 1]))
        return index;

    // The true header of ragged rows must not pass for a title, or the first row would be lost in its place.
    const HeadRow &row = rows[index];
    const HeadRow &above = rows[index - 1];
    const bool isAdjacent = above.layout.headerLine + 1 == row.layout.headerLine;
    const bool headsData = !hasDataCell(row) && std::ranges::any_of(rows.mid(index + 1), hasDataCell);
    const bool isData =
        above.filledCount() > 1 && !above.isProse ? !headsData : looksLikeData(row.cells.first());
    return isAdjacent && isData ? index - 1 : index;
}

/// The header under the delimiter that splits the most rows evenly.
HeadRow likelyHeader(const QList<HeadRows> &splits)
{
    HeadRow best;
    std::pair<bool, qsizetype> bestRank;
    for (const HeadRows &rows : splits) {
        if (rows.isEmpty())
            continue;
        const qsizetype index = likelyHeaderIndex(rows);
        const qsizetype width = rows[index].cells.size();
        qsizetype score = 0;
        for (const HeadRow &row : rows.mid(index))
            score += row.cells.size() == width ? 1 : -2;
        if (const std::pair rank(width > 1, score); best.cells.isEmpty() || rank > bestRank) {
            best = rows[index];
            bestRank = rank;
        }
    }
    return best;
}

std::optional<HeadRow> headerWithColumns(const QList<HeadRows> &splits, const Columns &columns)
{
    std::optional<HeadRow> best;
    std::tuple<qsizetype, qint64, qsizetype> bestRank;
    for (const HeadRows &rows : splits) {
        for (const HeadRow &row : rows) {
            const qsizetype found = Headings(row.cells).countFound(columns);
            const std::tuple rank(found, -row.layout.headerLine, row.cells.size());
            if (found > 0 && (!best || rank > bestRank)) {
                best = row;
                bestRank = rank;
            }
            if (found == columns.size())
                break;
        }
    }
    return best;
}

/// In order of preference: a comma is the likeliest to be part of a value.
QList<Delimiter> possibleDelimiters(const Source &source)
{
    if (source.delimiter.isEmpty())
        return {{'\t'}, {';'}, {'|'}, {','}};
    const QByteArray stated = source.delimiter.toUtf8();
    const bool isPadded = stated.mid(1) == " ";
    if ((stated.size() != 1 && !isPadded) || QByteArray("\"\r\n").contains(stated.front())) {
        throw sourceFailure(
            source, "delimiter",
            Tr::tr("\"%1\" cannot be a delimiter. Use one ASCII character other than a quote.")
                .arg(source.delimiter));
    }
    return {{stated.front(), isPadded}};
}

/// Whether the header and the row below it have a blank after every delimiter.
bool looksPadded(const FileHead &head, const HeadRow &header)
{
    const auto hasPadding = [&](size_t line) {
        const QByteArray text = QByteArray::fromStdString(head.lines[line]);
        return text.count(QByteArray(1, header.layout.delimiter.mark) + ' ') >= header.cells.size() - 1;
    };
    const size_t line = header.layout.headerLine - head.firstLine;
    return header.cells.size() > 1 && line + 1 < head.lines.size() && hasPadding(line)
           && hasPadding(line + 1);
}

} // namespace

CsvLayout findCsvLayout(const QString &path, const Source &source, const Job &job)
{
    TextLines file(path, source, job);
    const FileHead head = readFileHead(file, std::max(source.headerRow, 1));
    QList<HeadRows> splits;
    for (const Delimiter delimiter : possibleDelimiters(source))
        splits.append(splitFileHead(head, delimiter).mid(0, source.headerRow > 0 ? 1 : -1));

    const auto named = headerWithColumns(splits, source.columns);
    HeadRow header = named ? *named : likelyHeader(splits);
    if (source.headerRow > 0 && (header.cells.isEmpty() || header.layout.headerLine != source.headerRow)) {
        throw sourceFailure(source, "headerRow",
                            Tr::tr("There is no header on line %1 of %2. Correct headerRow, or leave it out.")
                                .arg(QString::number(source.headerRow), file.fileName()));
    }
    if (header.cells.isEmpty()) {
        throw sourceFailure(
            source, "file",
            Tr::tr("The file %1 is empty. It needs at least a header with the names of its columns.")
                .arg(file.fileName()));
    }
    if (header.cells.size() == 1 && source.delimiter.isEmpty()) {
        // A lone heading shows no delimiter. A comma below it is a second field, unless it is a number's.
        const bool hasNumbers = named ? source.columns.first().type.isNumber()
                                      : std::ranges::all_of(splits.first().mid(1), hasDataCell);
        header.layout.delimiter.mark = hasNumbers || path.endsWith(".tsv", Qt::CaseInsensitive) ? '\t' : ',';
    }
    // Text is kept exactly, so only a new Source gets padding, as a setting that people can see.
    if (source.columns.isEmpty() && source.delimiter.isEmpty())
        header.layout.delimiter.isPadded = looksPadded(head, header);
    return header.layout;
}

} // namespace starwright
