#pragma once

#include "ui/forms/form.h"

#include <QWidget>

namespace starwright {

class FieldRow;

/// Shows one object in a form, labels above fields, without margins or scrolling of its own.
/// It changes only its copy: the host decides when to commit.
class FormWidget : public QWidget
{
    Q_OBJECT

public:
    explicit FormWidget(const Form &form, QWidget *parent = nullptr);
    /// With `Qt::Horizontal` the fields stand side by side, for a wide page.
    FormWidget(const Form &form, Qt::Orientation orientation, QWidget *parent = nullptr);
    ~FormWidget() override;

    /// Cheap enough for every change of the project. Text that is being typed into the same object is kept.
    void setValue(const Object &value, const FormContext &context);
    /// With all that has been typed so far.
    const Object &value() const { return m_value; }
    /// Shows each problem at its field, once that is left. The host passes only those of this object.
    void setProblems(const Problems &problems);

    /// Whether none of its fields applies to the value.
    bool isEmpty() const;
    /// These take a `Problem::field`.
    bool hasField(const QString &key) const;
    void focusField(const QString &key);
    /// Reports text that is still being typed as `edited`, before the host saves or shows another object.
    void finishEditing();

signals:
    /// A choice was made or a text was left. `label` is the field's, for the undo text.
    void edited(const starwright::Object &value, const QString &label);
    /// `value` has changed, perhaps by a single key stroke.
    void valueChanged();
    /// The link under the locked field of this key was clicked.
    void linkClicked(const QString &key);

private:
    /// The field that is shown for a `Problem::field`, or null.
    FieldRow *rowOf(const QString &key) const;
    void takeTyped(FieldRow &row);
    void takeEdited(FieldRow &row);
    void present();
    void presentProblems();

    QList<FieldRow *> m_rows;
    Object m_value;
    /// The object that the host last gave; typing may have changed the name in `m_value`.
    ObjectRef m_given;
    FormContext m_context;
    Problems m_problems;
    /// The row whose typed text has not been reported as `edited` yet.
    FieldRow *m_typing = nullptr;
};

} // namespace starwright
