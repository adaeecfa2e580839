#pragma once

#include <QWidget>

class QToolButton;

namespace starwright {

class EditGrid;
class Remark;
class TransformationDraft;
struct GridCell;

/// A Regular Transformation's joins, a row for each pair of columns, above what the current one does to rows.
class JoinsEditor : public QWidget
{
    Q_OBJECT

public:
    enum Cell { InputCell, KindCell, ColumnCell, OtherCell };

    explicit JoinsEditor(TransformationDraft &draft);

    void reveal(qsizetype input);

private:
    /// An input, and one of its conditions or the place for another.
    struct Place
    {
        qsizetype input = -1;
        qsizetype condition = 0;
    };

    void present();
    void take(int row, int cell, const GridCell &edited);

    TransformationDraft &m_draft;
    QList<Place> m_places;
    /// The input that has a row for a further pair of columns.
    qsizetype m_extended = -1;
    EditGrid *m_grid;
    QToolButton *m_add;
    QToolButton *m_remove;
    Remark *m_verdict;
};

} // namespace starwright
