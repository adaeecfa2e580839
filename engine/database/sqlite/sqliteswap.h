#pragma once

#include "engine/database/database.h"

namespace starwright {

/// SQLite has no partitions, so both ways of switching a second table in are this one.
Database::Swap sqliteSwap(Database &database, const Name &table);
/// Gives a table another definition, and rows of these values of its old ones. Its indexes and triggers stay.
QStringList sqliteRebuild(Database &database, const Name &table, const QString &creation,
                          const QStringList &values, const Names &lostIndexes);
/// Only the product's own indexes are taken off.
Database::Swap sqliteWithoutIndexes(Database &database, const Name &table);

} // namespace starwright
