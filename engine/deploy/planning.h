#pragma once

#include "engine/database/database.h"
#include "engine/deploy/deploy.h"

namespace starwright {

/// A plan with what applying it must know.
struct Deployment : Plan
{
    /// Whether it makes tokens of stored values.
    bool needsKey = false;
    /// Whether clear values are to be wiped from the database's files afterwards.
    bool wipes = false;
    /// Whether it does more to deployed tables than add to them.
    bool disturbsRuns = false;

    /// What is shown of it.
    const Plan &plan() const { return *this; }
};

enum class PlanScope {
    Whole,
    /// The project has only some of its Tables, and the plan is only to tell whether these can be deployed.
    Part,
};

/// Names that the warehouse's database cannot hold.
Problems unfitNames(const Project &project, const Dialect &dialect);

/// Compares a valid model with the warehouse.
Deployment planOn(const Project &project, Database &database, PlanScope scope = PlanScope::Whole);
/// Says that a risky change was not made, and how to have it made.
Problem waitingProblem(const Project &project, const Plan::Change &change);
/// The plan's refusals, or else the changes that a run does not make.
Problems obstaclesToRun(const Project &project, const Plan &plan);
/// Applies one that has no refusals, all or nothing, or gives it some. The warehouse must be locked.
void apply(Deployment &deployment, const Project &project, Database &database);

} // namespace starwright
