#include "engine/platform.h"

#include <QDir>

#ifdef Q_OS_LINUX
#include <fcntl.h>
#include <sys/mman.h>
#endif

namespace starwright {

constexpr size_t largePageSize = 2 << 20;

void startWriting([[maybe_unused]] const QStringList &paths)
{
#ifdef Q_OS_LINUX
    // Opening and closing a file here would drop the process's locks on it.
    for (const QFileInfo &descriptor : QDir("/proc/self/fd").entryInfoList(QDir::Files)) {
        if (paths.contains(descriptor.symLinkTarget()))
            sync_file_range(descriptor.fileName().toInt(), 0, 0, SYNC_FILE_RANGE_WRITE);
    }
#endif
}

void *allocateLarge(size_t bytes)
{
    void *memory = operator new(bytes, std::align_val_t(largePageSize));
#ifdef Q_OS_LINUX
    if (bytes >= largePageSize)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void freeLarge(void *memory)
{
    operator delete(memory, std::align_val_t(largePageSize));
}

} // namespace starwright
