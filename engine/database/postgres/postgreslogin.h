#pragma once

#include "engine/database/odbclogin.h"

#include <QMap>

namespace starwright {

/// libpq's keywords for the settings of a connection string and its DSN, as psqlODBC would pass them on.
QMap<QByteArray, QByteArray> libpqKeywords(const OdbcLogin &login);
/// What those settings have a session run first.
QString openingStatements(const ConnectionString &settings);
bool isReadOnlyLogin(const ConnectionString &settings);

} // namespace starwright
