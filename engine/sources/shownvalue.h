#pragma once

#include "engine/values/value.h"
#include "model/project.h"

namespace starwright {

/// Those that a load into the project's warehouse would read with.
ValueRules valueRulesOf(const Project &project);
/// A stored value as previews and profiles show it: a decimal at its scale, and long text cut.
QString shownValue(const Value &value, Type type, qsizetype mostCharacters);

} // namespace starwright
