#pragma once

#include <QList>

#include <memory>

namespace starwright {

enum class DiskFault {
    None,
    /// One write or sync fails.
    Glitch,
    /// From then on, no file can be written to.
    Full,
    /// From then on every write, sync and delete fails, but what was written stays.
    Broken,
    /// The same, and of what was not synced only a random part stays.
    PowerCut,
};

/// While one lives it is SQLite's default VFS, which the engine's scratch files use too. Connections that
/// were opened in that time must be closed before it ends. A power cut takes effect on the files then.
class FaultyDisk
{
public:
    enum class Operation { Write, Sync, ScratchWrite };

    /// `moment` is the place among `operations` at which the fault sets in, and seeds a power cut.
    explicit FaultyDisk(DiskFault fault = DiskFault::None, qsizetype moment = 0);
    ~FaultyDisk();
    Q_DISABLE_COPY_MOVE(FaultyDisk)

    /// All that were asked for so far.
    QList<Operation> operations() const;

    struct Device;

private:
    std::unique_ptr<Device> m_device;
};

} // namespace starwright
