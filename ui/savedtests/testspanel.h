#pragma once

#include "ui/savedtests/testplays.h"
#include "ui/theme/widgets.h"

class QCheckBox;
class QMenu;
class QStackedLayout;

namespace starwright {

class FindingsView;
class SummaryList;

/// The project's saved tests: it runs them, shows the cells that differ, and opens them for editing.
class TestsPanel : public Panel
{
    Q_OBJECT

public:
    explicit TestsPanel(Document &document, QWidget *parent = nullptr);

    void runAll();
    bool isBusy() const { return m_plays.isBusy(); }

signals:
    /// A test has differences to show.
    void heightWanted(int height);

private:
    QWidget *makeBar();
    const SavedTest *currentTest() const;
    void refresh();
    void showCurrent();
    void fillNewMenu();
    void add(const SavedTest &test);
    void edit(int line);
    void rename();

    Document &m_document;
    TestPlays m_plays;
    Name m_current;
    bool m_wasBusy = false;
    SummaryList *m_list;
    QStackedLayout *m_pages;
    EmptyState *m_state;
    FindingsView *m_findings;
    Label *m_summary;
    QCheckBox *m_onServer;
    QPushButton *m_runAll;
    QPushButton *m_cancel;
    QPushButton *m_new;
    QMenu *m_newMenu;
    QPushButton *m_mask;
    /// Those that need a test to be chosen.
    QList<QAction *> m_actions;
};

} // namespace starwright
