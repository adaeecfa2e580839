#pragma once

#include "engine/database/database.h"
#include "engine/deploy/storedtable.h"

namespace starwright {

/// The record of which deployed columns hold tokens, since their type does not tell.
const StoredTable &piiColumnRecords();

/// Compares the `pii` marks of the model with that record.
class PiiColumns
{
public:
    PiiColumns(const Project &project, Database &database);

    /// The columns whose mark differs from the record. One that is not deployed counts as unmarked.
    Columns switched(const Table &table) const;
    /// Whether a deployed Table holds values of the column, there or in its Source IDs. `ownRows` is the
    /// condition that leaves out an unknown member.
    bool isFilled(const Table &table, const Column &column, const QString &ownRows) const;
    /// Whether rows of the Table wait in the quarantine.
    bool hasQuarantinedRows(const Table &table) const;
    /// What makes the record match the Table.
    QStringList recording(const Table &table) const;

private:
    const Project &m_project;
    Database &m_database;
    const Dialect &m_dialect;
    QHash<Name, Names> m_recorded;
};

} // namespace starwright
