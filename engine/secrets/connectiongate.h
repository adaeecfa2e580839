#pragma once

#include "model/settings.h"

#include <functional>

namespace starwright {

/// Says whether an ODBC connection may be opened. Any thread may ask it.
using ConnectionGate = std::function<bool(const Connection &)>;

/// From now on, no driver is loaded and no password looked up for a connection that it does not let pass.
/// Without a gate all pass, as on the command line, where naming the project and the command is the consent.
void setConnectionGate(ConnectionGate gate);
bool passesConnectionGate(const Connection &connection);

} // namespace starwright
