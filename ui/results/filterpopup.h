#pragma once

#include "engine/rows/rowchoice.h"
#include "model/column.h"

#include <QDialog>

class QLineEdit;

namespace starwright {

class ChoiceBox;

/// "city contains “ly”".
QString filterText(const Name &column, const ColumnFilter &filter);

/// Asks for one column's filter. It deletes itself when it closes.
class FilterPopup : public QDialog
{
    Q_OBJECT

public:
    FilterPopup(Columns columns, QMap<qsizetype, ColumnFilter> filters, qsizetype column, QWidget *parent);

    /// As near to this place of the screen as it fits.
    void showAt(QPoint position);

signals:
    /// Without a filter, the column's is removed.
    void chosen(qsizetype column, const std::optional<starwright::ColumnFilter> &filter);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void showColumn();
    void showTest();
    ColumnFilter filter() const;

    Columns m_columns;
    QMap<qsizetype, ColumnFilter> m_filters;
    ChoiceBox *m_column;
    ChoiceBox *m_test;
    QLineEdit *m_value;
    QLineEdit *m_last;
    QPushButton *m_remove;
};

} // namespace starwright
