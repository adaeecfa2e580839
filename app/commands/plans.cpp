#include "app/commands/plans.h"

#include "app/commands/terminal.h"
#include "model/tr.h"

#include <QJsonArray>

namespace starwright::commands {

namespace {

QString riskKey(Plan::Risk risk)
{
    return risk == Plan::Risk::Loss ? "loss" : risk == Plan::Risk::Notable ? "notable" : "none";
}

QString headingOf(const Plan::Change &change)
{
    const QString heading = change.isDrift ? Tr::tr("Drift: %1").arg(change.summary) : change.summary;
    return change.risk == Plan::Risk::Loss ? Tr::tr("LOSES DATA: %1").arg(heading) : heading;
}

} // namespace

Outcome planOutcome(const Result<Plan> &plan, Statements statements)
{
    if (!plan)
        return {Status::Failed, {plan.problem()}};
    if (!plan->refusals.isEmpty())
        return {Status::Refused, plan->refusals};

    Outcome outcome{.problems = plan->warnings};
    QJsonArray changes;
    for (const Plan::Change &change : plan->changes) {
        changes.append(QJsonObject{{"table", change.table.text()},
                                   {"summary", change.summary},
                                   {"risk", riskKey(change.risk)},
                                   {"atStake", change.atStake},
                                   {"drift", change.isDrift},
                                   {"consequence", change.consequence},
                                   {"statements", QJsonArray::fromStringList(change.statements)}});
        outcome.lines.append(headingOf(change));
        if (!change.consequence.isEmpty())
            outcome.lines += visibleLines(change.consequence, "  ");
        for (const QString &statement : statements == Statements::Shown ? change.statements : QStringList())
            outcome.lines += visibleLines(statement + u';', "    ");
    }
    outcome.json["changes"] = changes;
    outcome.json["losesData"] = !plan->losses().isEmpty();
    if (changes.isEmpty())
        outcome.lines.append(Tr::tr("The warehouse already matches the model."));
    return outcome;
}

} // namespace starwright::commands
