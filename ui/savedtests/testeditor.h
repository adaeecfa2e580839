#pragma once

#include "ui/savedtests/testplays.h"

#include <QDialog>

class QMenu;
class QPushButton;

namespace starwright {

class DirectiveGrid;
class FindingsView;
class IconLabel;
class Label;
class NoticeList;
class SummaryList;

/// A saved test as its steps and a grid. Each change is an undo step of the document, and on SQLite the test
/// is played again after it. It deletes itself when it closes.
class TestEditor : public QDialog
{
    Q_OBJECT

public:
    TestEditor(Document &document, Name test, bool onServer, QWidget *parent);

    /// Shows the step, and the row, that a line of the file holds.
    void showLine(int line);
    void done(int result) override;

private:
    QWidget *makeSteps();
    QWidget *makeFooter();
    void addHistoryKeys();
    void fillAddMenu();

    QString text() const;
    ScenarioFindings findings() const;
    /// Those that a directive's heading may name.
    Names columnsFor(const Directive &directive) const;
    void refresh();
    void showStep();
    void apply(const QString &changed);
    /// Puts lines after a line of the file, and shows them.
    void insertLines(int after, const QStringList &lines);
    /// The line before the `run` of the current night, or the night's last.
    int placeInNight(bool isBeforeRun) const;
    void addRows(const QString &verb, const Name &object);
    void addNight();
    void removeStep();

    Document &m_document;
    Name m_name;
    TestPlays m_plays;
    QList<Directive> m_directives;
    SummaryList *m_steps;
    DirectiveGrid *m_grid;
    NoticeList *m_notices;
    FindingsView *m_findings;
    QMenu *m_addMenu;
    IconLabel *m_verdictIcon;
    Label *m_verdict;
    QPushButton *m_accept;
    QPushButton *m_run;
};

} // namespace starwright
