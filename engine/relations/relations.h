#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

struct Workspace;

/// The columns that tell a Source's rows apart, with what its rows say to that.
struct SourceKey
{
    /// The Source.
    Name name;
    /// Empty if none were found.
    Names columns;
    /// Whether it is the Source's `key`.
    bool isDeclared = false;
    qint64 rows = 0;
    /// The different keys that hold no NULL.
    qint64 distinct = 0;

    bool holds() const { return !columns.isEmpty() && distinct == rows; }
};

enum class RelationBasis {
    Declared,
    /// The columns are called like the key, and most of their values are keys.
    NamesAndValues,
    /// Nearly all values are keys, which are texts and so hardly match by chance, or the name hints at them.
    Values,
};

/// Columns of one Source that hold the key of another, or of itself.
struct SourceRelation
{
    Name from;
    /// In the order of that key.
    Names columns;
    Name to;
    RelationBasis basis = RelationBasis::Declared;
    /// The rows in which no column is NULL, and those of them whose key exists.
    qint64 filled = 0;
    qint64 matched = 0;
};

struct SourceRelations
{
    /// One for each Source, in the order given.
    QList<SourceKey> keys;
    /// In the order of the Sources and their columns. A column is in at most one that is not declared.
    QList<SourceRelation> relations;
};

/// Reads all rows of these Sources. It takes their declared keys and foreign keys, looks for the rest, and
/// counts the evidence for both. To try another key, give the Source that `key`.
Result<SourceRelations> findRelations(const Project &project, const Names &sources, Job &job);
/// The same in a workspace, which then holds the rows for further questions. It throws a `Failure`.
/// The `stated` relations count as declared, and come before all others of their columns.
SourceRelations findRelationsIn(Workspace &space, const Names &sources, const QList<SourceRelation> &stated,
                                Job &job);

} // namespace starwright
