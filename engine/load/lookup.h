#pragma once

#include "engine/load/loadcontext.h"
#include "engine/load/selectlayers.h"

namespace starwright {

/// Looks a Source ID up in a reference's Dimension. Returns the name of the key that is found, or of NULL. It
/// never multiplies or drops a row. `moment` picks the version of a history; where it is NULL, the current
/// one.
QString lookUp(const LoadContext &context, SelectLayers &layers, const Reference &reference,
               const QString &sourceId, const QString &moment);

/// The Source ID of typed values, which is NULL if any of them is.
QString sourceIdOf(const Dialect &dialect, const QList<Expression> &parts);
/// The key of a Dimension whose keys are derived.
QString derivedKey(const Dialect &dialect, const QString &sourceSystem, const QString &sourceId);

} // namespace starwright
