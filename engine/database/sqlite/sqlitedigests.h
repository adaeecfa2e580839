#pragma once

#include <QByteArray>

#include <sqlite3.h>

namespace starwright {

/// Adds `sw_hash_key`, `sw_sha256` and `sw_md5`.
void addDigestFunctions(sqlite3 *connection);
/// Adds `sw_token`, the HMAC-SHA-256 under this key.
void addTokenFunction(sqlite3 *connection, const QByteArray &key);

} // namespace starwright
