#pragma once

#include "engine/failure.h"
#include "model/scenario/directive.h"

namespace starwright {

/// A directive that cannot be played as it is written.
class MalformedScenario : public Failure
{
public:
    /// Without `row`, the line is the directive's own.
    explicit MalformedScenario(const QString &message, int row = 0) : Failure({.message = message}), line(row)
    {}

    int line;
};

/// A message with the candidate that a mistyped name most likely stands for.
QString withNearestName(const QString &message, const Name &mistyped, const Names &candidates);
/// The body's rows. It throws unless each has as many cells as the heading, which names nothing twice.
ScenarioRows rectangularRows(const Directive &directive);

} // namespace starwright
