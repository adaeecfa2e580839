#include "engine/sources/tableprofile.h"

#include "engine/sources/edgerows.h"
#include "engine/sources/filerows.h"
#include "engine/sources/headings.h"
#include "engine/values/conversion.h"
#include "model/tr.h"

#include <numeric>

namespace starwright {

namespace {

/// A row of a file that owns its text, until it is known whether it is one of the last.
struct HeldRow
{
    void hold(const FileRows &rows, std::span<const int> fields)
    {
        const std::span<const Value> all = rows.cells();
        line = rows.line();
        fieldCount = all.size();
        size_t size = 0;
        for (const Value &cell : all) {
            if (const auto *view = std::get_if<std::string_view>(&cell))
                size += view->size();
        }
        text.resize(std::max(text.size(), size));
        cells.assign(fields.size(), Null());
        char *end = text.data();
        const std::span<const int> errors = rows.errorFields();
        for (size_t i = 0; i < fields.size(); ++i) {
            // An error says nothing about its column's type.
            if (size_t(fields[i]) >= all.size() || std::ranges::count(errors, fields[i]) > 0)
                continue;
            cells[i] = all[fields[i]];
            if (auto *view = std::get_if<std::string_view>(&cells[i])) {
                *view = {end, view->copy(end, view->size())};
                end += view->size();
            }
        }
    }

    std::vector<Value> cells;
    std::vector<char> text;
    qint64 line = 0;
    size_t fieldCount = 0;
};

using HeldRows = std::vector<const HeldRow *>;

void countProfiledRow(TableProfile &table, const RawRows &rows, Job &job)
{
    constexpr qint64 rowsPerReport = 4096;
    if (++table.rowCount % rowsPerReport == 0) {
        job.stopIfCancelled();
        job.reportRows(table.rowCount, rows.fraction());
    }
}

void profileDatabaseRows(TableProfile &table, RawRows &rows, std::span<const int> fields, Job &job)
{
    const Conversion toText;
    std::string buffer;
    std::vector<Value> row(fields.size());
    while (table.rowCount < table.mostRows && rows.next()) {
        rows.copyValues(fields, row);
        for (size_t i = 0; i < row.size(); ++i) {
            ColumnProfile &profile = table.fields[qsizetype(i)].profile;
            profile.add(row[i]);
            profile.hasBytes |= std::holds_alternative<std::string_view>(row[i]) && !toText(row[i], buffer);
        }
        countProfiledRow(table, rows, job);
    }
}

class FileProfiler
{
public:
    FileProfiler(TableProfile &table, FileRows &rows, const Source &source, Job &job)
        : m_table(table), m_rows(rows), m_job(job), m_width(rows.headings().size())
    {
        for (const QString &marker : source.nullValues) {
            if (!marker.isEmpty())
                m_nullValues.push_back(marker.toStdString());
        }
    }

    void read(std::span<const int> fields)
    {
        m_rows.acceptRaggedRows();
        if (!m_rows.next())
            return;
        HeldRow first;
        hold(first, fields);
        if (first.fieldCount != m_width)
            throw m_rows.raggedRow(first.line, first.fieldCount);

        std::array<HeldRow, mostClosingRows> ring;
        size_t count = 0;
        bool isAtEnd = false;
        for (; qint64(count) + 1 < m_table.mostRows && !(isAtEnd = !m_rows.next()); ++count) {
            HeldRow &slot = ring[count % ring.size()];
            if (count >= ring.size())
                addData(slot);
            hold(slot, fields);
        }
        HeldRows last;
        for (size_t i = count - std::min(count, ring.size()); i < count; ++i)
            last.push_back(&ring[i % ring.size()]);

        const std::vector<EdgeRow> closing = isAtEnd ? closingRows(first, last) : std::vector<EdgeRow>();
        const size_t dataCount = last.size() - closing.size();
        if (isAtEnd && closing.empty() && !last.empty()
            && judgeFrom(first, last, last.size() - 1).front() == EdgeRow::Doubtful)
            m_doubtfulLine = last.back()->line;
        for (size_t i = 0; i < dataCount; ++i)
            addData(*last[i]);
        addFirst(first);
        for (size_t i = 0; i < closing.size(); ++i)
            leaveOut(*last[dataCount + i], closing[i]);
        if (m_doubtfulLine > 0 && (closing.empty() || m_doubtfulLine < last[dataCount]->line))
            doubt(m_doubtfulLine);
    }

private:
    static constexpr size_t mostClosingRows = 8;

    void hold(HeldRow &row, std::span<const int> fields)
    {
        row.hold(m_rows, fields);
        for (const std::string &marker : m_nullValues)
            std::ranges::replace(row.cells, Value(std::string_view(marker)), Value());
        if (!m_rows.errorFields().empty() && !std::exchange(m_hasErrors, true)) {
            m_table.notes.append(
                Tr::tr("There are cells with errors, the first in %1. A load takes their rows as bad.")
                    .arg(m_rows.place()));
        }
        if (m_doubtfulLine == 0 && m_rows.isLabelledAsTotals() && isTotalsWord(labelOfRow(row.cells)))
            m_doubtfulLine = row.line;
    }

