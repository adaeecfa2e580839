#pragma once

#include "model/lineage.h"

namespace starwright {

/// How the columns of a project's Sources hang together, as far as its model tells.
class SourceLinks
{
public:
    explicit SourceLinks(const Project &project);

    /// The Sources' columns that a column's value is made of. Those of a reference are its own Load's.
    QList<ObjectColumn> originsOf(const ObjectColumn &column) const;
    /// Those of what a Load reads under this name.
    QList<ObjectColumn> originsOfInput(const Load &load, const Name &column) const;
    /// The Sources' columns that a join, a reference or a foreign key compares with this one.
    QList<ObjectColumn> partnersOf(const ObjectColumn &column) const { return m_partners.value(column); }
    /// The Sources' columns that feed a `pii` column, and those that are compared with them.
    QSet<ObjectColumn> personalColumns() const;

private:
    void link(const QList<ObjectColumn> &some, const QList<ObjectColumn> &others);
    void linkJoins(const QString &sql);
    void linkKeys(const Load &load, const Table &table);

    Project m_project;
    Lineage m_lineage;
    QHash<ObjectColumn, QList<ObjectColumn>> m_partners;
};

} // namespace starwright
