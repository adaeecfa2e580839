#pragma once

#include "engine/sources/sourceprofile.h"
#include "engine/values/value.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace starwright {

/// Counts the stored values of one column. Up to `capacity` different ones are counted exactly; with more, a
/// sample of that size stands in for them.
class ColumnTally
{
public:
    ColumnTally(const Column &column, size_t capacity);

    /// Gives the value's hash, which is never 0. The value must not be NULL.
    uint64_t add(const Value &value);
    /// All but its NULLs and misfits.
    ColumnSummary summary() const;

private:
    /// A value that owns the start of its text.
    struct Kept
    {
        void assign(const Value &value);
        Value view() const;

        Value fixed;
        std::string text;
    };
    struct Counted
    {
        Kept value;
        qint64 rows = 0;
    };

    bool isLess(const Value &left, const Value &right) const;
    void startSampling();
    void sample(const Value &value, uint64_t hash);
    std::vector<Counted> countedSample() const;
    QList<ColumnSummary::Bar> ranges(const std::vector<Counted> &values) const;
    QString shown(const Kept &value) const;

    Name m_name;
    Type m_type;
    size_t m_capacity;
    qint64 m_count = 0;
    Kept m_smallest;
    Kept m_largest;
    absl::flat_hash_map<uint64_t, Counted> m_exact;

    /// The hashes whose first `m_shift` bits are 0, and values of rows picked at random.
    absl::flat_hash_set<uint64_t> m_hashes;
    int m_shift = 0;
    std::vector<std::pair<uint64_t, Kept>> m_sample;
};

} // namespace starwright
