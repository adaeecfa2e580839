#pragma once

#include <QtGlobal>

#include <memory>
#include <string>
#include <vector>

struct csv_parser;

namespace starwright {

constexpr size_t maxRowFields = 16384;

struct Delimiter
{
    char mark = ',';
    /// Blanks around it are no part of the values, as in `id, name`.
    bool isPadded = false;

    bool operator==(const Delimiter &) const = default;
};

/// Splits lines into records. A quote counts only at the start of a field, so `Monitor 27"` is text; a field
/// that starts with one must be quoted properly, or else a forgotten quote would swallow the rows up to the
/// next.
class CsvParser
{
public:
    enum class State { Complete, InQuotes, TextAfterQuote, TooLong, TooManyFields };

    explicit CsvParser(Delimiter delimiter);
    ~CsvParser();
    Q_DISABLE_COPY_MOVE(CsvParser)

    /// Takes one line with its end. Only after `Complete` or `InQuotes` may another follow.
    State feed(std::string_view line);

    /// Of a complete record. They last as long as its last line, or until the next is fed.
    const std::vector<std::string_view> &fields() const { return m_fields; }
    /// Whether the record has nothing but blanks and delimiters. A lone `""` is a value.
    bool isEmptyRow() const;

private:
    State split(std::string_view line);
    size_t parse(std::string_view text);
    void addField(std::string_view text);

    std::unique_ptr<csv_parser> m_parser;
    Delimiter m_delimiter;
    std::vector<std::string_view> m_fields;
    std::vector<char> m_text;
    /// Where in `m_text` each field starts, and where the last one ends.
    std::vector<size_t> m_bounds{0};
    size_t m_bytesFed = 0;
    bool m_startsWithQuote = false;
    bool m_isComplete = true;
};

} // namespace starwright
