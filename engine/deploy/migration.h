#pragma once

#include "engine/database/catalogue.h"
#include "engine/deploy/definitions.h"

// How the deployed rows become the model's. A deploy and a test both take it from here. All SQL names a
// deployed row's columns, in quotes and without their table.
namespace starwright {

/// A deployed column that stays.
struct ColumnMove
{
    enum class Kind {
        Same,
        Retyped,
        Tokenised,
        /// It held tokens, and is emptied.
        Unmarked,
        /// It keeps tokens that were made of another type's spelling.
        RetypedTokens,
        /// A key or hash that follows other values.
        Rekeyed,
    };

    /// With the type that is stored.
    ResultColumn from;
    Column to;
    Kind kind = Kind::Same;
    /// Empty if it keeps its values.
    QString value;
    /// The same before any token is made.
    QString clearValue;
    /// Whether a row's value is lost, or does not come through as it was.
    QString isAtStake;
    /// Whether a row's value cannot be converted as it is.
    QString isMisfit;
    bool wasRetypedByHand = false;
};

/// A Table or its history.
struct TableMove
{
    /// Empty if it is created.
    Name from;
    /// Without a name if it is dropped.
    StoredTable to;
    QList<ColumnMove> kept;
    Columns added;
    ResultColumns dropped;
    /// Columns that someone has added, which are among the dropped.
    Names addedByHand;
    /// Columns that someone has dropped.
    Names droppedByHand;

    const ColumnMove *source(const Name &deployedColumn) const;
    const ColumnMove *target(const Name &modelColumn) const;
    bool rewrites() const;
};

/// What becomes of the Source IDs of one source system.
struct SourceIdMove
{
    enum class Kind {
        Same,
        /// Its parts get another type, or become tokens.
        Respelled,
        /// It has other parts, which the Table has in its columns.
        Recomputed,
        /// It has other parts, which the Table does not have.
        Unmatched,
    };

    QString system;
    KeptInputs from;
    KeptInputs to;
    Kind kind = Kind::Same;

    bool tokenises() const;
    bool unmarks() const;
};

struct Migration
{
    enum class Way {
        Create,
        Keep,
        /// Its rows cannot be carried over.
        Remake,
        Drop,
    };

    Way way = Way::Create;
    std::optional<Definition> was;
    /// Empty if it is dropped.
    Definition now;
    /// Whether it was deployed, and someone has dropped it.
    bool isMissing = false;
    TableMove table;
    TableMove history;
    QList<SourceIdMove> sourceIds;
    /// The scratch table with each row's key as `sw_old` and `sw_new`, if keys change. For a Dimension or
    /// Fact it also has `sw_system`, `sw_old_id`, `sw_id` and `sw_day`.
    QString keyMap;
    bool changesKeys = false;
    /// Whether its Loads read other Tables, so that a value may be a token already.
    bool readsTokens = false;

    const Name &name() const { return way == Way::Drop ? was->table.name : now.table.name; }
    /// The condition that leaves out the deployed table's unknown member.
    QString ownRows() const;
    /// Whether the model marks anything as personal that was deployed in clear.
    bool tokenises() const;
};

struct Migrations
{
    /// The model's Tables in their order, then those that it no longer has.
    QList<Migration> all;
    /// What makes the key maps, before anything is changed.
    QStringList preparations;

    const Migration *into(const Name &table) const;
    /// By the deployed name of a Table or its history.
    const Migration *outOf(const Name &table) const;
};

/// `wanted` is from `modelDefinitions`. It only reads.
Migrations migrationsOf(const Project &project, const QList<Definition> &wanted,
                        const QList<Definition> &deployed, Database &database, WarehouseCatalogue &catalogue);

/// The SELECT of a kept table's rows with the model's columns.
QString movedRows(const Dialect &dialect, const TableMove &move);
/// The SELECT of the history that a Dimension's rows start with, the unknown member's too.
QString firstVersions(const Dialect &dialect, const Table &dimension, const QString &rows);

} // namespace starwright
