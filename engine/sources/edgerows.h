#pragma once

#include "engine/sources/tableprofile.h"

namespace starwright {

/// What a row at the top or bottom of a file is, to judge by the rows between.
enum class EdgeRow {
    Data,
    /// It is read as data, but people should look at it.
    Doubtful,
    /// A few words, which are a note if they stand beside one.
    Words,
    Note,
    Units,
    /// Labelled as totals, and unlike the rows above.
    Totals,
    /// Labelled as totals, and with the sums of the rows above.
    Sums,
};

/// `cells` are in the order of the table's fields.
EdgeRow judgeFirstRow(std::span<const Value> cells, const TableProfile &table);
EdgeRow judgeLastRow(std::span<const Value> cells, bool isRagged, const TableProfile &table);

} // namespace starwright
