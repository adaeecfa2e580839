#pragma once

#include "engine/rows/rowset.h"
#include "ui/theme/widgets.h"

namespace starwright {

/// The line beneath a grid: how many rows it has, its filters and search, Copy and Export.
class RowsFooter : public Panel
{
    Q_OBJECT

public:
    explicit RowsFooter(QWidget *parent = nullptr);

    void showRows(const RowSet &rows, const RowChoice &choice);
    void showUpdating();
    void hideSearch();

signals:
    void readAllRequested();
    void searched(const QString &text);
    /// Without a column, any may be offered. The position is on the screen.
    void filterRequested(std::optional<qsizetype> column, QPoint position);
    void copyRequested();
    void exportRequested();

private:
    Label *m_count;
    QPushButton *m_readAll;
    QPushButton *m_filter;
    QLineEdit *m_search;
    QToolButton *m_copy;
    QPushButton *m_export;
    std::optional<qsizetype> m_firstFiltered;
};

} // namespace starwright
