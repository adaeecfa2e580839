#pragma once

#include "engine/load/loadcontext.h"
#include "engine/load/selectlayers.h"

namespace starwright {

/// Looks a Source ID up in a reference's Dimension. Returns the name of the key that is found, or of NULL. It
/// never multiplies or drops a row. `moment` picks the version of a history; where it is NULL, the current
/// one.
QString lookUp(const LoadContext &context, SelectLayers &layers, const Reference &reference,
               const QString &sourceId, const QString &moment);

/// The key of the version in force at a moment, or before the first of that one.
QString versionAt(const QString &history, const QString &surrogateKey, const QString &moment);

} // namespace starwright
