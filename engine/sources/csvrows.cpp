#include "engine/sources/csvrows.h"

#include "engine/sources/csvlayout.h"
#include "engine/sources/csvparser.h"
#include "engine/sources/textlines.h"
#include "engine/values/ascii.h"
#include "model/tr.h"

#include <QFileInfo>

namespace starwright {

namespace {

class CsvRows final : public RawRows
{
public:
    CsvRows(const QString &path, const Source &source, CsvLayout layout, const Job &job)
        : m_source(source), m_lines(path, source, job), m_parser(layout.delimiter),
          m_delimiter(layout.delimiter.mark)
    {
        for (qint64 line = 1; line < layout.headerLine; ++line)
            m_lines.next();
        readRecord();
        for (size_t i = 0; i < m_parser.fieldCount(); ++i)
            m_header.emplace_back(m_parser.field(i));
    }

    QStringList headings() const override
    {
        QStringList headings;
        for (const std::string &heading : m_header)
            headings.append(QString::fromStdString(heading));
        return headings;
    }

    bool next() override
    {
        while (readRecord()) {
            if (m_parser.isEmptyRow())
                continue;
            if (m_parser.fieldCount() != m_header.size())
                refuseRaggedRow();
            if (!isHeaderAgain())
                return true;
        }
        return false;
    }

    void copyValues(std::span<const int> fields, std::span<Value> values) const override
    {
        for (size_t i = 0; i < fields.size(); ++i)
            values[i] = m_parser.field(fields[i]);
    }

    qint64 line() const override { return m_line; }
    QString place() const override { return Tr::tr("line %1 of %2").arg(QString::number(m_line), name()); }
    QString name() const override { return m_lines.fileName(); }
    std::optional<double> fraction() const override { return m_lines.fraction(); }
    char delimiter() const override { return m_delimiter; }

private:
    bool readRecord()
    {
        std::string_view text = m_lines.next();
        if (text.empty())
            return false;
        m_line = m_lines.number();
        CsvParser::State state = m_parser.feed(text);
        while (state == CsvParser::State::InQuotes && !(text = m_lines.next()).empty())
            state = m_parser.feed(text);
        if (state != CsvParser::State::Complete)
            throw sourceFailure(m_source, "file", explanationOf(state));
        return true;
    }

    /// Files that were joined end to end have their header once for each part.
    bool isHeaderAgain() const
    {
        for (size_t i = 0; i < m_header.size(); ++i) {
            std::string_view field = m_parser.field(i);
            if (i == 0)
                takePrefix(field, "\uFEFF");
            if (field != m_header[i])
                return false;
        }
        return m_header.size() > 1;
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

    [[noreturn]] void refuseRaggedRow() const
    {
        throw sourceFailure(
            m_source, "file",
            Tr::tr("The row on %1 has %n field(s), but the header has %2. Correct the row, put values "
                   "that contain the delimiter in quotes, or set delimiter.",
                   nullptr, int(m_parser.fieldCount()))
                .arg(place(), QString::number(m_header.size())));
    }

    Source m_source;
    TextLines m_lines;
    CsvParser m_parser;
    char m_delimiter;
    std::vector<std::string> m_header;
    qint64 m_line = 0;
};

} // namespace

std::unique_ptr<RawRows> openCsvRows(const QString &path, const Source &source, const Job &job)
{
    if (QStringList{"xlsx", "xlsm", "xls", "ods"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) {
        throw sourceFailure(source, "file",
                            Tr::tr("This version does not read workbooks such as %1. Save the sheet as CSV.")
                                .arg(QFileInfo(path).fileName()));
    }
    return std::make_unique<CsvRows>(path, source, findCsvLayout(path, source, job), job);
}

} // namespace starwright
