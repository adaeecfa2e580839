#pragma once

#include "engine/sources/sourcepreview.h"
#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"
#include "wizards/source/sourceplan.h"

class QPushButton;
class QTabBar;
class QVBoxLayout;

namespace starwright {

class Document;
class FormWidget;
class NoticeList;
class PlanReader;
class RowsView;

/// For each ticked Source: what its file leaves open, its columns and settings, and its first rows as they
/// would be read, beneath a profile of all.
class ColumnsPage : public WizardPage
{
    Q_OBJECT

public:
    ColumnsPage(Document &document, std::shared_ptr<SourcePlan> plan);

    /// It works on the plan for as long as this page lives, also while another is showing.
    PlanReader &reader() const { return *m_reader; }

    QString title() const override;
    QString purpose() const override;
    QString answer() const override;
    Problems problems() const override { return m_problems; }
    QString pending() const override;
    void enter() override;
    void finishEditing() override;

protected:
    void hideEvent(QHideEvent *event) override;

private:
    PlannedSource &shown() const { return m_plan->sources[m_shown]; }
    QWidget *makeForms();
    void showSource(int tab);
    void showQuestions();
    void takeSettings(BackgroundJob::Start when);
    void takeRead(qsizetype index);
    void readFirstRows(BackgroundJob::Start when);
    void showFirstRows(const SourcePreview &preview);
    Problems problemsOf(qsizetype index) const;
    void check();

    Document &m_document;
    std::shared_ptr<SourcePlan> m_plan;
    /// -1 while the page is not showing.
    qsizetype m_shown = -1;
    /// What the first rows were last read for.
    Source m_previewed;
    /// What is wrong in the first rows of a Source as it is now, by index.
    QMap<qsizetype, Problem> m_firstRowProblems;
    Problems m_problems;
    PlanReader *m_reader;
    BackgroundJob m_previewing{this};

    QTabBar *m_tabs;
    QTabBar *m_formTabs;
    FormWidget *m_columns;
    FormWidget *m_settings;
    NoticeList *m_notices;
    QVBoxLayout *m_questions;
    RowsView *m_rows;
    QPushButton *m_profile;
};

} // namespace starwright
