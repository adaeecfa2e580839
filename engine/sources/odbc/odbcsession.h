#pragma once

#include "engine/database/odbcstatement.h"

#include <QScopeGuard>

#include <thread>

namespace starwright {

/// A connection to a source database, in one transaction that can only read and is never committed.
/// It stays on one thread, because MariaDB's driver leaves its lock with the first.
class OdbcSession
{
public:
    /// `ways` are those that it is spoken to in, if not its driver's.
    OdbcSession(const Connection &connection, const Job &job, std::optional<OdbcFamily> ways = {});
    ~OdbcSession();
    Q_DISABLE_COPY_MOVE(OdbcSession)

    OdbcConnection &connection() { return m_odbc; }
    OdbcFamily ways() const { return m_ways; }
    QString quoted(QString name) const;
    /// Starts a new transaction, as is needed after a statement has failed.
    void restart();

    /// Does work that waits on the server. Cancelling the job stops the server, and throws here.
    template<class Work>
    auto waitFor(const Work &work)
    {
        m_job.stopIfCancelled();
        m_isWaiting = true;
        const auto done = qScopeGuard([this] { m_isWaiting = false; });
        try {
            auto result = work();
            // What was broken into may have ended without an error, and short of rows.
            m_job.stopIfCancelled();
            return result;
        } catch (const DatabaseFailure &) {
            m_job.stopIfCancelled();
            throw;
        }
    }

private:
    void begin();
    void watch(const std::stop_token &stop);

    Connection m_connection;
    const Job &m_job;
    OdbcConnection m_odbc;
    OdbcFamily m_ways;
    QString m_quote;
    qint64 m_serverThread = 0;
    std::atomic<bool> m_isWaiting = false;
    std::jthread m_watcher;
};

} // namespace starwright
