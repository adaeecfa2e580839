#pragma once

#include "model/project.h"
#include "model/sql/derivedcolumns.h"

namespace starwright {

/// One column's value goes into another's.
struct ColumnFlow
{
    ObjectColumn from;
    ObjectColumn to;
    /// The Load that takes it there; empty in a Transformation.
    Name load;
    /// Whether `from` is the key among which a reference is looked up.
    bool isLookup = false;

    bool operator==(const ColumnFlow &) const = default;
};

/// All that one column is made of, and all that is made of it.
struct ColumnTrace
{
    /// In the order of flow: those upstream, the column itself, and those downstream.
    QList<ObjectColumn> columns;
    QList<ColumnFlow> flows;
};

/// How values flow from column to column in a project. Columns that only join or filter are no part of it.
class Lineage
{
public:
    explicit Lineage(const Project &project);

    QList<ColumnFlow> flowsInto(const ObjectColumn &column) const { return m_into.value(column); }
    QList<ColumnFlow> flowsOutOf(const ObjectColumn &column) const { return m_outOf.value(column); }
    /// How a column is worked out; empty if its value is only handed on.
    QString expressionOf(const ObjectColumn &column) const { return m_expressions.value(column); }
    ColumnTrace traceOf(const ObjectColumn &column) const;

private:
    DerivedColumns columnsOf(const Project &project, const Name &object);
    Names addTransformation(const Project &project, const Transformation &transformation);
    void addLoad(const Project &project, const Load &load, const Table &table);
    void addDerived(const Name &object, const DerivedColumn &column, const Name &load);
    void addFlow(const ColumnFlow &flow);

    /// Of the Transformations that have been traced, or are being so.
    QHash<Name, Names> m_results;
    QHash<ObjectColumn, QList<ColumnFlow>> m_into;
    QHash<ObjectColumn, QList<ColumnFlow>> m_outOf;
    QHash<ObjectColumn, QString> m_expressions;
};

} // namespace starwright
