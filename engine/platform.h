#pragma once

#include <QStringList>

#include <memory>

// All that the engine asks of one operating system alone. Each is a hint, which elsewhere does nothing.
namespace starwright {

/// Has the system start to write the changes to files that the process has open, and does not wait. An error
/// is still reported to whoever syncs them.
void startWriting(const QStringList &paths);

/// Memory of some megabytes that is visited all over, for which large pages are faster. It is not zeroed.
void *allocateLarge(size_t bytes);
void freeLarge(void *memory);

template<class T>
struct LargeAllocator
{
    using value_type = T; // NOLINT(readability-identifier-naming)

    LargeAllocator() = default;
    template<class Other>
    explicit LargeAllocator(const LargeAllocator<Other> &)
    {}

    T *allocate(size_t count) { return static_cast<T *>(allocateLarge(count * sizeof(T))); }
    void deallocate(T *memory, size_t) { freeLarge(memory); }
    bool operator==(const LargeAllocator &) const = default;
};

} // namespace starwright
