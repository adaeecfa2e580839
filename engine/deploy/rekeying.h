#pragma once

#include "engine/deploy/migration.h"

// Source IDs, derived keys, hash keys and the references to them follow the values that they were made of.
namespace starwright {

/// Gives those columns their new values, once the other columns have theirs.
void rekey(Migrations &migrations, Database &database, WarehouseCatalogue &catalogue);

enum class Tokens { Made, LeftOut };

/// A Source ID whose parts are respelled. A part that does not fit stays as it is.
QString respelledId(const Dialect &dialect, WarehouseCatalogue &catalogue, const Migration &migration,
                    const SourceIdMove &move, const QString &id, Tokens tokens = Tokens::Made);
/// The Source ID that a row of the deployed table will have. Without tokens it needs no key, and tells rows
/// apart as well.
QString newSourceId(const Dialect &dialect, WarehouseCatalogue &catalogue, const Migration &migration,
                    Tokens tokens);
/// The value of a kept column.
QString newValue(const Dialect &dialect, const ColumnMove &column, Tokens tokens);
/// What a key of that Table becomes. One that it does not have stays.
QString mappedKey(const Migration &owner, const QString &key);

} // namespace starwright
