#pragma once

#include "engine/database/sqlite/native/blockpool.h"
#include "engine/database/sqlite/native/packedrow.h"

#include <functional>

namespace starwright {

/// A list of rows that is written once, in blocks that stay in memory while the pool's budget lasts.
/// Positions count from 1.
class PackedRows
{
public:
    explicit PackedRows(BlockPool &pool) : m_pool(pool) {}
    ~PackedRows();
    Q_DISABLE_COPY_MOVE(PackedRows)

    /// `write` is given room for so many bytes of values, and returns where they end.
    template<class Write>
    void append(size_t room, bool isNotable, const Write &write)
    {
        if (room + packed::headerSize > size_t(m_limit - m_end))
            startBlock(room + packed::headerSize);
        char *start = m_end;
        m_end = write(start + packed::headerSize);
        packed::putHeader(start, m_end, isNotable);
        m_blocks.back().hasNotable |= isNotable;
        ++m_count;
    }
    void append(std::span<const Value> values, bool isNotable = false);
    /// Ends the writing.
    void finish();

    qint64 count() const { return m_count; }
    /// Cursors pass over it from now on.
    void remove(qint64 position);
    /// Ends the writing, and gives each row, of so many values, to `use` while it frees them.
    void consume(size_t width, const std::function<void(std::span<const Value>)> &use);
    /// Moves all to the scratch file.
    void shelve();

    class Cursor
    {
    public:
        /// One that consumes frees each block that it leaves, and can only go forward.
        enum class Kind { All, Notable, Consuming };

        explicit Cursor(PackedRows &rows, Kind kind = Kind::All) : m_rows(&rows), m_kind(kind) {}

        /// False after the last row.
        bool next()
        {
            do {
                if (m_next == m_end && !enter(m_block + 1))
                    return false;
                m_row = packed::Row(m_next);
                m_next = m_row.end();
                __builtin_prefetch(m_next + 512);
                __builtin_prefetch(m_next + 576);
                ++m_position;
            } while ((m_kind == Kind::Notable && !m_row.isNotable()) || m_rows->isRemoved(m_position));
            return true;
        }
        /// It lasts until the cursor moves, or if `isLasting` as long as the list.
        packed::Row row() const { return m_row; }
        bool isLasting() const { return m_isLasting; }
        qint64 position() const { return m_position; }

        /// Has `next` go to this position, or else to the first after it.
        void seek(qint64 position);
        /// Has `next` go to a row not after the first for which this is false.
        void seek(const std::function<bool(packed::Row)> &isTooEarly);

    private:
        bool enter(qsizetype block);
        const char *bytesOf(qsizetype block);

        PackedRows *m_rows;
        Kind m_kind;
        qsizetype m_block = -1;
        const char *m_next = nullptr;
        const char *m_end = nullptr;
        packed::Row m_row;
        qint64 m_position = 0;
        bool m_isLasting = true;
        /// A block that was read from the file, and which.
        std::vector<char> m_copy;
        qsizetype m_copied = -1;
    };

private:
    struct Block
    {
        BlockPool::Buffer buffer;
        size_t capacity = 0;
        size_t size = 0;
        /// In the file, if it is there.
        qint64 place = -1;
        qint64 firstPosition = 0;
        bool hasNotable = false;
    };

    void startBlock(size_t room);
    void spill(Block &block);
    void release(Block &block);
    bool isRemoved(qint64 position) const { return !m_removed.empty() && m_removed[position]; }

    BlockPool &m_pool;
    std::vector<Block> m_blocks;
    char *m_end = nullptr;
    char *m_limit = nullptr;
    qint64 m_count = 0;
    std::vector<bool> m_removed;
};

} // namespace starwright
