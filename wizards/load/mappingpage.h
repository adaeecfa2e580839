#pragma once

#include "wizards/frame/wizardpage.h"
#include "wizards/load/loadplan.h"

namespace starwright {

class Document;
class FormWidget;
class PlanEditor;
class TargetPage;

/// A Load's Source ID and snapshot column, and the columns of its Table.
class MappingPage : public WizardPage
{
    Q_OBJECT

public:
    MappingPage(Document &document, const TargetPage &target);

    /// The later pages go on with the same plan.
    LoadPlan &plan() { return m_plan; }
    /// The problems of the whole plan that this page can put right, or else the others.
    Problems planProblems(bool isOnThisPage) const;

    QString title() const override;
    QString purpose() const override;
    QString answer() const override;
    Problems problems() const override { return m_problems; }
    QString pending() const override;
    bool hasUnsavedWork() const override { return m_isEdited; }
    void enter() override;
    void finishEditing() override;

private:
    void adoptTarget();
    void refresh();

    Document &m_document;
    const TargetPage &m_target;
    LoadPlan m_plan;
    /// The plans for inputs and targets that were chosen before, so that going back to one loses nothing.
    QList<LoadPlan> m_earlierPlans;
    bool m_isEdited = false;
    Problems m_problems;

    FormWidget *m_keys;
    PlanEditor *m_editor;
};

} // namespace starwright
