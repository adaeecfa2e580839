#pragma once

#include "model/project.h"
#include "wizards/frame/wizardpage.h"

class QBoxLayout;
class QButtonGroup;
class QLineEdit;

namespace starwright {

class ChoiceBox;
class Document;
class Remark;
class RowPreview;

/// What a Load reads, and the Dimension or Fact that it fills.
class TargetPage : public WizardPage
{
    Q_OBJECT

public:
    /// Without a `table`, it proposes a new one.
    TargetPage(Document &document, const Name &input, const Name &table);

    Name input() const;
    /// One of the project's, or a new one without columns.
    Table target() const;

    QString title() const override;
    QString purpose() const override;
    QString answer() const override { return target().name.text(); }
    Problems problems() const override;
    QString pending() const override;

private:
    enum Target { NewDimension, NewFact, Existing };

    QBoxLayout *makeCards();
    void takeInput();
    void takeKind();
    void showNameProblem();

    Document &m_document;
    /// What was chosen by hand is not proposed over.
    bool m_isKindChosen = false;
    bool m_isNameTyped = false;

    ChoiceBox *m_input;
    QButtonGroup *m_kinds;
    QLineEdit *m_name;
    ChoiceBox *m_existing;
    Remark *m_nameProblem;
    RowPreview *m_preview;
};

} // namespace starwright
