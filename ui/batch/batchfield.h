#pragma once

#include "ui/forms/form.h"

#include <QWidget>

class QPushButton;

namespace starwright {

class Label;
class WordBadge;

/// One setting of many objects: their common value, or word that they differ, until it is touched.
class BatchField : public QWidget
{
    Q_OBJECT

public:
    explicit BatchField(FormField field, QWidget *parent = nullptr);
    ~BatchField() override;

    /// Shows the setting of those of the objects that have it, and changes them if it was touched.
    void applyTo(Objects &objects, const FormContext &context);

signals:
    void changed();

private:
    void setTouched(bool isTouched);

    FormField m_field;
    FieldEditor *m_editor;
    WordBadge *m_badge;
    QPushButton *m_reset;
    QPushButton *m_unify;
    Label *m_reach;
    /// The object whose value the editor started from.
    Object m_presented = Load();
    bool m_isTouched = false;
};

} // namespace starwright
