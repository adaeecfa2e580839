#pragma once

#include "ui/document/backgroundjob.h"

#include <QWidget>

class QFormLayout;
class QPushButton;

namespace starwright {

class Document;
class Label;
class Notice;
class RunController;
struct TableStatistics;

/// For the inspector's Statistics tab: what the selected Table holds, its Transformation Runs, and Truncate.
/// It follows the selection, scrolls by itself, and reads nothing while it is hidden.
class StatisticsTab : public QWidget
{
public:
    StatisticsTab(Document &document, RunController &controller, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *event) override;

private:
    Label *addFigure(const QString &title);
    void setFigure(Label *figure, const QString &text);
    void refresh();
    void showStatistics(const std::optional<TableStatistics> &statistics);
    void showTemp();

    Document &m_document;
    RunController &m_controller;
    Name m_table;
    BackgroundJob m_reading;
    QFormLayout *m_figures;
    Label *m_rows;
    Label *m_flagged;
    Label *m_versions;
    Label *m_size;
    Label *m_temp;
    Label *m_quarantined;
    QPushButton *m_showQuarantined;
    Notice *m_notice;
};

} // namespace starwright
