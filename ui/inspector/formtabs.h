#pragma once

#include "ui/forms/form.h"

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace starwright {

class FormWidget;

/// All the forms of one kind of object, a scrolling tab each.
class FormTabs : public QWidget
{
    Q_OBJECT

public:
    explicit FormTabs(ObjectKind kind, QWidget *parent = nullptr);

    /// Adds a tab after the forms. It is always there unless `isShown` says otherwise.
    void addPage(const QString &title, QWidget *page, std::function<bool(const Object &)> isShown = {});
    void setValue(const Object &value, const FormContext &context);
    /// Shows each problem at its field, marks that field's tab, and returns those that have no field.
    Problems placeProblems(const Problems &problems);
    void focusField(const QString &key);
    void finishEditing();

signals:
    void edited(const starwright::Object &value, const QString &label);
    void linkClicked(const QString &key);

private:
    QTabBar *m_tabs;
    QStackedWidget *m_pages;
    QList<FormWidget *> m_forms;
    /// One for each tab.
    QList<std::function<bool(const Object &)>> m_isShown;
};

} // namespace starwright
