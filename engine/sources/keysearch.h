#pragma once

#include "model/column.h"

#include <optional>
#include <span>
#include <vector>

namespace starwright {

/// Looks for one column or two that tell all rows apart, in bounded memory: when that runs out, the least
/// likely candidates are given up, and the last one is taken on trust.
class KeySearch
{
public:
    explicit KeySearch(const Columns &columns);

    /// Takes the hash of each of a row's values, which is 0 for NULL.
    void add(std::span<const uint64_t> hashes);
    Names result();

private:
    struct Candidate
    {
        size_t first = 0;
        std::optional<size_t> second;
        std::vector<uint64_t> hashes;
        bool hasNull = false;

        bool isRefuted();
    };

    Names m_names;
    /// The likeliest first.
    std::vector<Candidate> m_candidates;
    size_t m_rowCount = 0;
    size_t m_nextCheck = 64;
};

} // namespace starwright
