#pragma once

#include "model/connectionstring.h"

namespace starwright {

/// The drivers and servers whose ways are known.
enum class OdbcFamily { Postgres, MariaDb, Sqlite, Other };

/// What the driver manager's files list. These read no more than those files.
QStringList installedOdbcDrivers();
/// The DSNs of the user and of the system.
QStringList odbcDataSources();
/// A setting of a connection string, or else of its DSN.
QString odbcSetting(const ConnectionString &settings, const char *key);
/// The family of the driver that a connection string names, by itself or through its DSN.
OdbcFamily odbcDriverFamily(const ConnectionString &settings);

} // namespace starwright
