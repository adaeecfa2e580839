#pragma once

#include "engine/load/loadcontext.h"

namespace starwright {

/// The columns of a Load's inputs, each name once. One whose type differs between them is text. It reads no
/// Source.
ResultColumns inputColumnsOf(Workspace &space, const Load &load);

/// Gives the filter with which a Source is read for this Load alone; it may be null.
using FilterMaker = std::function<std::shared_ptr<RowFilter>(const Source &)>;

/// Opens a Load's inputs as one. A multi-version load gets all their rows, with the column `sw_input`; any
/// other gets the current rows of its vault tables, joined by Source ID. `makeFilter` is empty where the Load
/// reads all rows, and `isOnlyReader` says that no other load of the run reads its input.
Input openInputs(LoadContext &context, const FilterMaker &makeFilter, bool isOnlyReader);
/// Opens any object that a Load reads beside its inputs.
Input openObject(const LoadContext &context, const Name &name);

} // namespace starwright
