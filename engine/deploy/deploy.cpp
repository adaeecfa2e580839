#include "engine/deploy/deploy.h"

#include "engine/deploy/planning.h"
#include "engine/run/locks.h"
#include "engine/run/preflight.h"
#include "model/tr.h"

#include <QLocale>
#include <QRegularExpression>
#include <QSaveFile>

namespace starwright {
namespace {

Problems lossesWithout(const Consent &consent, const Project &project, const Plan &plan)
{
    Problems problems;
    for (const Plan::Change &loss : consent.allowsAnyLoss ? QList<Plan::Change>() : plan.losses()) {
        if (std::ranges::none_of(consent.shown, [&](const Plan::Change &shown) {
                return shown.risk == loss.risk && shown.summary == loss.summary
                       && shown.atStake >= loss.atStake;
            }))
            problems.append(waitingProblem(project, loss));
    }
    return problems;
}

/// Without consent, it only plans.
Result<Plan> planAndApply(const Project &project, Job &job, const std::optional<Consent> &consent)
{
    if (Problems errors = errorsOutsideDrafts(project); !errors.isEmpty())
        return Plan{.refusals = std::move(errors)};
    return attempt([&]() -> Plan {
        job.beginStep(Tr::tr("Comparing the model with the warehouse"));
        const std::unique_ptr<Database> database =
            openWarehouse(project, consent ? Access::Write : Access::Read);
        const Database::Watch watch(*database, &job);
        if (!consent)
            return planOn(project, *database).plan();

        const Lock lock = lockWarehouse(*database, std::chrono::seconds(30), job);
        Deployment deployment = planOn(project, *database);
        if (deployment.refusals.isEmpty())
            deployment.refusals = lossesWithout(*consent, project, deployment);
        job.beginStep(Tr::tr("Deploying"));
        if (deployment.refusals.isEmpty())
            apply(deployment, project, *database);
        return deployment.plan();
    });
}

QString stakeText(Plan::Stake stake, qint64 count)
{
    const int n = int(std::min<qint64>(count, std::numeric_limits<int>::max()));
    switch (stake) {
    case Plan::Stake::Rows: return Tr::tr("%Ln row(s)", nullptr, n);
    case Plan::Stake::Values: return Tr::tr("%Ln value(s)", nullptr, n);
    case Plan::Stake::ClearValues: return Tr::tr("%Ln clear value(s)", nullptr, n);
    case Plan::Stake::Keys: return Tr::tr("%Ln key(s)", nullptr, n);
    }
    Q_UNREACHABLE();
}

QString asComment(const QString &text)
{
    static const QRegularExpression lineBreak(R"(\R)");
    return "-- " + text.split(lineBreak).join("\n-- ") + u'\n';
}

} // namespace

QList<Plan::Change> Plan::losses() const
{
    QList<Change> result = changes;
    result.removeIf([](const Change &change) { return change.risk != Risk::Loss; });
    return result;
}

QString Plan::lossText() const
{
    QMap<Stake, qint64> sums;
    for (const Change &loss : losses())
        sums[loss.stake] += loss.atStake;
    QStringList parts;
    for (const auto &[stake, sum] : sums.asKeyValueRange()) {
        if (sum > 0)
            parts += stakeText(stake, sum);
    }
    if (parts.isEmpty() && !sums.isEmpty())
        return Tr::tr("what was made by hand");
    return QLocale().createSeparatedList(parts);
}

Result<Plan> planDeployment(const Project &project, Job &job)
{
    return planAndApply(project, job, {});
}

Result<Plan> deploy(const Project &project, Job &job, const Consent &consent)
{
    return planAndApply(project, job, consent);
}

QString scriptText(const Plan &plan)
{
    QString text =
        asComment(Tr::tr("This script is for review. Deploy with Starwright, which supplies the functions "
                         "whose names start with sw_ and the key for personal data."))
        + u'\n';
    for (const Plan::Change &change : plan.changes) {
        text += asComment(change.risk == Plan::Risk::Loss ? Tr::tr("LOSES DATA: %1").arg(change.summary)
                                                          : change.summary);
        if (!change.consequence.isEmpty())
            text += asComment("    " + change.consequence);
    }
    text += "\nBEGIN;\n\n";
    for (const QString &statement : plan.script)
        text += statement + ";\n\n";
    return text + "COMMIT;\n";
}

Result<> saveScript(const Plan &plan, const QString &path)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(scriptText(plan).toUtf8()) >= 0 && file.commit())
        return Done();
    return Problem{.message = Tr::tr("The script cannot be saved as %1: %2.").arg(path, file.errorString())};
}

} // namespace starwright
