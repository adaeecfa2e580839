#pragma once

#include "engine/job.h"
#include "engine/run/report.h"
#include "model/project.h"

namespace starwright {

/// What the run log calls the steps of an undo.
constexpr auto undoStepName = "Undo";

/// What an undo does to one table.
struct UndoneTable
{
    Name name;
    /// Translated words for one of the product's own tables; empty for a Table or its history.
    QString label;
    /// Rows that the run inserted, changed and deleted.
    qint64 removed = 0;
    qint64 reverted = 0;
    qint64 restored = 0;
};

/// What taking back the latest run means.
struct UndoPlan
{
    /// The latest that is no undo and was not undone. Its process id is 0 if there is none.
    RunReport run;
    /// In the order in which the run wrote them, the product's own last.
    QList<UndoneTable> tables;
    /// While there are any, nothing is undone.
    Problems refusals;
    /// The undo's own, once it is done.
    qint64 processId = 0;
    double seconds = 0;
};

/// It never writes. `processId` is as in `UndoOptions`.
Result<UndoPlan> planUndo(const Project &project, Job &job, qint64 processId = 0);

struct UndoOptions
{
    /// Unless it is 0, the undo is refused if another run than this is the latest.
    qint64 processId = 0;
    /// Is shown a plan without refusals, before that is carried out.
    std::function<void(const UndoPlan &)> announce;
};

/// Carries out the plan and logs that, all or nothing, unless it has refusals, and returns it.
Result<UndoPlan> undoRun(const Project &project, const UndoOptions &options, Job &job);

} // namespace starwright
