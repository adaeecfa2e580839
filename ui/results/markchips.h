#pragma once

#include "ui/results/testresult.h"

#include <QWidget>

namespace starwright {

class MarkChip;

/// All, Insert, Update, Delete and Unchanged: chips that count rows and toggle as filters.
class MarkChips : public QWidget
{
    Q_OBJECT

public:
    explicit MarkChips(QWidget *parent = nullptr);

    void setCounts(const MarkCounts &counts);
    /// Never none.
    Marks marks() const { return m_marks; }
    void setMarks(Marks marks);

signals:
    /// A chip was pressed.
    void toggled();

private:
    Marks m_marks = allMarks;
    MarkChip *m_all;
    QMap<Mark, MarkChip *> m_chips;
};

} // namespace starwright
