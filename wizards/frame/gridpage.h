#pragma once

#include "ui/forms/editgrid.h"
#include "wizards/frame/wizardpage.h"

class QBoxLayout;

namespace starwright {

/// A page that is a grid of proposals, with fields above it and whatever else below.
class GridPage : public WizardPage
{
public:
    QString title() const override { return m_title; }
    QString purpose() const override { return m_purpose; }
    void enter() override { refresh(); }
    void finishEditing() override { m_grid->finishEditing(); }

protected:
    GridPage(QString title, QString purpose, const QStringList &headings);

    virtual QList<GridRow> rows() const = 0;
    /// The page is refreshed afterwards.
    virtual void edit(int row, int column, const GridCell &cell) = 0;
    virtual void refresh();

    void addField(const QString &label, QWidget *control);
    void addBelow(QWidget *widget, int stretch = 0);
    /// Tick All and Tick None, for a grid whose first column is a tick.
    void addTickButtons();
    /// In place of an equal share of the page.
    void setColumnWidth(int column, int width);
    static GridCell tickCell(bool isTicked, const QString &name);

private:
    QString m_title;
    QString m_purpose;
    EditGrid *m_grid;
    QBoxLayout *m_layout;
    QBoxLayout *m_fields;
};

} // namespace starwright
