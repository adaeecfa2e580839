#include "engine/database/sqlite/native/mergejoin.h"

#include "engine/database/sqlite/native/valueorder.h"

namespace starwright {

MergeJoin::MergeJoin(const NativeOperators::Comparison &request, BlockPool &pool, PackedRows &staged,
                     QList<int> places)
    : added(std::make_unique<PackedRows>(pool)), changed(std::make_unique<PackedRows>(pool)),
      missing(std::make_unique<PackedRows>(pool)), m_keys(request.keys), m_compared(request.compared),
      m_stagedWidth(request.stagedColumns.size()), m_otherWidth(request.otherColumns.size()),
      m_findsMissing(request.findsMissing), m_places(places.begin(), places.end()), m_cursor(staged),
      m_staged(std::ranges::max(m_places) + 1), m_pair(m_otherWidth + 1 + m_stagedWidth)
{
    advance();
}

void MergeJoin::advance()
{
    if (m_hasStaged) {
        if (!m_isMatched)
            keepPair(*added, {});
        size_t room = 0;
        for (size_t i = 0; i < m_keys; ++i)
            room += packed::roomFor(m_staged[m_places[i]]);
        if (m_passed.size() < room)
            m_passed.resize(room);
        char *out = m_passed.data();
        for (size_t i = 0; i < m_keys; ++i)
            out = packed::put(out, m_staged[m_places[i]]);
        m_hasPassed = true;
    }
    m_isMatched = false;
    m_hasStaged = m_cursor.next();
    if (m_hasStaged)
        m_cursor.row().unpack(m_staged);
}

std::weak_ordering MergeJoin::compareKeys(std::span<const Value> other) const
{
    for (size_t i = 0; i < m_keys && m_hasStaged; ++i) {
        if (const std::weak_ordering order = compareValues(m_staged[m_places[i]], other[i]); order != 0)
            return order;
    }
    return m_hasStaged ? std::weak_ordering::equivalent : std::weak_ordering::greater;
}

/// All that matters is that its match, if it has one, was not left behind.
bool MergeJoin::isInOrder(std::span<const Value> other)
{
    const char *in = m_passed.data();
    Value passed;
    for (size_t i = 0; i < m_keys && m_hasPassed; ++i) {
        packed::take(in, passed);
        if (const std::weak_ordering order = compareValues(passed, other[i]); order != 0)
            return order < 0;
    }
    return !m_hasPassed;
}

void MergeJoin::keepPair(PackedRows &into, std::span<const Value> other)
{
    for (size_t i = 0; i < m_otherWidth; ++i)
        m_pair[i] = other.empty() ? Null() : other[i];
    m_pair[m_otherWidth] =
        m_places.size() > m_stagedWidth ? m_staged[m_places.back()] : Value(int64_t(m_cursor.position()));
    for (size_t i = 0; i < m_stagedWidth; ++i)
        m_pair[m_otherWidth + 1 + i] = m_staged[m_places[i]];
    into.append(m_pair);
}

bool MergeJoin::add(std::span<const Value> other)
{
    const bool isLive = other.back() == Value(int64_t(1));
    live += isLive;
    std::weak_ordering order = compareKeys(other);
    for (; order < 0; order = compareKeys(other))
        advance();
    if (order > 0) {
        if (!isInOrder(other))
            return false;
        if (isLive && m_findsMissing)
            missing->append(other.first(m_otherWidth));
        return true;
    }
    m_isMatched = true;
    bool isEqual = isLive;
    for (size_t i = m_keys; i < m_keys + m_compared && isEqual; ++i)
        isEqual = m_staged[m_places[i]] == other[i];
    if (!isEqual)
        keepPair(*changed, other);
    return true;
}

void MergeJoin::finish()
{
    while (m_hasStaged)
        advance();
    for (PackedRows *rows : {added.get(), changed.get(), missing.get()})
        rows->finish();
}

} // namespace starwright
