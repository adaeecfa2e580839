#pragma once

#include <QString>

namespace starwright {

/// What a statement that PostgreSQL has denied would have needed, such as "INSERT on table dim_customer".
/// Where the server's words do not tell, it is those.
QString requiredPermission(const QString &serverWords, const QString &statement);

} // namespace starwright
