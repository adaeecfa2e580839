#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/forms/editgrid.h"
#include "wizards/load/loadplan.h"

class QPushButton;

namespace starwright {

class Document;
class Notice;
class Remark;

/// Profiles an input in the background, and edits the columns of a plan for it, each beside real values.
class PlanEditor : public QWidget
{
    Q_OBJECT

public:
    enum Place { Tick, ColumnName, From, ColumnType, ColumnMeasure, Examples };

    explicit PlanEditor(Document &document);

    /// It does nothing if that input has been profiled, or is being so.
    void study(const Name &input);
    const Name &input() const { return m_input; }
    /// Nothing until `studied`, and if the input could not be read.
    const std::optional<Profile> &profile() const { return m_profile; }
    const std::optional<Problem> &failure() const { return m_failure; }
    /// What a page says while it waits for the profile.
    QString pending() const;

    void setPlan(const LoadPlan &plan, const Problems &problems);
    void finishEditing() { m_grid->finishEditing(); }

signals:
    /// `profile` or `failure` has changed.
    void studied();
    void edited(const QList<starwright::PlannedColumn> &columns);

private:
    void offerReferences();
    void read();
    void readExamples();
    GridRow rowOf(const PlannedColumn &planned) const;
    void showGrid();
    void editCell(int row, int column, const GridCell &cell);
    void addReference(const Name &dimension);

    Document &m_document;
    Name m_input;
    std::optional<Profile> m_profile;
    std::optional<Problem> m_failure;
    QHash<Name, QString> m_examples;
    LoadPlan m_plan;
    Problems m_problems;
    BackgroundJob m_profiling{this};
    BackgroundJob m_sampling{this};

    Notice *m_notice;
    EditGrid *m_grid;
    Remark *m_refusal;
    QPushButton *m_addReference;
};

} // namespace starwright
