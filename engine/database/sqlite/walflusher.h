#pragma once

#include <QStringList>

#include <thread>

namespace starwright {

/// While one lives, the disk is kept writing what a long transaction puts into the write-ahead log, and its
/// checkpoint into the database, so that the commit has little left to wait for.
class WalFlusher
{
public:
    explicit WalFlusher(const QStringList &files);

private:
    std::jthread m_thread;
};

} // namespace starwright
