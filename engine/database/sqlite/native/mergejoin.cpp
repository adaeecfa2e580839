#include "engine/database/sqlite/native/mergejoin.h"

#include "engine/database/sqlite/native/valueorder.h"

namespace starwright {
namespace {

bool saysLive(std::span<const Value> other)
{
    const auto *flag = std::get_if<int64_t>(&other.back());
    return flag && *flag != 0;
}

} // namespace

JoinWalk::JoinWalk(const NativeOperators::Comparison &request, PackedRows &staged, const QList<int> &places,
                   BlockPool &pool)
    : changed(pool), unmatched(pool), isMatched(staged.count() + 1), m_keys(request.keys),
      m_compared(request.compared), m_stagedWidth(request.stagedColumns.size()),
      m_otherWidth(request.otherColumns.size()), m_places(places.begin(), places.end()), m_cursor(staged),
      m_staged(std::ranges::max(m_places) + 1), m_pair(m_otherWidth + 1 + m_stagedWidth)
{}

void JoinWalk::advance()
{
    m_hasStaged = m_cursor.next();
    if (m_hasStaged)
        m_cursor.row().unpack(m_staged);
}

std::weak_ordering JoinWalk::compareKeys(std::span<const Value> other) const
{
    for (size_t i = 0; i < m_keys; ++i) {
        if (const std::weak_ordering order = compareValues(m_staged[m_places[i]], other[i]); order != 0)
            return order;
    }
    return std::weak_ordering::equivalent;
}

std::span<const Value> JoinWalk::pairWith(std::span<const Value> other)
{
    for (size_t i = 0; i < m_otherWidth; ++i)
        m_pair[i] = other.empty() ? Null() : other[i];
    m_pair[m_otherWidth] =
        m_places.size() > m_stagedWidth ? m_staged[m_places.back()] : Value(int64_t(m_cursor.position()));
    for (size_t i = 0; i < m_stagedWidth; ++i)
        m_pair[m_otherWidth + 1 + i] = m_staged[m_places[i]];
    return m_pair;
}

void JoinWalk::add(std::span<const Value> other)
{
    if (!std::exchange(m_hasStarted, true)) {
        m_cursor.seek([&](packed::Row row) {
            row.unpack(m_staged);
            return compareKeys(other) < 0;
        });
        advance();
    }
    live += saysLive(other);
    std::weak_ordering order = std::weak_ordering::less;
    while (m_hasStaged && (order = compareKeys(other)) < 0)
        advance();
    if (order != 0) {
        unmatched.append(other);
        return;
    }
    isMatched[m_cursor.position()] = true;
    bool isEqual = saysLive(other);
    for (size_t i = m_keys; i < m_keys + m_compared && isEqual; ++i)
        isEqual = isSameValue(m_staged[m_places[i]], other[i]);
    if (!isEqual)
        changed.append(pairWith(other));
}

void JoinWalk::addLeftOver(PackedRows &into)
{
    for (qint64 position = 1; position < std::ssize(isMatched); ++position) {
        if (isMatched[position])
            continue;
        m_cursor.seek(position);
        advance();
        if (!m_hasStaged)
            break;
        // The cursor passes over rows that were removed.
        position = m_cursor.position();
        if (!isMatched[position])
            into.append(pairWith({}));
    }
    into.finish();
}

JoinResults concludeJoin(const NativeOperators::Comparison &request, std::span<JoinWalk *const> walks,
                         JoinWalk &last, const RowSorter::Means &means)
{
    const size_t width = request.otherColumns.size();
    JoinResults results{.added = std::make_unique<PackedRows>(means.pool),
                        .missing = std::make_unique<PackedRows>(means.pool)};
    RowSorter unmatched(means, RowSorter::firstColumns(request.keys));
    for (JoinWalk *walk : walks) {
        results.live += walk->live;
        walk->unmatched.consume(width + 1, [&](auto row) { unmatched.add(row, false); });
        for (size_t i = 0; i < last.isMatched.size(); ++i)
            last.isMatched[i] = last.isMatched[i] || walk->isMatched[i];
    }
    unmatched.finish()->consume(width + 1, [&](auto row) { last.add(row); });
    last.unmatched.consume(width + 1, [&](auto row) {
        if (request.findsMissing && saysLive(row))
            results.missing->append(row.first(width));
    });
    results.missing->finish();
    last.addLeftOver(*results.added);

    RowSorter changed(means, {{int(width)}});
    const auto addChanged = [&](JoinWalk *walk) {
        walk->changed.consume(width + 1 + request.stagedColumns.size(),
                              [&](auto row) { changed.add(row, false); });
    };
    std::ranges::for_each(walks, addChanged);
    addChanged(&last);
    results.changed = changed.finish();
    return results;
}

} // namespace starwright
