#pragma once

namespace starwright {

/// A test program starts without a keychain, whoever runs it. This gives it, and the programs that it
/// starts, an empty keyring on a bus of its own until it ends. False if gnome-keyring is not installed.
bool startTestKeyring();

} // namespace starwright
