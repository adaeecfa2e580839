#pragma once

#include "ui/forms/controls.h"
#include "ui/forms/form.h"

namespace starwright {

// The parts of a Load's form. Each field is shown only where it applies, so a page may host any part.

/// Synchronize Days, Full Reload When Partition Empty, Loop Increment Value and Full Reload Start Date.
Form periodicSection();
/// Orphan Handling and Validate Foreign Keys.
Form lookupSection();
/// The replacement strategy of the persisting Type Full.
Form persistingSection();

/// Gives a Load another pattern, with the settings that picking it resets or needs.
void changePattern(Load &load, Pattern pattern, const Project &project);

/// The Table that a Load fills, or else an empty one of its pattern's kind.
Table tableFilledBy(const Load &load, const FormContext &context);
/// The columns that its inputs have between them.
Columns columnsReadBy(const Load &load, const FormContext &context);
/// All that it could read: the project's objects but its own Table, and their histories.
Names readableNames(const Project &project, const Load &load);
/// The columns of its input that hold dates or times, or may.
Options timeColumnOptions(const Load &load, const FormContext &context);
/// Whether it fills a plain Table.
bool isPersistingLoad(const Load &load);

/// What a choice does, in a sentence or two.
QString consequenceOf(Replacement replacement);
QString consequenceOf(Orphans orphans);
/// Such as "11 to 14 March".
QString daySpanText(QDate first, QDate last);

} // namespace starwright
