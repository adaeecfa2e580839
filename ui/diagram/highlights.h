#pragma once

#include "model/lineage.h"
#include "ui/diagram/picture.h"

namespace starwright::diagram {

/// The cards and pills that a trace passes.
QSet<int> itemsOn(const Content &content, const ColumnTrace &trace);
/// Makes the cards on a trace wide enough for their expressions.
void makeRoomFor(Content &content, const Lineage &lineage, const ColumnTrace &trace);
Highlight highlightOfLineage(const Picture &picture, const Lineage &lineage, const ObjectColumn &column);
/// A line for each column of a trace, with its expression.
QString lineageText(const Lineage &lineage, const ObjectColumn &column);

/// The items that have the text in their name or in a column's.
Highlight highlightOfMatches(const Content &content, const QString &text);

} // namespace starwright::diagram
