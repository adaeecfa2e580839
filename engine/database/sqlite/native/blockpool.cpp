#include "engine/database/sqlite/native/blockpool.h"

#include "engine/database/database.h"
#include "model/tr.h"

namespace starwright {
namespace {

void checkScratchFile(int status)
{
    if (status != SQLITE_OK) {
        throw Failure(
            {.message = Tr::tr("Scratch space failed: %1. It is in the folder that TMPDIR names, or "
                               "else in the system's temporary folder.")
                            .arg(sqlite3_errstr(status))});
    }
}

} // namespace

BlockPool::~BlockPool()
{
    if (m_file && m_file->pMethods)
        m_file->pMethods->xClose(m_file);
}

void BlockPool::setBudget(qint64 bytes)
{
    const std::scoped_lock lock(m_mutex);
    m_budget = bytes;
    m_idle.clear();
}

qint64 BlockPool::budget() const
{
    const std::scoped_lock lock(m_mutex);
    return m_budget;
}

bool BlockPool::tryReserve(qint64 bytes)
{
    const std::scoped_lock lock(m_mutex);
    if (m_taken + bytes > m_budget)
        return false;
    m_taken += bytes;
    m_idle.clear();
    return true;
}

void BlockPool::unreserve(qint64 bytes)
{
    const std::scoped_lock lock(m_mutex);
    m_taken -= bytes;
}

BlockPool::Buffer BlockPool::take(size_t size)
{
    const std::scoped_lock lock(m_mutex);
    m_taken += qint64(std::max(size, blockSize));
    if (size > blockSize || m_idle.empty())
        return std::make_unique_for_overwrite<char[]>(std::max(size, blockSize));
    Buffer buffer = std::move(m_idle.back());
    m_idle.pop_back();
    return buffer;
}

void BlockPool::giveBack(Buffer buffer, size_t size)
{
    if (!buffer)
        return;
    const std::scoped_lock lock(m_mutex);
    m_taken -= qint64(std::max(size, blockSize));
    if (size <= blockSize)
        m_idle.push_back(std::move(buffer));
}

void BlockPool::freeIdle()
{
    const std::scoped_lock lock(m_mutex);
    m_idle.clear();
}

bool BlockPool::isSpent() const
{
    const std::scoped_lock lock(m_mutex);
    return m_taken >= m_budget;
}

qint64 BlockPool::write(const char *bytes, size_t size)
{
    const std::scoped_lock lock(m_fileMutex);
    if (!m_file || !m_file->pMethods) {
        sqlite3_vfs *system = sqlite3_vfs_find(nullptr);
        m_fileObject.resize(system->szOsFile / sizeof(std::max_align_t) + 1);
        m_file = reinterpret_cast<sqlite3_file *>(m_fileObject.data());
        constexpr int flags = SQLITE_OPEN_TEMP_JOURNAL | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
                              | SQLITE_OPEN_EXCLUSIVE | SQLITE_OPEN_DELETEONCLOSE;
        int granted = 0;
        checkScratchFile(system->xOpen(system, nullptr, m_file, flags, &granted));
    }
    qint64 place = m_fileSize;
    if (size <= blockSize && !m_freePlaces.empty()) {
        place = m_freePlaces.back();
        m_freePlaces.pop_back();
    } else {
        m_fileSize += qint64((size + blockSize - 1) / blockSize * blockSize);
    }
    // SQLite never moves more than its largest page at once.
    for (size_t done = 0; done < size; done += blockSize) {
        checkScratchFile(m_file->pMethods->xWrite(m_file, bytes + done, int(std::min(blockSize, size - done)),
                                                  place + qint64(done)));
    }
    return place;
}

void BlockPool::read(qint64 place, char *bytes, size_t size)
{
    const std::scoped_lock lock(m_fileMutex);
    for (size_t done = 0; done < size; done += blockSize) {
        checkScratchFile(m_file->pMethods->xRead(m_file, bytes + done, int(std::min(blockSize, size - done)),
                                                 place + qint64(done)));
    }
}

void BlockPool::discard(qint64 place, size_t size)
{
    const std::scoped_lock lock(m_fileMutex);
    for (size_t done = 0; done < size; done += blockSize)
        m_freePlaces.push_back(place + qint64(done));
}

qint64 BlockPool::bytesInUse() const
{
    const std::scoped_lock lock(m_mutex, m_fileMutex);
    return m_taken + m_fileSize - qint64(m_freePlaces.size() * blockSize);
}

} // namespace starwright
