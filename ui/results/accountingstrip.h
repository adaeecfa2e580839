#pragma once

#include "model/load.h"
#include "ui/results/testresult.h"
#include "ui/theme/widgets.h"

namespace starwright {

class FigureCard;

/// What became of every row that a Load read, as figures that open their rows.
class AccountingStrip : public Panel
{
    Q_OBJECT

public:
    explicit AccountingStrip(QWidget *parent = nullptr);

    void showLoad(const TestResult &test, const LoadReport &report);

signals:
    void sourceRequested();
    void duplicatesRequested();
    void quarantineRequested();
    void announcementsRequested();
    void marksRequested(starwright::Marks marks);

private:
    void showSum(const Counts &counts);

    FigureCard *m_read;
    FigureCard *m_deduplicated;
    FigureCard *m_quarantined;
    FigureCard *m_ignored;
    FigureCard *m_announced;
    FigureCard *m_orphans;
    FigureCard *m_repaired;
    QMap<Mark, FigureCard *> m_marked;
    Marks m_ignoredMarks;
    IconLabel *m_verdictIcon;
    Label *m_verdict;
    Label *m_sum;
    Label *m_timing;
};

} // namespace starwright
