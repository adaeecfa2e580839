#pragma once

#include "engine/database/rowrecipe.h"

#include <sqlite3.h>

namespace starwright {

/// One of the dialect's hashes of a text. Its result lasts until the next call, and is nothing if OpenSSL
/// does not offer the hash.
using TextHash = std::function<std::optional<Value>(std::string_view)>;
/// Only a token needs a key.
TextHash textHash(RowRecipe::Hash::Function function, const QByteArray &key = {});

/// Adds `sw_hash_key`, `sw_sha256` and `sw_md5`.
void addDigestFunctions(sqlite3 *connection);
/// Adds `sw_token`, the HMAC-SHA-256 under this key.
void addTokenFunction(sqlite3 *connection, const QByteArray &key);

} // namespace starwright
