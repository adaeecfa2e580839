#pragma once

#include <QtGlobal>

#include <memory>
#include <mutex>
#include <sqlite3.h>
#include <vector>

namespace starwright {

/// The memory that a connection's native operators share, and the scratch file for what does not fit. That
/// file is one of SQLite's own: in the same folder, without a name, and gone with the process.
///
/// Any thread may call any function. They throw a `Failure` if the file fails.
class BlockPool
{
public:
    /// A block is larger only if it holds one larger row.
    static constexpr size_t blockSize = 64 << 10;

    using Buffer = std::unique_ptr<char[]>;

    BlockPool() = default;
    ~BlockPool();
    Q_DISABLE_COPY_MOVE(BlockPool)

    void setBudget(qint64 bytes);
    qint64 budget() const;
    /// Takes memory out of the budget for something else, unless there is not that much left.
    bool tryReserve(qint64 bytes);
    void unreserve(qint64 bytes);

    /// It is given even if the budget is spent.
    Buffer take(size_t size);
    void giveBack(Buffer buffer, size_t size);
    bool isSpent() const;
    void freeIdle();

    /// Returns its place in the file.
    qint64 write(const char *bytes, size_t size);
    void read(qint64 place, char *bytes, size_t size);
    void discard(qint64 place, size_t size);

    /// In memory and in the file.
    qint64 bytesInUse() const;

private:
    mutable std::mutex m_mutex;
    qint64 m_budget = 0;
    qint64 m_taken = 0;
    /// Kept, because memory that one thread frees is no use to another.
    std::vector<Buffer> m_idle;

    mutable std::mutex m_fileMutex;
    std::vector<std::max_align_t> m_fileObject;
    sqlite3_file *m_file = nullptr;
    qint64 m_fileSize = 0;
    std::vector<qint64> m_freePlaces;
};

} // namespace starwright
