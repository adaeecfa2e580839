#pragma once

#include "engine/database/database.h"

#include <chrono>

namespace starwright {

/// Keeps other runs out for as long as it, and its process, live.
class Lock
{
public:
    /// Takes over a lock that is held.
    Lock(Database &database, QString key) : m_database(database), m_key(std::move(key)) {}
    Lock(Lock &&other) noexcept : m_database(other.m_database), m_key(std::exchange(other.m_key, {})) {}
    ~Lock();
    Q_DISABLE_COPY(Lock)

private:
    Database &m_database;
    QString m_key;
};

// These wait for another run up to `patience`, and then throw a `Failure` that says which it is.

/// For deploying, and for starting a run.
Lock lockWarehouse(Database &database, std::chrono::milliseconds patience, Job &job);
Lock lockTable(Database &database, const Name &table, std::chrono::milliseconds patience, Job &job);

/// Shows that a run is alive. The warehouse must be locked.
Lock lockRun(Database &database, qint64 processId);
bool isRunAlive(Database &database, qint64 processId);
bool isAnyRunAlive(Database &database);

} // namespace starwright
