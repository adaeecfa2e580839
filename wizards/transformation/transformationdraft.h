#pragma once

#include "engine/sql/joineffects.h"
#include "ui/document/backgroundjob.h"
#include "ui/forms/form.h"
#include "ui/theme/looks.h"

namespace starwright {

/// What is said of a join, in a few words and in sentences.
struct JoinVerdict
{
    Look look;
    QString sentences;
};

/// The Transformation that is being edited, with what is known of it. The editor's parts show and change it.
class TransformationDraft : public QObject
{
    Q_OBJECT

public:
    /// `context` has the connections in force.
    TransformationDraft(Transformation start, FormContext context, QObject *parent);

    const Transformation &value() const { return m_value; }
    const FormContext &context() const { return m_context; }
    Names columnsOf(qsizetype input) const
    {
        return namesOf(m_context.columnsOf(m_value.inputs[input].from));
    }

    /// One step that `undo` takes back.
    void change(const std::function<void(Transformation &)> &step);
    /// Keystrokes that follow one another are one step.
    void type(QString Transformation::*member, const QString &text);
    /// Adds an input, and looks for its join in the background.
    void addInput(const Name &object);
    bool canUndo() const { return !m_earlier.isEmpty(); }
    void undo();

    const Problems &problems() const { return m_problems; }
    void setProblems(const Problems &problems);
    /// The message of a problem at or below this field; empty if there is none.
    QString problemAt(const QString &field) const;
    /// The same for a field that holds an expression, which the database may blame too.
    QString problemIn(const QString &field, const QString &expression) const;

    bool isProposing() const { return m_proposing.isRunning(); }
    JoinVerdict verdictOn(qsizetype input) const;

signals:
    void edited();
    /// The value, its problems or a verdict has changed.
    void changed();

private:
    void replace(const Transformation &value);
    void propose();
    void count();

    Transformation m_value;
    const FormContext m_context;
    QList<Transformation> m_earlier;
    bool m_isTyping = false;
    Problems m_problems;
    Names m_awaitingJoin;
    /// Why a join was proposed, for as long as it stands.
    QHash<Name, std::pair<QList<JoinCondition>, QString>> m_evidence;
    Result<QList<JoinEffect>> m_effects = QList<JoinEffect>();
    BackgroundJob m_proposing;
    BackgroundJob m_counting;
};

} // namespace starwright
