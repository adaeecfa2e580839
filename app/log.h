#pragma once

namespace starwright {

/// Sends spdlog's default logger to a rotating file in the user's data folder, or nowhere if that cannot
/// be written. What is logged must hold no secret and no row data.
void startLog();

} // namespace starwright
