#pragma once

#include "ui/theme/widgets.h"

class QStackedWidget;
class QTabBar;

namespace starwright {

class Document;
class ProblemsPanel;
class RunController;
class TestsPanel;

/// Run Log, Problems, Data and Tests under one row of tabs, to which it can fold.
class BottomPanel : public Panel
{
    Q_OBJECT

public:
    enum class Page { RunLog, Problems, Data, Tests };

    BottomPanel(Document &document, RunController &controller, QWidget *parent = nullptr);

    /// Unfolds if need be.
    void showPage(Page page);
    void showNextProblem();
    void runSavedTests();
    bool isFolded() const;
    void setFolded(bool folds);

signals:
    void aboutToFold();
    void unfolded();
    void heightWanted(int height);

private:
    void countProblems(const Problems &problems);

    QTabBar *m_tabs;
    QToolButton *m_fold;
    Panel *m_header;
    QStackedWidget *m_pages;
    ProblemsPanel *m_problems;
    TestsPanel *m_tests;
};

} // namespace starwright
