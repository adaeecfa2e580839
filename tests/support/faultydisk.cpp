#include "tests/support/faultydisk.h"

#include "tests/support/textfiles.h"

#include <QFile>
#include <QMap>
#include <QRandomGenerator>

#include <mutex>
#include <sqlite3.h>

namespace starwright {

struct FaultyDisk::Device
{
    /// What a file is sure to hold after a power cut, and the writes that it may hold.
    struct Platter
    {
        QByteArray synced;
        QList<std::pair<qint64, QByteArray>> unsynced;
    };

    /// Counts an operation, and gives the status that the fault has for it.
    int admit(Operation operation)
    {
        const qsizetype place = operations.size();
        operations.append(operation);
        if (fault == DiskFault::None || place < moment || (fault == DiskFault::Glitch && place > moment))
            return SQLITE_OK;
        if (operation == Operation::Sync)
            return fault == DiskFault::Full ? SQLITE_OK : SQLITE_IOERR_FSYNC;
        return fault == DiskFault::Full ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    }

    bool isDead() const
    {
        return (fault == DiskFault::Broken || fault == DiskFault::PowerCut) && operations.size() > moment;
    }

    DiskFault fault;
    qsizetype moment;
    sqlite3_vfs *system = sqlite3_vfs_find(nullptr);
    sqlite3_vfs vfs = *system;
    std::mutex mutex;
    QList<Operation> operations;
    QMap<QString, Platter> platters;
};

namespace {

FaultyDisk::Device *faultyDevice = nullptr;

/// It follows the system's own file object, whose methods it replaces with a copy that has three changed.
struct FaultyFile
{
    sqlite3_io_methods methods;
    const sqlite3_io_methods *system;
    /// Null for a scratch file.
    const char *path;
};

const FaultyFile &faultyFileOf(sqlite3_file *file)
{
    return *reinterpret_cast<const FaultyFile *>(file->pMethods);
}

/// Opening the file a second time would drop the process's locks on it.
QByteArray contentThroughVfs(sqlite3_file *file)
{
    constexpr qint64 piece = 65536;
    sqlite3_int64 size = 0;
    file->pMethods->xFileSize(file, &size);
    QByteArray content(size, 0);
    for (qint64 at = 0; at < size; at += piece)
        file->pMethods->xRead(file, content.data() + at, int(std::min(piece, size - at)), at);
    return content;
}

int faultyWrite(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    using enum FaultyDisk::Operation;
    const FaultyFile &own = faultyFileOf(file);
    const std::scoped_lock lock(faultyDevice->mutex);
    if (const int status = faultyDevice->admit(own.path ? Write : ScratchWrite); status != SQLITE_OK)
        return status;
    if (own.path && faultyDevice->fault == DiskFault::PowerCut)
        faultyDevice->platters[own.path].unsynced.append({offset, {static_cast<const char *>(bytes), size}});
    return own.system->xWrite(file, bytes, size, offset);
}

int faultySync(sqlite3_file *file, int)
{
    const FaultyFile &own = faultyFileOf(file);
    const std::scoped_lock lock(faultyDevice->mutex);
    const int status = faultyDevice->admit(FaultyDisk::Operation::Sync);
    if (status == SQLITE_OK && own.path && faultyDevice->fault == DiskFault::PowerCut)
        faultyDevice->platters[own.path] = {contentThroughVfs(file)};
    return status;
}

int faultyTruncate(sqlite3_file *file, sqlite3_int64 size)
{
    const std::scoped_lock lock(faultyDevice->mutex);
    return faultyDevice->isDead() ? SQLITE_IOERR_TRUNCATE : faultyFileOf(file).system->xTruncate(file, size);
}

int faultyOpen(sqlite3_vfs *, const char *path, sqlite3_file *file, int flags, int *granted)
{
    sqlite3_vfs *system = faultyDevice->system;
    if (const int status = system->xOpen(system, path, file, flags, granted); status != SQLITE_OK)
        return status;
    auto *own = new (reinterpret_cast<char *>(file) + system->szOsFile)
        FaultyFile{*file->pMethods, file->pMethods, path};
    own->methods.xWrite = faultyWrite;
    own->methods.xSync = faultySync;
    own->methods.xTruncate = faultyTruncate;
    file->pMethods = &own->methods;
    const std::scoped_lock lock(faultyDevice->mutex);
    if (path && faultyDevice->fault == DiskFault::PowerCut && !faultyDevice->platters.contains(path))
        faultyDevice->platters[path] = {contentThroughVfs(file)};
    return SQLITE_OK;
}

int faultyDelete(sqlite3_vfs *, const char *path, int)
{
    const std::scoped_lock lock(faultyDevice->mutex);
    if (faultyDevice->isDead())
        return SQLITE_IOERR_DELETE;
    faultyDevice->platters.remove(path);
    return faultyDevice->system->xDelete(faultyDevice->system, path, 0);
}

} // namespace

FaultyDisk::FaultyDisk(DiskFault fault, qsizetype moment) : m_device(new Device{fault, moment})
{
    faultyDevice = m_device.get();
    sqlite3_vfs &vfs = m_device->vfs;
    vfs.zName = "faulty";
    vfs.szOsFile += sizeof(FaultyFile);
    vfs.xOpen = faultyOpen;
    vfs.xDelete = faultyDelete;
    sqlite3_vfs_register(&vfs, 1);
}

FaultyDisk::~FaultyDisk()
{
    sqlite3_vfs_unregister(&m_device->vfs);
    sqlite3_vfs_register(m_device->system, 1);
    faultyDevice = nullptr;
    QRandomGenerator random(quint32(m_device->moment));
    // A third of the cuts keep nothing, and the others a third or two thirds.
    const int thirdsKept = random.bounded(3);
    for (const auto &[path, platter] : m_device->platters.asKeyValueRange()) {
        QByteArray content = platter.synced;
        for (const auto &[offset, bytes] : std::as_const(platter.unsynced)) {
            if (random.bounded(3) >= thirdsKept)
                continue;
            content.append(std::max(offset + bytes.size() - content.size(), 0LL), 0);
            content.replace(offset, bytes.size(), bytes);
        }
        writeTextFile(path, content);
        QFile::remove(path + "-shm");
    }
}

QList<FaultyDisk::Operation> FaultyDisk::operations() const
{
    const std::scoped_lock lock(m_device->mutex);
    return m_device->operations;
}

} // namespace starwright
