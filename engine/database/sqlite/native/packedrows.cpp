#include "engine/database/sqlite/native/packedrows.h"

#include <ranges>

namespace starwright {

PackedRows::~PackedRows()
{
    for (Block &block : m_blocks)
        release(block);
}

void PackedRows::append(std::span<const Value> values, bool isNotable)
{
    append(packed::roomFor(values), isNotable, [values](char *out) {
        for (const Value &value : values)
            out = packed::put(out, value);
        return out;
    });
}

void PackedRows::finish()
{
    if (!m_end)
        return;
    Block &last = m_blocks.back();
    last.size = std::exchange(m_end, nullptr) - last.buffer.get();
    m_limit = nullptr;
    if (m_pool.isSpent())
        spill(last);
}

void PackedRows::startBlock(size_t room)
{
    finish();
    const size_t capacity = std::max(room, BlockPool::blockSize);
    m_blocks.push_back({.buffer = m_pool.take(capacity), .capacity = capacity, .firstPosition = m_count + 1});
    m_end = m_blocks.back().buffer.get();
    m_limit = m_end + capacity;
}

void PackedRows::spill(Block &block)
{
    if (!block.buffer)
        return;
    block.place = m_pool.write(block.buffer.get(), block.size);
    m_pool.giveBack(std::move(block.buffer), block.capacity);
}

void PackedRows::release(Block &block)
{
    m_pool.giveBack(std::move(block.buffer), block.capacity);
    if (block.place >= 0)
        m_pool.discard(std::exchange(block.place, -1), block.size);
}

void PackedRows::remove(qint64 position)
{
    m_removed.resize(m_count + 1);
    m_removed[position] = true;
}

void PackedRows::consume(size_t width, const std::function<void(std::span<const Value>)> &use)
{
    finish();
    std::vector<Value> row(width);
    for (Cursor cursor(*this, Cursor::Kind::Consuming); cursor.next();) {
        cursor.row().unpack(row);
        use(row);
    }
}

void PackedRows::shelve()
{
    for (Block &block : m_blocks)
        spill(block);
}

const char *PackedRows::Cursor::bytesOf(qsizetype block)
{
    const Block &wanted = m_rows->m_blocks[block];
    if (wanted.buffer)
        return wanted.buffer.get();
    if (m_copied != block) {
        m_copied = -1;
        m_copy.resize(std::max(m_copy.size(), wanted.size));
        m_rows->m_pool.read(wanted.place, m_copy.data(), wanted.size);
        m_copied = block;
    }
    return m_copy.data();
}

bool PackedRows::Cursor::enter(qsizetype block)
{
    std::vector<Block> &blocks = m_rows->m_blocks;
    if (m_kind == Kind::Consuming && m_block >= 0 && m_block < std::ssize(blocks))
        m_rows->release(blocks[m_block]);
    while (m_kind == Kind::Notable && block < std::ssize(blocks) && !blocks[block].hasNotable)
        ++block;
    m_block = std::min<qsizetype>(block, std::ssize(blocks));
    m_next = m_end = nullptr;
    if (m_block == std::ssize(blocks))
        return false;
    m_next = bytesOf(block);
    m_end = m_next + blocks[block].size;
    m_position = blocks[block].firstPosition - 1;
    m_isLasting = blocks[block].buffer != nullptr;
    return true;
}

void PackedRows::Cursor::seek(qint64 position)
{
    const std::vector<Block> &blocks = m_rows->m_blocks;
    const auto after = std::ranges::upper_bound(blocks, position, {}, &Block::firstPosition);
    const qsizetype block = std::max<qsizetype>(after - blocks.begin() - 1, 0);
    if (block != m_block || position <= m_position)
        enter(block);
    for (; m_next != m_end && m_position + 1 < position; ++m_position)
        m_next = packed::Row(m_next).end();
}

void PackedRows::Cursor::seek(const std::function<bool(packed::Row)> &isTooEarly)
{
    const auto blocks = std::views::iota(qsizetype(0), qsizetype(m_rows->m_blocks.size()));
    const auto firstLate = std::ranges::partition_point(
        blocks, [&](qsizetype block) { return isTooEarly(packed::Row(bytesOf(block))); });
    enter(std::max<qsizetype>(firstLate - blocks.begin() - 1, 0));
    for (; m_next != m_end && isTooEarly(packed::Row(m_next)); ++m_position)
        m_next = packed::Row(m_next).end();
}

} // namespace starwright
