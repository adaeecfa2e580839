#include "engine/sources/csvrows.h"

#include "engine/sources/csvlayout.h"
#include "engine/sources/csvparser.h"
#include "engine/sources/textlines.h"
#include "model/tr.h"

#include <QFileInfo>

namespace starwright {

namespace {

class CsvRows final : public FileRows
{
public:
    CsvRows(const QString &path, const Source &source, CsvLayout layout, const Job &job)
        : FileRows(source), m_layout(layout), m_lines(path, source, job), m_parser(layout.delimiter)
    {
        for (qint64 line = 1; line < layout.headerLine; ++line)
            m_lines.next();
        readHeader();
    }

    QString placeOf(qint64 line) const override
    {
        return Tr::tr("line %1 of %2").arg(QString::number(line), name());
    }
    QString name() const override { return m_lines.fileName(); }
    std::optional<double> fraction() const override { return m_lines.fraction(); }
    char delimiter() const override { return m_layout.delimiter.mark; }
    Layout layout() const override { return {m_layout.delimiterSetting(), m_layout.headerLine}; }

private:
    bool readRecord() override
    {
        do {
            std::string_view text = m_lines.next();
            if (text.empty())
                return false;
            m_line = m_lines.number();
            CsvParser::State state = m_parser.feed(text);
            while (state == CsvParser::State::InQuotes && !(text = m_lines.next()).empty())
                state = m_parser.feed(text);
            if (state != CsvParser::State::Complete)
                throw sourceFailure(m_source, "file", explanationOf(state));
        } while (m_parser.isEmptyRow());
        m_cells.resize(m_parser.fields().size());
        for (Value *cell = m_cells.data(); const std::string_view &field : m_parser.fields())
            cell++->emplace<std::string_view>(field.data(), field.size());
        return true;
    }

    QString explanationOf(CsvParser::State fault) const
    {
        if (fault == CsvParser::State::TooLong) {
            return Tr::tr(
                       "The row on %1 is longer than %2 MiB, the most that a row may hold. Look there for a "
                       "quote that is never closed.")
                .arg(place(), QString::number(maxRowMebibytes));
        }
        if (fault == CsvParser::State::TooManyFields) {
            return Tr::
                tr("The row on %1 has more than %2 fields, the most that a row may hold. Check that this is "
                   "the right file.")
                    .arg(place(), QString::number(maxRowFields));
        }
        if (fault == CsvParser::State::TextAfterQuote && m_lines.number() == m_line) {
            return Tr::tr(
                       "On %1, text follows the closing quote of a field. Put the whole field in quotes, and "
                       "write each quote inside it twice.")
                .arg(place());
        }
        return Tr::tr(
                   "A quote in the row on %1 is never closed. Close it, and write each quote inside a quoted "
                   "field twice.")
            .arg(place());
    }

    CsvLayout m_layout;
    TextLines m_lines;
    CsvParser m_parser;
};

} // namespace

std::unique_ptr<FileRows> openCsvRows(const QString &path, const Source &source, const Job &job)
{
    if (!source.sheet.isEmpty() || !source.range.isEmpty()) {
        throw sourceFailure(source, source.sheet.isEmpty() ? "range" : "sheet",
                            Tr::tr("%1 is a text file, which has no sheets or cells. Remove sheet and range.")
                                .arg(QFileInfo(path).fileName()));
    }
    return std::make_unique<CsvRows>(path, source, findCsvLayout(path, source, job), job);
}

} // namespace starwright
