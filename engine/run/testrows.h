#pragma once

#include "engine/load/chain.h"
#include "engine/rows/queryrows.h"
#include "engine/run/rehearsal.h"

namespace starwright {

/// What a test has left of one load in scratch space, as rows for grids. Personal data is in clear. The
/// caller holds the workspace's mutex. `Rehearsal` says what each function gives.
class TestRows
{
public:
    TestRows(std::shared_ptr<Workspace> space, const Load &load, const LoadRows &rows, QString search)
        : m_space(std::move(space)), m_load(load), m_table(*m_space->project.table(load.into)), m_rows(rows),
          m_search(std::move(search))
    {}

    SharedRows sourceTable() const { return inputRows(m_space, m_rows.read, m_search); }
    SharedRows targetOutput(Marks marks, const QString &condition = "TRUE") const;
    SharedRows quarantined() const;
    SharedRows stepOutput(ChainStep step, Job &job) const;
    SharedRows setAside(const QList<ChainStep> &steps) const;
    SharedRows failingRows(qsizetype check) const;
    FactDays days() const;

private:
    QList<Field> shownFields() const;
    /// The columns that staged rows are shown with, and their values in the row `d`.
    Columns stagedColumns() const;
    RowQuery stagedRows(const QString &table, const QString &condition, const QString &order) const;
    /// What a step works with beside the Table's columns: the values that it judges by, or the tokens.
    QList<StagedValue> valuesOfStep(ChainStep step) const;
    /// Rows of `stagedRows`, with the values of these steps after their own.
    SharedRows withValuesOf(const QList<ChainStep> &steps, Columns columns, QList<RowQuery> queries) const;
    RowQuery rowsMarked(Mark mark) const;
    bool showsFlag() const;

    std::shared_ptr<Workspace> m_space;
    const Load &m_load;
    const Table &m_table;
    const LoadRows &m_rows;
    QString m_search;
};

} // namespace starwright
