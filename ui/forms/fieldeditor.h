#pragma once

#include "ui/forms/form.h"

#include <QWidget>

namespace starwright {

/// The control of one field. It reads its part of an object, and writes it back.
class FieldEditor : public QWidget
{
    Q_OBJECT

public:
    /// It emits no signal.
    virtual void present(const Object &object, const FormContext &context) = 0;
    virtual void store(Object &object) const = 0;

    /// Lets an editor of many values mark the ones at fault. The form shows the messages.
    virtual void markProblems(const Problems &) {}
    /// Takes the focus, at the value that a `Problem::field` names.
    virtual void reveal(const QString &) { setFocus(); }
    /// Emits `edited` for text that it has not announced as `typed`.
    virtual void finishEditing() {}

signals:
    void typed();
    void edited();

protected:
    /// Makes `control` the whole of this editor.
    void fillWith(QWidget *control);
};

} // namespace starwright
