#pragma once

#include "engine/database/database.h"
#include "engine/deploy/storedtable.h"

namespace starwright {

/// A table's rows as a deploy would leave them, with the model's columns.
struct ForeseenRows
{
    /// What to select from. It is empty for a table that would be created.
    QString relation;
    /// Whether its values are worked out, so that it has no index and is best copied.
    bool isComputed = false;
    /// What would then be done to it: statements in pieces, between which the table is to stand.
    QList<QStringList> writes;
};

/// Lets tests and previews see a model that is not deployed yet. It writes only to scratch space.
class Foresight
{
public:
    virtual ~Foresight() = default;
    virtual ForeseenRows rowsOf(const StoredTable &stored) = 0;
};

std::unique_ptr<Foresight> makeForesight(const Project &project, Database &database);

} // namespace starwright
