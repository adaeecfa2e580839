#pragma once

#include "wizards/load/daybands.h"
#include "wizards/load/loadplan.h"

namespace starwright {

// What the Pattern page says in words. Each is empty where there is nothing to say.

/// Which of a Table's patterns are not on offer, and why.
QString leftOutSentence(const LoadPlan &plan, const QList<Pattern> &offered);
/// What the Load's pattern leaves undone on these rows, tonight or from then on.
QString leftUndoneSentences(const LoadPlan &plan, const LoadEffect &effect);

/// Another Load of the Table, for the same source system; null if there is none.
const Load *loadOfSameSystem(const LoadPlan &plan);
/// What the source system means for the rows that the Table gets from its other Loads.
QString sourceSystemSentence(const LoadPlan &plan);

/// Whether a Fact has one row per Source ID, as far as the input shows. One day's rows show nothing, and No
/// is then the answer that removes no row.
bool proposeOneRowPerSourceId(const FactDays &days);
/// What that proposal rests on.
QString grainEvidence(const FactDays &days);

} // namespace starwright
