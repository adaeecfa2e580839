#pragma once

#include "wizards/frame/wizardpage.h"
#include "wizards/source/sourceplan.h"

class QTabBar;
class QVBoxLayout;

namespace starwright {

class Document;
class FormWidget;
class RowPreview;

/// For each ticked Source: what its file leaves open, its columns, and its rows as they would be read.
class ColumnsPage : public WizardPage
{
    Q_OBJECT

public:
    ColumnsPage(Document &document, std::shared_ptr<SourcePlan> plan);

    QString title() const override;
    QString purpose() const override;
    QString answer() const override;
    Problems problems() const override { return m_problems; }
    void enter() override;
    void finishEditing() override;

private:
    PlannedSource &shown() const { return m_plan->sources[m_shown]; }
    void showSource(int tab);
    QWidget *makeQuestion(qsizetype index);
    void takeEdit();
    void check();

    Document &m_document;
    std::shared_ptr<SourcePlan> m_plan;
    qsizetype m_shown = 0;
    /// Why a Source's rows could not be read with the columns that it has now, by index.
    QMap<qsizetype, Problem> m_unreadable;
    Problems m_problems;

    QTabBar *m_tabs;
    QVBoxLayout *m_questions;
    FormWidget *m_form;
    RowPreview *m_preview;
};

} // namespace starwright
