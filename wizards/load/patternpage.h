#pragma once

#include "ui/document/backgroundjob.h"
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
    void enter() override;
    void finishEditing() override;

private:
    void choose(Pattern pattern);
    void refresh();
    void compare(BackgroundJob::Start when);
    void showEffect(const LoadEffect &effect);
    void showConsequence();

    Document &m_document;
    const MappingPage &m_mapping;
    LoadPlan &m_plan;
    /// The plan that the matrix shows, or is about to.
    LoadPlan m_compared;
    Problems m_problems;
    BackgroundJob m_comparing{this};

    FormWidget *m_form;
    PatternMatrix *m_matrix;
    Notice *m_notice;
    Remark *m_leftOut;
};

} // namespace starwright
