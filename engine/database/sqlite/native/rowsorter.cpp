#include "engine/database/sqlite/native/rowsorter.h"

#include "engine/database/sqlite/native/valueorder.h"

#include "engine/platform.h"

#include <QtEndian>

namespace starwright {
namespace {

std::string_view sortKeyOf(packed::Row row)
{
    const char *in = row.values();
    return packed::takeText(in);
}

/// Eight bytes of a key as a number, with zeros past its end.
quint64 keyChunk(std::string_view key, size_t depth)
{
    if (key.size() >= depth + sizeof(quint64))
        return qFromBigEndian<quint64>(key.data() + depth);
    quint64 chunk = 0;
    for (size_t i = depth; i < key.size(); ++i)
        chunk |= quint64(uint8_t(key[i])) << (56 - 8 * (i - depth));
    return chunk;
}

size_t sharedLength(std::string_view one, std::string_view other)
{
    return std::ranges::mismatch(one, other).in1 - one.begin();
}

/// Sorts by eight bytes at a time, from the first in which the keys differ. The entries come with their
/// first.
void sortEntries(std::span<SortEntry> all)
{
    const auto keyOf = [](const SortEntry &entry) { return sortKeyOf(packed::Row(entry.row)); };
    std::vector<std::pair<std::span<SortEntry>, size_t>> open = {{all, 0}};
    while (!open.empty()) {
        auto [entries, depth] = open.back();
        open.pop_back();
        if (depth > 0) {
            for (const SortEntry &entry : entries.first(std::min<size_t>(entries.size(), 64)))
                __builtin_prefetch(entry.row);
            std::string_view shared = keyOf(entries.front()).substr(depth);
            for (size_t i = 1; i < entries.size() && !shared.empty(); ++i)
                shared = shared.substr(0, sharedLength(shared, keyOf(entries[i]).substr(depth)));
            depth += shared.size();
            for (SortEntry &entry : entries)
                entry.chunk = keyChunk(keyOf(entry), depth);
        }
        if (!std::ranges::is_sorted(entries, {}, &SortEntry::chunk))
            std::ranges::sort(entries, {}, &SortEntry::chunk);

        // No key is the start of another, so those that share a chunk end in it together or not at all.
        depth += sizeof(quint64);
        for (size_t first = 0, end = 1; first < entries.size(); first = end++) {
            while (end < entries.size() && entries[end].chunk == entries[first].chunk)
                ++end;
            if (end - first > 1 && keyOf(entries[first]).size() > depth)
                open.emplace_back(entries.subspan(first, end - first), depth);
        }
    }
}

void copyRow(PackedRows &into, packed::Row row, const char *from)
{
    const size_t size = row.end() - from;
    into.append(size, row.isNotable(), [=](char *out) { return std::copy_n(from, size, out); });
}

std::unique_ptr<PackedRows> sortedRun(BlockPool &pool, std::span<SortEntry> entries)
{
    sortEntries(entries);
    auto run = std::make_unique<PackedRows>(pool);
    constexpr size_t ahead = 12;
    for (size_t i = 0; i < entries.size(); ++i) {
        const char *later = entries[std::min(i + ahead, entries.size() - 1)].row;
        __builtin_prefetch(later);
        __builtin_prefetch(later + 64);
        __builtin_prefetch(later + 128);
        const packed::Row row(entries[i].row);
        copyRow(*run, row, row.values());
    }
    run->finish();
    return run;
}

/// Gives the rows of sorted runs in order, by a tournament in which each node holds the loser.
class Tournament
{
public:
    explicit Tournament(std::span<std::unique_ptr<PackedRows>> runs) : m_losers(runs.size(), -1)
    {
        for (const std::unique_ptr<PackedRows> &run : runs)
            m_heads.push_back({PackedRows::Cursor(*run, PackedRows::Cursor::Kind::Consuming)});
        for (int run = 0; run < int(runs.size()); ++run)
            advance(run);
    }

    bool hasRow() const { return !m_heads.empty() && !m_heads[m_winner].key.empty(); }
    packed::Row row() const { return m_heads[m_winner].cursor.row(); }
    std::string_view key() const { return m_heads[m_winner].key; }
    void next() { advance(m_winner); }

private:
    struct Head
    {
        PackedRows::Cursor cursor;
        /// Empty after the run's last row.
        std::string_view key;
        std::array<quint64, 3> start{};
    };

    bool isBefore(const Head &one, const Head &other) const
    {
        for (size_t i = 0; i < one.start.size(); ++i) {
            if (one.start[i] != other.start[i])
                return one.start[i] < other.start[i];
        }
        return !one.key.empty() && (other.key.empty() || one.key < other.key);
    }

