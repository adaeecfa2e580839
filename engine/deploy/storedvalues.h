#pragma once

#include "engine/deploy/migration.h"

// SQL that gives stored values another type or makes tokens of them, just as a load would have.
namespace starwright {

/// Fills in what becomes of a kept column's values. `was` and `now` are as declared, and null for the
/// product's own.
void moveValues(Database &database, const Migration &migration, const StoredTable &stored, const Column *was,
                const Column *now, ColumnMove &move);

/// The one among a Load's former inputs that an input is, or null.
const KeptInput *formerInput(const KeptInputs &former, const KeptInput &input);
/// Whether a value's text in a key stays as it is.
bool isKeptAlike(const KeptInput &was, const KeptInput &now);
/// The text of a value that was kept as `was`, in the spelling of `now`'s type; NULL if it does not fit.
QString retypedText(const Dialect &dialect, const QString &text, const KeptInput &was, const KeptInput &now);
/// The token of a text. With `mayBeToken`, one that is a token already stays.
QString tokenOfText(const Dialect &dialect, const QString &text, bool mayBeToken);

} // namespace starwright
