#pragma once

#include "ui/forms/form.h"

#include <QWidget>

class QTreeWidget;

namespace starwright {

/// The MIME type of an object's name that is dragged out of the list.
inline constexpr char draggedObjectType[] = "application/x-starwright-input";

/// The objects that SQL may read, with their columns, under a filter.
class ObjectList : public QWidget
{
    Q_OBJECT

public:
    ObjectList(const FormContext &context, const Name &leftOut);

    /// Opens these objects to show their columns.
    void expand(const Names &objects);

signals:
    /// By a double click or Enter.
    void objectChosen(const starwright::Name &object);
    void columnChosen(const starwright::Name &column);

private:
    void filter(const QString &text);

    QTreeWidget *m_tree;
};

} // namespace starwright
