#pragma once

#include "engine/explore/totals.h"
#include "ui/document/backgroundjob.h"

#include <QDialog>

class QComboBox;
class QStackedWidget;
class QTreeWidget;

namespace starwright {

class Document;
class EmptyState;
class Label;
class Notice;
class SqlEditor;
class TotalsChart;

/// A measure of a Fact by an attribute or date level, as a chart with its table, total and SQL. It follows
/// runs and edits, and deletes itself when it closes.
class ExploreDialog : public QDialog
{
    Q_OBJECT

public:
    ExploreDialog(Document &document, Name fact, QWidget *parent);

    bool isBusy() const { return m_totalling.isRunning(); }
    /// What is showing; it has no groups while nothing is.
    const FactTotals &totals() const { return m_totals; }

private:
    /// All that the totals depend on. Other edits cost no pass over the Fact.
    struct Basis
    {
        Connection warehouse;
        QList<Table> tables;
        QHash<Name, qint64> rowCounts;
        std::pair<qint64, int> latestRun;

        bool operator==(const Basis &) const = default;
    };

    Basis basis() const;
    QWidget *makeBody();
    QWidget *makeChoices();
    void offerChoices();
    void calculate(BackgroundJob::Start when = BackgroundJob::Start::Now);
    void present(const FactTotals &totals);
    void fillTable();
    void copyTable() const;

    Document &m_document;
    Name m_fact;
    Basis m_basis;
    QList<FactMeasure> m_measures;
    QList<FactAxis> m_axes;
    FactTotals m_totals;
    BackgroundJob m_totalling;
    QComboBox *m_measure;
    QComboBox *m_axis;
    Label *m_total;
    Label *m_totalCaption;
    Notice *m_notice;
    QStackedWidget *m_pages;
    EmptyState *m_empty;
    TotalsChart *m_chart;
    QTreeWidget *m_table;
    SqlEditor *m_sql;
    QPushButton *m_copy;
};

/// Shows Explore for a Fact, on its most telling measure and attribute.
ExploreDialog *openExplore(Document &document, const Name &fact, QWidget *parent);

} // namespace starwright
