#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// The statements with which a run stages, compares and writes a Load's rows, as the chain generates them for
/// the project's warehouse. It connects to that, but reads no Source and writes nothing. Not for a Manual
/// load.
Result<QString> procedureOf(const Project &project, const Name &load, Job &job);

/// SQL for a Manual load that does to a plain table what this Load's pattern and mapping do, in the diagram's
/// names. The generated statements themselves need the run's scratch tables, and would not run on their own.
QString manualStartingText(const Project &project, const Load &load);

} // namespace starwright
