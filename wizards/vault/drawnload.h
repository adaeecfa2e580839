#pragma once

#include "model/table.h"

namespace starwright {

class Document;

/// Adds a draft Load into a hub, link or satellite, and shows its mapping. It maps the columns that `from`
/// has under the Table's names, or under those that another of the Table's Loads reads.
void addVaultLoad(Document &document, const Name &from, const Table &table);

} // namespace starwright
