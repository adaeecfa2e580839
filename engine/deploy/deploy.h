#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// The `Problem::field` of a change that waits for someone to deploy it.
constexpr auto deployField = "deploy";

/// What it takes to make the warehouse match the model.
struct Plan
{
    enum class Risk {
        None,
        /// It loses nothing, but is never made by a run.
        Notable,
        /// It must be allowed.
        Loss,
    };

    enum class Stake { Rows, Values, ClearValues, Keys };

    struct Change
    {
        Name table;
        /// Translated, such as "Create Dimension DWH.DIM_Customer".
        QString summary;
        /// Changes that are made in one pass over a table each have its statements.
        QStringList statements;
        Risk risk = Risk::None;
        /// Whole sentences on what becomes of what is stored, with the numbers.
        QString consequence;
        /// How many are lost.
        qint64 atStake = 0;
        Stake stake = Stake::Values;
        /// Whether it answers a change that was made to the warehouse by hand.
        bool isDrift = false;
    };

    /// The riskiest come first.
    QList<Change> changes;
    /// While there are any, nothing is deployed.
    Problems refusals;
    /// All statements in the order in which they run, with those that keep the product's records.
    QStringList script;
    /// Whether runs that can be undone now no longer can afterwards.
    bool endsUndo = false;
    /// What a deploy could not finish after it had made its changes.
    Problems warnings;

    QList<Change> losses() const;
    /// Such as "3 rows and 12 values"; empty if nothing is lost.
    QString lossText() const;
};

/// The losses that a deploy may cause.
struct Consent
{
    bool allowsAnyLoss = false;
    /// Those that someone was shown. It allows no others, and no greater ones.
    QList<Plan::Change> shown;
};

/// It never writes.
Result<Plan> planDeployment(const Project &project, Job &job);
/// Applies the plan, all or nothing, and returns it. A loss without consent is among its refusals.
Result<Plan> deploy(const Project &project, Job &job, const Consent &consent = {});

/// The plan as an SQL script for review.
QString scriptText(const Plan &plan);
Result<> saveScript(const Plan &plan, const QString &path);

} // namespace starwright
