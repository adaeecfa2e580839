#pragma once

#include "model/name.h"

#include <QWidget>

class QToolButton;

namespace starwright {

class EditGrid;
class TransformationDraft;
struct GridCell;

/// A Union's columns, a row each, with what each input gives to them.
class UnionEditor : public QWidget
{
    Q_OBJECT

public:
    explicit UnionEditor(TransformationDraft &draft);

private:
    void present();
    void makeGrid();
    void take(int row, int cell, const GridCell &edited);

    TransformationDraft &m_draft;
    /// The inputs that the grid has headings for.
    Names m_inputs;
    EditGrid *m_grid = nullptr;
    QWidget *m_content = nullptr;
    QToolButton *m_remove = nullptr;
};

} // namespace starwright
