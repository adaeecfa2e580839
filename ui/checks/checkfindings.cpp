#include "ui/checks/checkfindings.h"

#include "ui/document/backgroundjob.h"

namespace starwright {

CheckFindings findingsOfChecks(const Project &project, const Load &load, Job &job)
{
    CheckFindings findings;
    QList<qsizetype> places;
    for (qsizetype knownFaults = -1; knownFaults < findings.faults.size();) {
        knownFaults = findings.faults.size();
        Load tried = load;
        tried.checks.clear();
        places.clear();
        for (qsizetype place = 0; place < load.checks.size(); ++place) {
            if (!load.checks[place].condition.trimmed().isEmpty() && !findings.faults.contains(place)) {
                tried.checks.append(load.checks[place]);
                places.append(place);
            }
        }
        findings.obstacle.reset();
        if (places.isEmpty())
            return findings;

        findings.rehearsal = releasedInBackground(tryChecks(project, tried, job));
        Problems problems = findings.rehearsal->report().problems;
        for (const LoadReport &report : findings.rehearsal->report().loads) {
            if (report.error)
                problems.append(*report.error);
        }
        problems.removeIf([](const Problem &problem) { return problem.severity != Severity::Error; });
        for (const Problem &problem : std::as_const(problems)) {
            const qsizetype place = places.value(checkPlaceOf(problem.field), -1);
            if (problem.object == load.ref() && place >= 0)
                findings.faults.insert(place, problem);
            else if (!findings.obstacle)
                findings.obstacle = problem;
        }
    }
    if (const LoadReport *report = findNamed(findings.rehearsal->report().loads, load.name)) {
        for (const CheckReport &check : report->checks)
            findings.reports.insert(places[check.index], check);
    }
    return findings;
}

qsizetype checkPlaceOf(const QString &field)
{
    return field.startsWith("checks[") ? field.section(u'[', 1).section(u']', 0, 0).toLongLong() : -1;
}

} // namespace starwright
