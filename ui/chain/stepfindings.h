#pragma once

#include "ui/results/testresult.h"

#include <QWidget>

class QTabBar;

namespace starwright {

class CheckResults;
class RowsView;
class SqlEditor;

/// What a test found at one step: the rows that came out, those set aside, its checks and its SQL.
class StepFindings : public QWidget
{
    Q_OBJECT

public:
    explicit StepFindings(QWidget *parent = nullptr);

    /// The test must have a report of this step.
    void showStep(const TestResult &test, const Name &load, const StepReport &step);
    /// A sentence in place of all that.
    void showNothing(const QString &sentence);

private:
    /// In the order of the tabs.
    enum class Page { Input, Output, SetAside, Checks, Sql };

    void offer(Page page, bool isOffered, const QString &title);
    void openPage();

    TestResult m_test;
    Name m_load;
    ChainStep m_step = ChainStep::Source;
    /// It stays chosen from step to step, wherever it is on offer.
    std::optional<Page> m_chosen;
    QWidget *m_heading;
    QTabBar *m_tabs;
    CheckResults *m_checks;
    RowsView *m_rows;
    SqlEditor *m_sql;
};

} // namespace starwright
