#pragma once

#include <QWidget>

class QToolButton;

namespace starwright {

class EditGrid;
class TransformationDraft;
struct GridCell;

/// The columns of a Regular Transformation's result.
class OutputsEditor : public QWidget
{
    Q_OBJECT

public:
    enum Cell { NameCell, ValueCell, AggregateCell, ConditionCell, IfEmptyCell };

    explicit OutputsEditor(TransformationDraft &draft);

private:
    void present();
    void take(int row, int cell, const GridCell &edited);
    void add();
    void moveBy(int rows);

    TransformationDraft &m_draft;
    EditGrid *m_grid;
    QToolButton *m_remove;
    QToolButton *m_up;
    QToolButton *m_down;
};

/// A grid with a column of buttons at its side.
QLayout *gridWithButtons(QWidget *grid, const QList<QToolButton *> &buttons);

} // namespace starwright
