#pragma once

#include "engine/database/catalogue.h"

// What hangs on a table or view. Where one is given as text, that is SQL.
namespace starwright {

QStringList builtOnPostgresView(Database &database, const QString &view);
/// The statements that give `successor` the view's options.
QStringList postgresViewOptions(Database &database, const QString &view, const QString &successor);
/// The same with its owner, grants and comment.
QStringList postgresViewBelongings(Database &database, const QString &view, const QString &successor);

QStringList usersOfPostgresRelation(Database &database, const Name &relation, const Names &columns,
                                    const Names &ownViews);
WarehouseCatalogue::Clearance postgresClearance(Database &database,
                                                const QList<WarehouseCatalogue::Rewritten> &rewritten,
                                                const Names &ownViews);

} // namespace starwright
