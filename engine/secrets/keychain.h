#pragma once

#include "model/result.h"

#include <optional>

/// The keychain of the desktop login. These functions wait for it, up to a minute in case it asks to be
/// unlocked, so the window calls them in a job. Without a keychain they give a `Problem`: no secret is
/// ever kept in a plain file.
namespace starwright {

/// Empty if no secret has that name, and also if unlocking the keychain was declined.
Result<std::optional<QString>> readSecret(const QString &name);
Result<Done> storeSecret(const QString &name, const QString &value);
/// A secret that does not exist counts as removed.
Result<Done> removeSecret(const QString &name);

} // namespace starwright
