#pragma once

#include "model/edits.h"
#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"

namespace starwright {

class Document;
class FormWidget;
class SegmentBar;
class TransformationDraft;
class TransformationPanes;

/// A Regular, Union or Manual Transformation's name and type, above its editor and the rows that it gives.
/// Only a name that cannot be used keeps it from being finished.
class TransformationPage : public WizardPage
{
    Q_OBJECT

public:
    /// It edits the project's Transformation of that name if there is one, and else adds one.
    TransformationPage(Document &document, Transformation start);

    QString title() const override;
    QString purpose() const override;
    Problems problems() const override { return m_problems; }
    QString pending() const override;
    bool hasUnsavedWork() const override;
    void enter() override;
    void finishEditing() override;

    void addInput(const Name &object);
    void apply();

private:
    /// The draft under the name that has been typed.
    Transformation value() const;
    /// The draft under a name that is certain to be free, or its own.
    Transformation previewed() const;
    Result<Edit> edit() const;
    bool isBlank() const;
    void chooseType(TransformationType type);
    void follow(BackgroundJob::Start when);
    void check();

    Document &m_document;
    const Transformation m_start;
    const bool m_isNew;
    /// It follows the first input until another is typed.
    Name m_proposedName;
    /// What each of the other types held when it was left.
    QMap<TransformationType, Transformation> m_setAside;
    /// The SQL that choosing Manual started from.
    QString m_converted;
    /// What the database said of the draft as it is now.
    std::optional<Problem> m_failure;
    Problems m_problems;

    TransformationDraft *m_draft;
    FormWidget *m_form;
    SegmentBar *m_types;
    TransformationPanes *m_panes;
};

} // namespace starwright
