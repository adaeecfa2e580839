#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/forms/form.h"
#include "wizards/frame/wizardpage.h"
#include "wizards/load/loadplan.h"

namespace starwright {

class Document;
class FormWidget;
class MappingPage;
class Notice;
class PatternMatrix;
class Remark;
struct LoadEffect;

/// A Load's name, source system and pattern, with what each pattern would do to the real rows.
class PatternPage : public WizardPage
{
    Q_OBJECT

public:
    PatternPage(Document &document, MappingPage &mapping);

    QString title() const override;
    QString purpose() const override;
    QString answer() const override { return traits(m_plan.load.pattern).label; }
    Problems problems() const override;
    QString pending() const override;
    void enter() override;
    void finishEditing() override;

private:
    FormWidget *makeLoadForm(const Form &form);
    FormWidget *makeTableForm();
    void choose(Pattern pattern);
    void refresh();
    void compare(BackgroundJob::Start when);
    void showEffect(const LoadEffect &effect);
    void showConsequence();
    bool asksForGrain() const;
    void proposeGrain(const LoadEffect &effect);

    Document &m_document;
    const MappingPage &m_mapping;
    LoadPlan &m_plan;
    /// The plan that the matrix shows, or is about to.
    LoadPlan m_compared;
    /// What the page has put into `oneRowPerSourceId`. Any other value was stated by hand, and stays.
    std::optional<bool> m_proposedGrain;
    QString m_grainEvidence;
    Problems m_problems;
    BackgroundJob m_comparing{this};

    FormWidget *m_form;
    PatternMatrix *m_matrix;
    Notice *m_notice;
    Remark *m_leftOut;
    Notice *m_newSystem;
    FormWidget *m_periodic;
    FormWidget *m_lookups;
    FormWidget *m_tableSettings;
    FormWidget *m_querySettings;
};

} // namespace starwright
