#pragma once

#include "engine/deploy/storedtable.h"

namespace starwright {

// The product's own tables. docs/warehouse.md describes them.

/// The tables that were deployed, so that no other is ever taken over, and the keys that they have used up.
const StoredTable &modelRecords();
const StoredTable &runRecords();
const StoredTable &loadRecords();
/// For each Load: its last night, unfinished slices, watermark and Source ID.
const StoredTable &stateRecords();
/// The values that references did not match, for repair.
const StoredTable &orphanRecords();
const StoredTable &quarantineRecords();
const StoredTable &placeholderRecords();
/// When each input of a multi-version load dated a version of a key.
const StoredTable &versionRecords();
/// For each table with tokens, a token of a fixed text, by which another key shows.
const StoredTable &tokenKeyRecords();
/// What each of the latest runs did to each table. See `UndoEntry`.
const StoredTable &undoRecords();
/// Those that are about a Table's rows, by `table_name`, and go when these do.
QList<StoredTable> recordsOfRows();

QList<StoredTable> allRecords();

/// A name as all but the run log hold it, as SQL: in lower case, so that they still match when its case is
/// changed.
QString recordKey(const Name &name);

} // namespace starwright
