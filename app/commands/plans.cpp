#include "app/commands/plans.h"

#include "app/commands/terminal.h"
#include "app/commands/watching.h"
#include "model/tr.h"

#include <QJsonArray>

namespace starwright::commands {

namespace {

Outcome describedPlan(const Result<Plan> &plan, Statements statements)
{
    if (!plan)
        return {Status::Failed, {plan.problem()}};
    if (!plan->refusals.isEmpty())
        return {Status::Refused, plan->refusals};

    Outcome outcome;
    QJsonArray changes;
    for (const Plan::Change &change : plan->changes) {
        changes.append(QJsonObject{{"table", change.table.text()},
                                   {"summary", change.summary},
                                   {"statements", QJsonArray::fromStringList(change.statements)}});
        outcome.lines.append(change.summary);
        for (const QString &statement : statements == Statements::Shown ? change.statements : QStringList())
            outcome.lines += visibleLines(statement + u';', "    ");
    }
    outcome.json["changes"] = changes;
    if (changes.isEmpty())
        outcome.lines.append(Tr::tr("The warehouse already matches the model."));
    return outcome;
}

} // namespace

Outcome planOutcome(const Call &call, Result<Plan> (*work)(const Project &, Job &), Statements statements)
{
    return call.onProject([&](const Project &project) {
        return watched([&](Job &job) { return describedPlan(work(project, job), statements); });
    });
}

} // namespace starwright::commands
