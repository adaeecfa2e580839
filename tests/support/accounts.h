#pragma once

#include "engine/run/rehearsal.h"

namespace starwright {

/// Where a test's counts and steps do not add up, or its pages have other numbers of rows than they say.
QStringList flawsInAccounts(Rehearsal &rehearsal);

} // namespace starwright
