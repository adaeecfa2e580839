#pragma once

#include "engine/deploy/migration.h"

// The product's records name Tables, columns and keys, and hold values. They follow a deploy.
namespace starwright {

struct RecordWrite
{
    Name records;
    /// The pieces of a statement, between which the table of the records is to stand.
    QStringList pieces;
    /// Whether it reads a Table by its deployed name.
    bool comesFirst = false;
    /// The deployed Table whose records it changes, unless it only renames.
    Name table;
};

/// Those to `recordsOfRows()` and the last keys, in order. The key maps must be there when they run.
QList<RecordWrite> recordWrites(const Project &project, const Migrations &migrations, Database &database,
                                WarehouseCatalogue &catalogue);

using Renames = QList<std::pair<QString, QString>>;

/// The same renames as steps that can be taken one by one, even where names are swapped.
Renames inSteps(Renames renames);
QString compactJson(const QStringList &texts);
/// Whether a record is about the Table as it is deployed.
QString isOfDeployed(const Migration &migration);

} // namespace starwright
