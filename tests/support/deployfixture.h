#pragma once

#include "engine/deploy/deploy.h"
#include "engine/run/rehearsal.h"
#include "tests/support/warehousetest.h"

namespace starwright {

class DeployFixture : public WarehouseTest
{
protected:
    /// A line for each change, with `!` before one that loses data; or else why there is no plan.
    static QString described(const Result<Plan> &plan)
    {
        if (!plan)
            return "failed: " + plan.problem().message + plan.problem().details;
        QStringList lines;
        for (const Problem &problem : plan->refusals)
            lines += "refused: " + problem.message;
        for (const Plan::Change &change : lines.isEmpty() ? plan->changes : QList<Plan::Change>())
            lines += sql("%1%2%3. %4", change.risk == Plan::Risk::Loss ? "!" : "",
                         change.isDrift ? "drift: " : "", change.summary, change.consequence)
                         .trimmed();
        return lines.join(u'\n');
    }

    QString planned() { return described(planDeployment(project(), m_job)); }

    /// Deploys with any loss allowed. A test beforehand must foresee the counts of the Load's run afterwards.
    void deployAndRun(const Name &load, const QString &day, const QString &counts)
    {
        const RunReport test = testLoads(project(), {.names = {load}}, m_job)->report();
        const Result<Plan> plan = deploy(project(), m_job, {.allowsAnyLoss = true});
        QVERIFY2(plan && plan->refusals.isEmpty() && plan->warnings.isEmpty(), qPrintable(described(plan)));
        QCOMPARE(planned(), "");
        const RunReport after = testLoads(project(), {.names = {load}}, m_job)->report();
        QCOMPARE(errorsIn(test) + errorsIn(after), "");
        const auto figures = [](const Counts &each) {
            return QList{each.inserted, each.updated,  each.deleted,    each.unchanged,
                         each.orphans,  each.repaired, each.quarantined};
        };
        QCOMPARE(figures(test.loads.last().counts), figures(after.loads.last().counts));
        play(sql("run %1 at %2 06:00\nexpect %3", load.text(), day, counts));
    }

    /// Lyon becomes Nice, so that the first customer has two versions.
    void loadTwoNights()
    {
        play(R"(
            project history
            given SHOP.Customers
              id | town
              1  | Lyon
              02 | Cork
            run at 2026-03-01 06:00
            given SHOP.Customers
              id | town
              1  | Nice
              02 | Cork
            run at 2026-03-02 06:00)");
    }
};

} // namespace starwright
