#pragma once

#include "engine/database/database.h"

namespace starwright {

/// What deploying must know of the warehouse's views and indexes, and the statements that change tables and
/// views with all that hangs on them. `ownViews` are spelled as by `Dialect::table`, and are left out.
class WarehouseCatalogue
{
public:
    /// The product knows its own views by a mark in their definition, which starts with this.
    static constexpr auto markPrefix = "sw_view_";

    struct MarkedView
    {
        Name name;
        QString mark;
    };

    /// A view's column, with all of its type that the database holds a replacement to.
    struct ViewColumn
    {
        Name name;
        QString type;

        bool operator==(const ViewColumn &) const = default;
    };

    struct Index
    {
        Name name;
        Names columns;
        bool isUnique = false;
    };

    /// Columns of a table or view that get another type or other values. None stands for all of a view.
    struct Rewritten
    {
        Name relation;
        Names columns;
        /// The SELECT of an empty relation with the columns that it will have.
        QString shape;
    };

    /// How people's views and triggers get out of the way of that.
    struct Clearance
    {
        QStringList lift;
        QStringList putBack;
        /// Those that cannot, by name.
        QStringList obstacles;
    };

    struct NewValue
    {
        Name column;
        /// The type, as it stands in a table's definition.
        QString declaration;
        /// It names the row's columns in quotes, without their table.
        QString value;
    };

    /// A table that loses columns or has them rewritten. No name changes.
    struct Reshaping
    {
        Name table;
        /// The statement that would create it as it is to be.
        QString creation;
        Names kept;
        Names dropped;
        QList<NewValue> rewritten;
        /// The product's own indexes on dropped columns.
        Names droppedIndexes;
    };

    virtual ~WarehouseCatalogue() = default;

    virtual QList<MarkedView> markedViews() = 0;
    /// Of anything that can stand after FROM.
    virtual QList<ViewColumn> columnsOf(const QString &relation) = 0;
    /// The views, triggers and such that people have built on a view.
    virtual QStringList builtOn(const Name &view) = 0;
    virtual QList<Index> indexesOf(const Name &table) = 0;
    /// A start for the names of new indexes that none has yet.
    virtual QString unusedIndexPrefix(const Name &table) = 0;
    /// What cannot do without these columns, or with none given without the table, as far as the database
    /// keeps track of it.
    virtual QStringList usersOf(const Name &relation, const Names &columns, const Names &ownViews) = 0;
    virtual Clearance clear(const QList<Rewritten> &rewritten, const Names &ownViews) = 0;
    /// What a script would break that the database keeps no track of, in the database's words.
    virtual QStringList brokenBy(const QStringList &script) = 0;

    /// What must be done for `reshape` before any view is touched.
    virtual QStringList prepare(const Reshaping &reshaping) = 0;
    /// It fires no trigger.
    virtual QStringList reshape(const Reshaping &reshaping) = 0;
    /// Of a table or a stand-in. People's views follow.
    virtual QStringList rename(const Name &from, const Name &to) = 0;
    /// SQL for a part, counted from 0, of a text with `|` between its parts.
    virtual QString partOf(const QString &text, qsizetype place) = 0;
    /// Removes from the database's files what was deleted from these tables. It must be called outside a
    /// transaction, and returns false if readers keep it from finishing.
    virtual bool wipe(const Names &tables) = 0;

    virtual QStringList create(const Name &view, const QString &select) = 0;
    /// What gives a view that was dropped, and created again as `successor`, its present owner, grants and
    /// options.
    virtual QStringList restore(const Name &view, const Name &successor) = 0;
    /// Puts something that reads no table in a view's place. Unless the columns are the present ones, the
    /// view must have been cleared.
    virtual QStringList standIn(const Name &view, const QList<ViewColumn> &columns) = 0;
    /// Makes a view of its stand-in, which is now called `successor`. New columns must come last.
    virtual QStringList replace(const Name &view, const Name &successor, const QString &select) = 0;
};

std::unique_ptr<WarehouseCatalogue> warehouseCatalogue(const Project &project, Database &database);
std::unique_ptr<WarehouseCatalogue> sqliteWarehouseCatalogue(Database &database);
std::unique_ptr<WarehouseCatalogue> postgresWarehouseCatalogue(Database &database);

} // namespace starwright
