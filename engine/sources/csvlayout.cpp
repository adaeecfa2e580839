#include "engine/sources/csvlayout.h"

#include "engine/sources/headrows.h"
#include "engine/sources/rawrows.h"
#include "engine/sources/textlines.h"
#include "model/tr.h"

namespace starwright {

namespace {

/// A file's first rows under one delimiter.
struct SplitHead
{
    Delimiter delimiter;
    HeadRows rows;
};

struct SplitHeader
{
    Delimiter delimiter;
    HeadRow row;
};

/// The first lines of a file, or those from the stated header on.
struct FileHead
{
    qint64 firstLine = 1;
    std::vector<std::string> lines;
};

FileHead readFileHead(TextLines &file, qint64 firstLine)
{
    FileHead head{firstLine};
    size_t bytes = 0;
    while (std::ssize(head.lines) < mostHeadLines && bytes < mostHeadBytes) {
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

        HeadRow row{head.firstLine + qint64(start)};
        if (state == CsvParser::State::Complete) {
            for (const std::string_view field : parser.fields())
                row.cells.append(QString::fromUtf8(field).trimmed());
            row.isProse = parser.fields().size() > 1 && parser.fields()[1].starts_with(' ');
            start = end;
        } else {
            row.cells.append(QString::fromStdString(head.lines[start++]).trimmed());
        }
        if (row.filledCount() > 0)
            rows.append(row);
    }
    return rows;
}

/// The header under the delimiter that splits the most rows evenly.
SplitHeader likelyHeader(const QList<SplitHead> &splits)
{
    SplitHeader best;
    std::pair<bool, qsizetype> bestRank;
    for (const auto &[delimiter, rows] : splits) {
        if (rows.isEmpty())
            continue;
        const qsizetype index = likelyHeaderIndex(rows);
        const qsizetype width = rows[index].cells.size();
        qsizetype score = 0;
        for (const HeadRow &row : rows.mid(index))
            score += row.cells.size() == width ? 1 : -2;
        if (const std::pair rank(width > 1, score); best.row.cells.isEmpty() || rank > bestRank) {
            best = {delimiter, rows[index]};
            bestRank = rank;
        }
    }
    return best;
}

std::optional<SplitHeader> namedHeader(const QList<SplitHead> &splits, const Columns &columns)
{
    std::optional<SplitHeader> best;
    std::tuple<qsizetype, qint64, qsizetype> bestRank;
    for (const auto &[delimiter, rows] : splits) {
        const auto named = headerWithColumns(rows, columns);
        if (!named)
            continue;
        if (const std::tuple rank(named->foundCount, -named->row.line, named->row.cells.size());
            !best || rank > bestRank) {
            best = {delimiter, named->row};
            bestRank = rank;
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

/// Whether the header and all rows below it have a blank after every delimiter.
bool looksPadded(const FileHead &head, const HeadRow &header, char delimiter)
{
    qsizetype paddedRows = 0;
    for (const HeadRow &row : splitFileHead(head, {delimiter, true})) {
        if (row.line < header.line || row.cells.size() != header.cells.size())
            continue;
        // An editor may have trimmed the blank before an empty last value.
        const QByteArray text =
            QByteArray::fromStdString(head.lines[row.line - head.firstLine]).trimmed() + ' ';
        if (text.count(QByteArray(1, delimiter) + ' ') < row.cells.size() - 1)
            return false;
        ++paddedRows;
    }
    return header.cells.size() > 1 && paddedRows > 1;
}

} // namespace

CsvLayout findCsvLayout(const QString &path, const Source &source, const Job &job)
{
    TextLines file(path, source, job);
    const FileHead head = readFileHead(file, std::max(source.headerRow, 1));
    QList<SplitHead> splits;
    for (const Delimiter delimiter : possibleDelimiters(source))
        splits.append({delimiter, splitFileHead(head, delimiter).mid(0, source.headerRow > 0 ? 1 : -1)});

    const auto named = namedHeader(splits, source.columns);
    auto [delimiter, header] = named ? *named : likelyHeader(splits);
    if (source.headerRow > 0 && (header.cells.isEmpty() || header.line != source.headerRow)) {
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
                                      : std::ranges::all_of(splits.first().rows.mid(1), &HeadRow::hasData);
        delimiter.mark = hasNumbers || path.endsWith(".tsv", Qt::CaseInsensitive) ? '\t' : ',';
    }
    if (source.delimiter.isEmpty())
        delimiter.isPadded = looksPadded(head, header, delimiter.mark);
    return {delimiter, header.line};
}

} // namespace starwright
