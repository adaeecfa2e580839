#pragma once

#include "engine/database/database.h"

namespace starwright {

/// What deploying must know of the warehouse's views and indexes, and the statements that change views.
/// A view is given as `Dialect::table` spells it.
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

    virtual ~WarehouseCatalogue() = default;

    virtual QList<MarkedView> markedViews() = 0;
    /// Of anything that can stand after FROM.
    virtual QList<ViewColumn> columnsOf(const QString &relation) = 0;
    /// The views, triggers and such that people have built on a view.
    virtual QStringList builtOn(const Name &view) = 0;
    /// Whether an index has this column and no other.
    virtual bool hasIndexOn(const Name &table, const Name &column) = 0;

    virtual QStringList create(const Name &view, const QString &select) = 0;
    /// What gives a view that was dropped and created again its present owner, grants and options.
    virtual QStringList restore(const Name &view) = 0;
    /// Keeps all that is built on the view. Its columns must stay, and new ones come last.
    virtual QStringList replace(const Name &view, const QString &select) = 0;
    /// Lets the tables beneath a view be dropped, until it is replaced.
    virtual QStringList detach(const Name &view) = 0;
};

std::unique_ptr<WarehouseCatalogue> sqliteWarehouseCatalogue(Database &database);
std::unique_ptr<WarehouseCatalogue> postgresWarehouseCatalogue(Database &database);

} // namespace starwright
