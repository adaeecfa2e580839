#include "engine/sources/csvparser.h"

#include "engine/sources/textlines.h"
#include "engine/values/ascii.h"

#include <csv.h>

namespace starwright {

constexpr unsigned char strictCsv = CSV_STRICT | CSV_REPALL_NL;

CsvParser::CsvParser(Delimiter delimiter)
    : m_parser(std::make_unique<csv_parser>()), m_delimiter(delimiter), m_text(1)
{
    csv_init(m_parser.get(), strictCsv);
    csv_set_delim(m_parser.get(), delimiter.mark);
    csv_set_blk_size(m_parser.get(), 64 << 10);
    // Left to itself, libcsv trims blanks.
    if (!delimiter.isPadded)
        csv_set_space_func(m_parser.get(), [](unsigned char) { return 0; });
}

CsvParser::~CsvParser()
{
    csv_free(m_parser.get());
}

CsvParser::State CsvParser::feed(std::string_view line)
{
    if (m_isComplete) {
        m_fields.clear();
        m_startsWithQuote = line.starts_with('"');
        if (!m_delimiter.isPadded && line.size() <= maxRowBytes && line.find('"') == std::string_view::npos)
            return split(line);
        m_bounds.resize(1);
        m_bytesFed = 0;
        m_isComplete = false;
    }
    m_bytesFed += line.size();
    if (m_bytesFed > maxRowBytes)
        return State::TooLong;
    // The callbacks return into C and must not throw, so they are given room beforehand.
    if (m_text.size() < m_bytesFed) {
        m_text.resize(m_bytesFed);
        m_bounds.reserve(std::min(m_bytesFed, maxRowFields) + 2);
    }

    for (line.remove_prefix(parse(line)); !line.empty(); line.remove_prefix(parse(line))) {
        if (csv_error(m_parser.get()) != CSV_EPARSE)
            return State::TooLong;
        if (m_parser->quoted) {
            line.remove_prefix(line.find_first_not_of(' '));
            if (line.front() != m_delimiter.mark && line.front() != '\r' && line.front() != '\n')
                return State::TextAfterQuote;
        } else {
            csv_set_opts(m_parser.get(), CSV_REPALL_NL);
            line.remove_prefix(parse(line.substr(0, 1)));
            csv_set_opts(m_parser.get(), strictCsv);
        }
    }
    if (m_bounds.size() - 1 > maxRowFields)
        return State::TooManyFields;
    if (!m_isComplete)
        return State::InQuotes;
    for (size_t i = 1; i < m_bounds.size(); ++i)
        m_fields.emplace_back(m_text.data() + m_bounds[i - 1], m_bounds[i] - m_bounds[i - 1]);
    return State::Complete;
}

/// Most lines have no quote, and their fields need not be copied byte by byte.
CsvParser::State CsvParser::split(std::string_view line)
{
    while (line.ends_with('\n') || line.ends_with('\r'))
        line.remove_suffix(1);
    while (m_fields.size() < maxRowFields) {
        const size_t end = line.find(m_delimiter.mark);
        m_fields.push_back(line.substr(0, end));
        if (end == std::string_view::npos)
            return State::Complete;
        line.remove_prefix(end + 1);
    }
    return State::TooManyFields;
}

bool CsvParser::isEmptyRow() const
{
    return std::ranges::all_of(m_fields,
                               [](std::string_view field) { return withoutOuterBlanks(field).empty(); })
           && !(m_fields.size() == 1 && m_startsWithQuote);
}

size_t CsvParser::parse(std::string_view text)
{
    const auto onField = [](void *field, size_t size, void *self) {
        static_cast<CsvParser *>(self)->addField({static_cast<const char *>(field), size});
    };
    const auto onRecord = [](int, void *self) { static_cast<CsvParser *>(self)->m_isComplete = true; };
    return text.empty() ? 0 : csv_parse(m_parser.get(), text.data(), text.size(), onField, onRecord, this);
}

void CsvParser::addField(std::string_view text)
{
    if (m_bounds.size() - 1 > maxRowFields)
        return;
    const size_t start = m_bounds.back();
    text.copy(m_text.data() + start, text.size());
    m_bounds.push_back(start + text.size());
}

} // namespace starwright