    void advance(int run)
    {
        Head &head = m_heads[run];
        head.key = head.cursor.next() ? sortKeyOf(head.cursor.row()) : std::string_view();
        for (size_t i = 0; i < head.start.size(); ++i)
            head.start[i] = head.key.empty() ? ~quint64() : keyChunk(head.key, i * sizeof(quint64));
        for (size_t node = (run + m_heads.size()) / 2; node > 0; node /= 2) {
            // At the start, the first to reach a node waits there.
            if (m_losers[node] < 0) {
                m_losers[node] = run;
                return;
            }
            if (isBefore(m_heads[m_losers[node]], m_heads[run]))
                std::swap(m_losers[node], run);
        }
        m_winner = run;
    }

    std::vector<Head> m_heads;
    std::vector<int> m_losers;
    int m_winner = 0;
};

} // namespace

RowSorter::RowSorter(const Means &means, std::vector<Term> order)
    : m_pool(means.pool), m_order(std::move(order)), m_mayUseThread(means.mayUseThread), m_job(means.job),
      m_batchSize(std::min<size_t>(m_pool.budget() / 16, 4 << 20)),
      m_unsorted(std::make_unique<PackedRows>(m_pool))
{}

std::vector<RowSorter::Term> RowSorter::firstColumns(qsizetype count)
{
    std::vector<Term> terms(count);
    for (int i = 0; i < count; ++i)
        terms[i].column = i;
    return terms;
}

void RowSorter::add(std::span<const Value> row, bool isNotable)
{
    if (m_order.empty()) {
        m_unsorted->append(row, isNotable);
        return;
    }
    size_t keyRoom = 0;
    for (const Term &term : m_order)
        keyRoom += 2 * packed::roomFor(row[term.column]);
    if (m_key.size() < keyRoom)
        m_key.resize(keyRoom);
    char *keyEnd = m_key.data();
    for (const Term &term : m_order)
        keyEnd = putSortKey(keyEnd, row[term.column], term.nullsLast);

    const size_t room = packed::headerSize + keyRoom + packed::roomFor(row);
    if (room > m_filling.capacity - m_filling.size)
        startBatch(room);
    char *start = m_filling.bytes.get() + m_filling.size;
    char *out = packed::putText(start + packed::headerSize, {m_key.data(), keyEnd});
    for (const Value &value : row)
        out = packed::put(out, value);
    packed::putHeader(start, out, isNotable);
    m_filling.size += out - start;
    m_filling.entries.push_back({keyChunk({m_key.data(), keyEnd}, 0), start});
}

void RowSorter::awaitRun()
{
    if (m_pending.valid())
        m_runs.push_back(m_pending.get());
}

void RowSorter::startBatch(size_t room)
{
    if (m_filling.size > 0) {
        awaitRun();
        std::swap(m_filling, m_sorting);
        m_pending = std::async(m_mayUseThread ? std::launch::async : std::launch::deferred, sortedRun,
                               std::ref(m_pool), std::span(m_sorting.entries));
    }
    m_filling.size = 0;
    m_filling.entries.clear();
    if (m_filling.capacity < room) {
        m_filling.capacity = std::max(room, m_batchSize);
        m_filling.bytes = {static_cast<char *>(allocateLarge(m_filling.capacity)), freeLarge};
    }
}

/// The last merge leaves the keys out.
RowSorter::Run RowSorter::merged(std::span<Run> runs, bool isLast)
{
    auto result = std::make_unique<PackedRows>(m_pool);
    std::string previous;
    for (Tournament rows(runs); rows.hasRow(); rows.next()) {
        const std::string_view key = rows.key();
        copyRow(*result, rows.row(), isLast ? key.data() + key.size() : rows.row().values());
        m_repeats += isLast && key == previous;
        previous = key;
        if (m_job && result->count() % 4096 == 0)
            m_job->stopIfCancelled();
    }
    result->finish();
    return result;
}

std::unique_ptr<PackedRows> RowSorter::finish()
{
    if (m_order.empty()) {
        m_unsorted->finish();
        return std::move(m_unsorted);
    }
    Run last = m_filling.size > 0 ? sortedRun(m_pool, m_filling.entries) : nullptr;
    awaitRun();
    if (last)
        m_runs.push_back(std::move(last));
    m_filling = {};
    m_sorting = {};

    // Each run that is being merged holds a block, in the memory that the two batches had.
    const size_t mostRuns = std::max<size_t>(2 * m_batchSize / BlockPool::blockSize, 2);
    while (m_runs.size() > mostRuns) {
        const size_t count = std::min(mostRuns, m_runs.size() - mostRuns + 1);
        Run longer = merged(std::span(m_runs).first(count), false);
        m_runs.erase(m_runs.begin(), m_runs.begin() + qsizetype(count));
        m_runs.push_back(std::move(longer));
    }
    return merged(m_runs, true);
}

} // namespace starwright
