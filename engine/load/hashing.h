#pragma once

#include "engine/database/dialect.h"
#include "model/table.h"

// The one spelling of keys, and what is hashed from it. No two keys share a spelling.
namespace starwright {

/// The Source ID of typed values, which is NULL if any of them is.
QString sourceIdOf(const Dialect &dialect, const QList<Expression> &parts);
/// The key of a Dimension whose keys are derived, which is the hash of a prefix and the Source ID.
QString derivedKeyPrefix(QString sourceSystem);
QString derivedKey(const Dialect &dialect, const QString &sourceSystem, const QString &sourceId);
QString digestOf(const Dialect &dialect, HashAlgorithm algorithm, const QString &text);
/// A satellite's `hash_diff`.
QString rowHash(const Dialect &dialect, HashAlgorithm algorithm, const QList<Expression> &values);

} // namespace starwright
