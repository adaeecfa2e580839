#include "engine/database/sqlite/walflusher.h"

#include "engine/platform.h"

#include <condition_variable>

namespace starwright {

WalFlusher::WalFlusher(const QStringList &files)
    : m_thread([files](const std::stop_token &stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any never;
          while (!never.wait_for(lock, stop, std::chrono::milliseconds(30),
                                 [&] { return stop.stop_requested(); }))
              startWriting(files);
      })
{}

} // namespace starwright