    static void addTo(TableProfile &table, const HeldRow &row)
    {
        FieldProfile *field = table.fields.data();
        for (const Value &cell : row.cells)
            field++->profile.addCell(cell);
    }

    void addData(const HeldRow &row)
    {
        if (row.fieldCount != m_width)
            throw m_rows.raggedRow(row.line, row.fieldCount);
        addTo(m_table, row);
        countProfiledRow(m_table, m_rows, m_job);
    }

    void addFirst(const HeldRow &row)
    {
        const EdgeRow kind = judgeFirstRow(row.cells, m_table);
        if (kind == EdgeRow::Units) {
            leaveOut(row, kind);
            return;
        }
        if (kind == EdgeRow::Doubtful)
            doubt(row.line);
        addData(row);
    }

    /// The last rows from `start` on, as they compare with all rows above.
    std::vector<EdgeRow> judgeFrom(const HeldRow &first, const HeldRows &last, size_t start) const
    {
        TableProfile above = m_table;
        for (size_t i = 0; i < start; ++i, ++above.rowCount)
            addTo(above, *last[i]);
        if (judgeFirstRow(first.cells, above) != EdgeRow::Units) {
            addTo(above, first);
            ++above.rowCount;
        }
        std::vector<EdgeRow> kinds;
        for (size_t i = start; i < last.size(); ++i) {
            const bool isKnown = m_table.skipRows.contains(skipRowsEntry(labelOfRow(last[i]->cells)));
            kinds.push_back(isKnown ? EdgeRow::Totals
                                    : judgeLastRow(last[i]->cells, last[i]->fieldCount != m_width, above));
        }
        return kinds;
    }

    /// The longest run of last rows that are no data.
    std::vector<EdgeRow> closingRows(const HeldRow &first, const HeldRows &last) const
    {
        for (size_t start = 0; start < last.size(); ++start) {
            std::vector<EdgeRow> kinds = judgeFrom(first, last, start);
            const auto has = [&](EdgeRow kind) { return std::ranges::count(kinds, kind) > 0; };
            if (has(EdgeRow::Data) || has(EdgeRow::Doubtful))
                continue;
            // Words may be a row of data with many NULLs, unless a note follows without a gap.
            const auto proof =
                std::ranges::find_if(kinds, [](EdgeRow kind) { return kind != EdgeRow::Words; });
            const auto words = proof - kinds.begin();
            if (words == 0
                || (proof != kinds.end() && *proof == EdgeRow::Note
                    && last[start + words]->line == last[start]->line + words))
                return kinds;
        }
        return {};
    }

    void leaveOut(const HeldRow &row, EdgeRow kind)
    {
        if (kind == EdgeRow::Sums)
            m_table.totalsLine = row.line;
        const QString entry = skipRowsEntry(labelOfRow(row.cells));
        if (m_table.skipRows.contains(entry))
            return;
        const bool isTotals = kind == EdgeRow::Sums || kind == EdgeRow::Totals;
        const QString sentence = kind == EdgeRow::Units
                                     ? Tr::tr("The units in %1 are left out, as skipRows says.")
                                 : isTotals ? Tr::tr("The totals in %1 are left out, as skipRows says.")
                                            : Tr::tr("The note in %1 is left out, as skipRows says.");
        m_table.skipRows.append(entry);
        m_table.notes.append(sentence.arg(m_rows.placeOf(row.line)));
    }

    void doubt(qint64 line)
    {
        m_table.notes.append(
            Tr::tr(
                "The row on %1 is read as data. If it holds units, totals or a note, add its first value to "
                "skipRows, or take it out of the file.")
                .arg(m_rows.placeOf(line)));
    }

    TableProfile &m_table;
    FileRows &m_rows;
    Job &m_job;
    size_t m_width;
    std::vector<std::string> m_nullValues;
    qint64 m_doubtfulLine = 0;
    bool m_hasErrors = false;
};

} // namespace

void TableProfile::add(RawRows &rows, const Source &source, Job &job)
{
    const Headings headings(rows.headings());
    std::vector<int> order(rows.headings().size());
    if (fields.isEmpty()) {
        for (const Column &column : headings.columns())
            fields.append(
                {.column = column, .declaredType = rows.declaredType(int(fields.size())).toUpper()});
        std::iota(order.begin(), order.end(), 0);
        delimiter = rows.delimiter();
    } else {
        Source first = source;
        first.columns.clear();
        for (const FieldProfile &field : std::as_const(fields))
            first.columns.append(field.column);
        order = headings.fieldsOf(first, rows.name());
    }

    FileRows *file = rows.asFile();
    isOfFiles = file != nullptr;
    if (file)
        FileProfiler(*this, *file, source, job).read(order);
    else
        profileDatabaseRows(*this, rows, order, job);
}

} // namespace starwright
