#pragma once

#include "model/settings.h"

#include <QProcess>

namespace starwright {

enum class TestServer { Postgres, MariaDb };

/// Adds the data column `server` to a data-driven test, with a row for each.
void addServerRows();

/// The connection `erp`, to a new, empty database. Nothing where `./dev test` has not started the server.
std::optional<Connection> newSourceDatabase(TestServer server);
/// Runs statements, which `;` and a line break separate. Gives the last one's values, joined by blanks.
QString executeOn(const Connection &connection, const QString &statements);
/// Copies the tables of an SQLite file with their keys.
void copyIntoMariaDb(const QString &sqliteFile, const Connection &connection);

/// A MariaDB that no other test uses.
class OwnMariaDb
{
public:
    OwnMariaDb();
    ~OwnMariaDb() { stop(); }
    Q_DISABLE_COPY_MOVE(OwnMariaDb)

    /// The connection `erp`.
    const Connection &connection() const { return m_connection; }
    void stop();

private:
    QProcess m_process;
    Connection m_connection;
};

} // namespace starwright

Q_DECLARE_METATYPE(starwright::TestServer)
