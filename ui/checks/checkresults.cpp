#include "ui/checks/checkresults.h"

#include "model/choices.h"
#include "model/tr.h"
#include "ui/checks/checktexts.h"

namespace starwright {

CheckResults::CheckResults(QWidget *parent) : SummaryList(parent)
{
    setAccessibleName(Tr::tr("Results of the checks"));
    setFixedWidth(theme::scaled(264));
}

void CheckResults::showChecks(const Load &load, const LoadReport &report, std::optional<CheckTime> when)
{
    m_load = load;
    m_reports = report.checks;
    m_reports.removeIf([&](const CheckReport &each) { return when && load.checks[each.index].when != when; });
    QList<Entry> entries;
    for (const CheckReport &each : std::as_const(m_reports)) {
        const Check &check = load.checks[each.index];
        const Look verdict = verdictOf(check, each);
        entries.append({verdict, titleOf(check), labelOf(check.action), verdict.label,
                        each.passed ? Token::Muted : verdict.token});
    }
    setEntries(entries);
    const auto failed = std::ranges::find(std::as_const(m_reports), false, &CheckReport::passed);
    const QSignalBlocker quiet(this);
    setCurrentRow(failed == m_reports.cend() ? 0 : int(failed - m_reports.cbegin()));
}

void CheckResults::openRows(RowsView &view, const TestResult &test, const QString &search,
                            BackgroundJob::Start when) const
{
    openFailingRows(view, test.rehearsal, m_load, m_reports.value(currentRow()), search, when);
}

Look verdictOfChecks(const Load &load, const LoadReport &report)
{
    Look look = lookOf(Status::Succeeded);
    int failed = 0;
    for (const CheckReport &each : report.checks) {
        failed += int(!each.passed);
        if (!each.passed && look.token != Token::Danger)
            look = verdictOf(load.checks[each.index], each);
    }
    const int count = int(report.checks.size());
    look.label = failed == 0 ? Tr::tr("%n check(s) passed", nullptr, count)
                             : Tr::tr("%1 of %n check(s) failed", nullptr, count).arg(failed);
    return look;
}

void openFailingRows(RowsView &view, const std::shared_ptr<Rehearsal> &rehearsal, const Load &load,
                     const CheckReport &check, const QString &search, BackgroundJob::Start when)
{
    if (check.isAggregate) {
        view.clear(Tr::tr("This check judges all rows together, so no single row fails it."));
        return;
    }
    view.open({.open = [rehearsal, name = load.name, check,
                        search](Job &job) { return rehearsal->failingRows(name, check.index, search, job); },
               .keys = load.sourceId,
               .emptySentence =
                   check.passed ? Tr::tr("No row fails this check.") : Tr::tr("No row matches the filter.")},
              when);
}

} // namespace starwright
