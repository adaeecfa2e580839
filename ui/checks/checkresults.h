#pragma once

#include "ui/results/rowsview.h"
#include "ui/results/summarylist.h"
#include "ui/results/testresult.h"

namespace starwright {

/// What a Load's checks found in a test, a row each.
class CheckResults : public SummaryList
{
public:
    explicit CheckResults(QWidget *parent = nullptr);

    /// All checks that were judged, or those of one time. The first that failed becomes current.
    void showChecks(const Load &load, const LoadReport &report, std::optional<CheckTime> when = {});
    /// Opens the rows that failed the current check.
    void openRows(RowsView &view, const TestResult &test, const QString &search = {},
                  BackgroundJob::Start when = BackgroundJob::Start::Now) const;

private:
    Load m_load;
    QList<CheckReport> m_reports;
};

void openFailingRows(RowsView &view, const std::shared_ptr<Rehearsal> &rehearsal, const Load &load,
                     const CheckReport &check, const QString &search = {},
                     BackgroundJob::Start when = BackgroundJob::Start::Now);
/// The gravest verdict, labelled such as "1 of 3 checks failed".
Look verdictOfChecks(const Load &load, const LoadReport &report);

} // namespace starwright
