#pragma once

#include "engine/load/loadcontext.h"
#include "engine/trace/trace.h"

// What a trace learns from a Load's input.
namespace starwright {

/// Whether the Load reads the columns by which its Table is traced.
bool readsTracedKey(const LoadContext &context);
/// What the Load would store for a key that is given as its input has it: typed, tokenised and hashed.
/// Nothing if it cannot be one of its keys.
std::optional<QString> storedKeyFor(LoadContext &context, const QString &given);
/// Why the Load has not brought the key, by what it would do with its input now.
QList<TraceAbsence> absencesFrom(LoadContext &context, const QString &key);

} // namespace starwright
