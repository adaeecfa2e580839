#pragma once

#include "engine/run/stepreport.h"
#include "ui/checks/checkrule.h"
#include "ui/theme/looks.h"

namespace starwright {

Look lookOf(CheckKind kind);
/// Its name, else its condition.
QString titleOf(const Check &check);
/// Such as "Before · Quarantine".
QString timingOf(const Check &check);
/// What a check found: a tick, or the sign of what its action does. The label is such as "3 of 60 rows fail".
Look verdictOf(const Check &check, const CheckReport &report);

} // namespace starwright
