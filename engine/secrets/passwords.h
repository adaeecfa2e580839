#pragma once

#include "model/result.h"
#include "model/settings.h"

/// A password belongs to its whole connection string, and so to one server and user. The names of the
/// project and the connection count for nothing: anyone can write a project that repeats them.
/// These functions may wait for the keychain.
namespace starwright {

/// That of the connection's variable if this is set, or else the one that was saved.
Result<std::optional<QString>> passwordOf(const Connection &connection);
/// Even if the keychain refuses it, the password serves until the program ends.
Result<Done> savePassword(const Connection &connection, const QString &password);
Result<Done> forgetPassword(const Connection &connection);

} // namespace starwright
