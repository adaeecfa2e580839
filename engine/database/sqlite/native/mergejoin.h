#pragma once

#include "engine/database/nativeoperators.h"
#include "engine/database/sqlite/native/rowsorter.h"

namespace starwright {

/// One walk of the compare operator through the staged rows, in the order of their keys. It is given rows of
/// the other side, which mostly lie in that order too. Several can run at once.
class JoinWalk
{
public:
    /// `places` says where each staged column of the request is in the rows of `staged`. If it has one more,
    /// that is the rows' `sw_position`.
    JoinWalk(const NativeOperators::Comparison &request, PackedRows &staged, const QList<int> &places,
             BlockPool &pool);

    /// A row of the other side, and last whether it is live.
    void add(std::span<const Value> other);
    /// Adds the staged rows that `isMatched` does not mark, as pairs without another side.
    void addLeftOver(PackedRows &into);

    /// The pairs that differ, and the rows that had no match among those still to come.
    PackedRows changed;
    PackedRows unmatched;
    /// By position.
    std::vector<bool> isMatched;
    qint64 live = 0;

private:
    void advance();
    std::weak_ordering compareKeys(std::span<const Value> other) const;
    std::span<const Value> pairWith(std::span<const Value> other);

    const size_t m_keys;
    const size_t m_compared;
    const size_t m_stagedWidth;
    const size_t m_otherWidth;
    const std::vector<int> m_places;
    PackedRows::Cursor m_cursor;
    std::vector<Value> m_staged;
    bool m_hasStarted = false;
    bool m_hasStaged = false;
    std::vector<Value> m_pair;
};

/// As `NativeOperators::Comparison` describes them.
struct JoinResults
{
    std::unique_ptr<PackedRows> added;
    std::unique_ptr<PackedRows> changed;
    std::unique_ptr<PackedRows> missing;
    qint64 live = 0;
};

/// Sorts the rows that some walks left unmatched, and gives them to a last one that has not started.
JoinResults concludeJoin(const NativeOperators::Comparison &request, std::span<JoinWalk *const> walks,
                         JoinWalk &last, const RowSorter::Means &means);

} // namespace starwright
