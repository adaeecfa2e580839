#include "engine/load/knownrows.h"

#include "engine/values/conversion.h"

#include <charconv>

namespace starwright {
namespace {

std::string_view withoutEmptyDecimals(std::string_view text)
{
    if (text.find('.') == std::string_view::npos)
        return text;
    text = text.substr(0, text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

} // namespace

class KnownRows::Remainder final : public RowReader
{
public:
    Remainder(KnownRows &known, std::unique_ptr<RowReader> all) : m_known(known), m_all(std::move(all)) {}

    bool next() override
    {
        while (m_all->next()) {
            if (!m_known.match(row(), line()))
                return true;
        }
        return false;
    }

    std::span<const Value> row() const override { return m_all->row(); }
    qint64 line() const override { return m_all->line(); }

private:
    KnownRows &m_known;
    std::unique_ptr<RowReader> m_all;
};

class KnownRows::Unmatched final : public RowReader
{
public:
    explicit Unmatched(const std::deque<Row> &rows) : m_next(rows.begin()), m_end(rows.end()) {}

    bool next() override
    {
        m_next = std::find_if(m_next, m_end, [](const Row &row) { return row.state != State::Matched; });
        if (m_next == m_end)
            return false;
        m_key = m_next->surrogateKey;
        m_line = m_next++->line;
        return true;
    }

    std::span<const Value> row() const override { return {&m_key, 1}; }
    qint64 line() const override { return m_line; }

private:
    std::deque<Row>::const_iterator m_next;
    std::deque<Row>::const_iterator m_end;
    Value m_key;
    qint64 m_line = 0;
};

/// Values that differ never share a spelling. Were equal ones spelled apart, the server would compare them.
void KnownRows::append(const Value &value, TypeKind kind)
{
    const auto appendNumber = [&](auto number) {
        m_text.append(reinterpret_cast<const char *>(&number), sizeof number);
    };
    if (std::holds_alternative<Null>(value)) {
        appendNumber(-1);
        return;
    }
    const auto *given = std::get_if<std::string_view>(&value);
    if (kind == TypeKind::Real) {
        double real = given ? std::numeric_limits<double>::quiet_NaN() : std::get<double>(value);
        if (given)
            std::from_chars(given->data(), given->data() + given->size(), real);
        appendNumber(int(sizeof real));
        appendNumber(real);
        return;
    }
    std::string_view text = given ? *given : spelling(value, {}, m_buffer);
    if (kind == TypeKind::Decimal || kind == TypeKind::Timestamp || kind == TypeKind::TimestampTz)
        text = withoutEmptyDecimals(text);
    appendNumber(int(text.size()));
    m_text.append(text);
}

template<class ValueOf>
size_t KnownRows::spell(const ValueOf &valueOf)
{
    m_text.clear();
    size_t keyHash = 0;
    for (size_t i = 0; i < m_parts.size(); ++i) {
        append(valueOf(i), m_parts[i].kind);
        if (i + 1 == m_keys) {
            keyHash = std::hash<std::string>()(m_text);
            m_index.prefetch(keyHash);
        }
    }
    return keyHash;
}

QByteArrayView KnownRows::digest()
{
    m_hash.reset();
    m_hash.addData(QByteArrayView(m_text.data(), qsizetype(m_text.size())));
    return m_hash.resultView();
}

void KnownRows::add(int64_t surrogateKey, std::span<const Value> parts)
{
    Row &row = m_rows.emplace_back(surrogateKey);
    if (std::holds_alternative<Null>(parts.front()))
        return;
    const size_t keyHash = spell([&](size_t i) -> const Value & { return parts[i]; });
    std::ranges::copy(digest(), row.digest.begin());
    if (m_index.emplace(keyHash, &row).second)
        row.state = State::Awaited;
}

bool KnownRows::match(std::span<const Value> values, qint64 line)
{
    const size_t keyHash = spell([&](size_t i) -> const Value & { return values[m_parts[i].column]; });
    const QByteArrayView own = digest();
    const auto found = m_index.find(keyHash);
    if (found == m_index.end())
        return false;
    Row &row = *found->second;
    if (row.state == State::Awaited && std::ranges::equal(own, row.digest)) {
        row.state = State::Matched;
        row.line = line;
        ++m_matched;
        return true;
    }
    if (std::exchange(row.state, State::Unmatched) == State::Matched) {
        --m_matched;
        ++m_takenBack;
    }
    return false;
}

std::unique_ptr<RowReader> KnownRows::without(std::unique_ptr<RowReader> reader)
{
    return std::make_unique<Remainder>(*this, std::move(reader));
}

std::unique_ptr<RowReader> KnownRows::unmatchedKeys() const
{
    return std::make_unique<Unmatched>(m_rows);
}

} // namespace starwright
