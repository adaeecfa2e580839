#pragma once

#include "engine/database/nativeoperators.h"
#include "engine/database/sqlite/native/packedrows.h"

namespace starwright {

/// The compare operator's walk through two lists of rows in the order of their keys. It reads the staged one,
/// and is given the other. Its results are as `NativeOperators::Comparison` has them.
class MergeJoin
{
public:
    /// `places` says where each staged column of the request is in the rows of `staged`. If it has one more,
    /// that is the rows' `sw_position`.
    MergeJoin(const NativeOperators::Comparison &request, BlockPool &pool, PackedRows &staged,
              QList<int> places);

    /// A row of the other side, and last whether it is live. False if it comes out of order.
    bool add(std::span<const Value> other);
    void finish();

    std::unique_ptr<PackedRows> added;
    std::unique_ptr<PackedRows> changed;
    std::unique_ptr<PackedRows> missing;
    qint64 live = 0;

private:
    void advance();
    std::weak_ordering compareKeys(std::span<const Value> other) const;
    bool isInOrder(std::span<const Value> other);
    void keepPair(PackedRows &into, std::span<const Value> other);

    const size_t m_keys;
    const size_t m_compared;
    const size_t m_stagedWidth;
    const size_t m_otherWidth;
    const bool m_findsMissing;
    const std::vector<int> m_places;
    PackedRows::Cursor m_cursor;
    std::vector<Value> m_staged;
    bool m_hasStaged = false;
    bool m_isMatched = false;
    /// The key of the last staged row that was left behind, packed.
    std::vector<char> m_passed;
    bool m_hasPassed = false;
    std::vector<Value> m_pair;
};

} // namespace starwright
