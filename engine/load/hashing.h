#pragma once

#include "engine/database/dialect.h"
#include "model/table.h"

// The one spelling of keys, and what is hashed from it. No two keys share a spelling.
namespace starwright {

/// A typed value as one of so many parts of a key.
QString keyText(const Dialect &dialect, const Expression &value, qsizetype parts);
QString joinedKey(const Dialect &dialect, const QStringList &texts);
/// The Source ID of typed values, which is NULL if any of them is.
QString sourceIdOf(const Dialect &dialect, const QList<Expression> &parts);
/// The key of a Dimension whose keys are derived.
QString derivedKey(const Dialect &dialect, const QString &sourceSystem, const QString &sourceId);
QString digestOf(const Dialect &dialect, HashAlgorithm algorithm, const QString &text);
/// A satellite's `hash_diff`.
QString rowHash(const Dialect &dialect, HashAlgorithm algorithm, const QList<Expression> &values);

} // namespace starwright
