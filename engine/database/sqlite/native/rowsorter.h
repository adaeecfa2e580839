#pragma once

#include "engine/database/sqlite/native/packedrows.h"
#include "engine/job.h"

#include <future>

namespace starwright {

/// A row of a batch, and eight bytes of its key.
struct SortEntry
{
    quint64 chunk;
    const char *row;
};

/// An external merge sort. Each run is small enough for the processor's cache, and is sorted on a second
/// thread while the next one fills.
class RowSorter
{
public:
    struct Term
    {
        int column = 0;
        bool nullsLast = false;
    };

    struct Means
    {
        BlockPool &pool;
        bool mayUseThread = false;
        const Job *job = nullptr;
    };

    /// Without terms, the rows stay in the order in which they come.
    RowSorter(const Means &means, std::vector<Term> order);
    static std::vector<Term> firstColumns(qsizetype count);

    void add(std::span<const Value> row, bool isNotable);
    std::unique_ptr<PackedRows> finish();
    /// Once it has finished: the rows that equal the one before in all terms.
    qint64 repeats() const { return m_repeats; }

private:
    /// Packed rows, each with its sort key as an added first value.
    struct Batch
    {
        std::unique_ptr<char, void (*)(void *)> bytes{nullptr, nullptr};
        size_t capacity = 0;
        size_t size = 0;
        std::vector<SortEntry> entries;
    };
    using Run = std::unique_ptr<PackedRows>;

    void startBatch(size_t room);
    void awaitRun();
    Run merged(std::span<Run> runs, bool isLast);

    BlockPool &m_pool;
    const std::vector<Term> m_order;
    const bool m_mayUseThread;
    const Job *m_job;
    const size_t m_batchSize;
    Run m_unsorted;
    Batch m_filling;
    Batch m_sorting;
    std::vector<char> m_key;
    std::vector<Run> m_runs;
    qint64 m_repeats = 0;
    /// Last, so that the thread has ended before what it uses goes.
    std::future<Run> m_pending;
};

} // namespace starwright
