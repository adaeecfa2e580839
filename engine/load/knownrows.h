#pragma once

#include "engine/sources/rowreader.h"

#include <QCryptographicHash>

#include <absl/container/flat_hash_map.h>
#include <deque>

namespace starwright {

/// The rows of a table, by which a Source's rows are known again. Each is kept as a 160-bit BLAKE2 digest of
/// its values.
class KnownRows
{
public:
    struct Part
    {
        /// Its place in the Source's rows.
        qsizetype column = 0;
        TypeKind kind = TypeKind::Text;
    };

    /// With its share of the index, while that grows.
    static constexpr qint64 bytesPerRow = 88;

    /// The first `keys` parts tell rows apart.
    KnownRows(std::vector<Part> parts, size_t keys) : m_parts(std::move(parts)), m_keys(keys) {}

    qint64 size() const { return qint64(m_rows.size()); }
    /// Takes the parts as a server spells them. A row whose first is NULL matches none.
    void add(int64_t surrogateKey, std::span<const Value> parts);

    /// The reader's rows that match none. A key that comes twice is given at least once.
    std::unique_ptr<RowReader> without(std::unique_ptr<RowReader> reader);
    /// Once those were read: the surrogate keys of the rows that had no match, on line 0, and of those whose
    /// match was taken back because its key came again, on the line of that match.
    std::unique_ptr<RowReader> unmatchedKeys() const;
    qint64 matched() const { return m_matched; }
    qint64 takenBack() const { return m_takenBack; }

private:
    class Remainder;
    class Unmatched;

    enum class State : quint8 { Awaited, Matched, Unmatched };

    struct Row
    {
        int64_t surrogateKey = 0;
        qint64 line = 0;
        std::array<char, 20> digest = {};
        State state = State::Unmatched;
    };

    /// Spells a row into `m_text`, and returns the hash of its key.
    template<class ValueOf>
    size_t spell(const ValueOf &valueOf);
    void append(const Value &value, TypeKind kind);
    QByteArrayView digest();
    bool match(std::span<const Value> values, qint64 line);

    const std::vector<Part> m_parts;
    const size_t m_keys;
    std::deque<Row> m_rows;
    /// By the hash of the key. Of two keys that share one, the second matches nothing.
    absl::flat_hash_map<size_t, Row *> m_index;
    qint64 m_matched = 0;
    qint64 m_takenBack = 0;
    std::string m_text;
    std::string m_buffer;
    QCryptographicHash m_hash{QCryptographicHash::Blake2b_160};
};

} // namespace starwright
