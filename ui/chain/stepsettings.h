#pragma once

#include "engine/run/stepreport.h"
#include "model/project.h"

#include <QScrollArea>

class QPushButton;

namespace starwright {

class Document;
class FormWidget;
class Label;
class Remark;
class WordBadge;
struct FormContext;
struct StepOnScreen;

/// What one step does, and its fields or why it has none. Edits apply at once, as undo steps.
class StepSettings : public QScrollArea
{
    Q_OBJECT

public:
    StepSettings(Document &document, Name load, QWidget *parent = nullptr);

    void showStep(const StepOnScreen &step, const FormContext &context);
    void finishEditing();

signals:
    void keyRequested();

private:
    void commit(const Object &value, const QString &label);

    Document &m_document;
    const Name m_load;
    Label *m_title;
    WordBadge *m_state;
    Label *m_purpose;
    Remark *m_obstacle;
    QPushButton *m_key;
    /// All are kept, so that no editor is destroyed in the middle of its own edit.
    QMap<ChainStep, FormWidget *> m_forms;
};

} // namespace starwright
