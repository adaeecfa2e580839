#pragma once

#include "engine/database/catalogue.h"
#include "engine/deploy/deploy.h"
#include "engine/sql/resolver.h"

namespace starwright {

/// Whether a Transformation is deployed as a view: it can run, and reads no Source.
bool isDeployedAsView(const Project &project, const Transformation &transformation);

/// Plans the `_Result` views and those of Transformations.
///
/// Each reads only tables, so none hangs on another. A view's mark says whose it is and what it was made
/// from. One that someone has redefined or copied has no mark that fits its name, and is theirs.
class ViewPlanner
{
public:
    ViewPlanner(const Project &project, Database &database, WarehouseCatalogue &catalogue);

    /// Drops this project's views that it no longer has, unless something is built on them. Returns their
    /// names as `Dialect::table` spells them.
    Names dropObsolete(Plan &plan);
    /// To follow the tables' changes. `remade` are the Tables that those drop and create anew.
    void addTo(Plan &plan, const Names &remade);

private:
    using ViewColumns = QList<WarehouseCatalogue::ViewColumn>;

    struct Statements
    {
        /// To run before the tables beneath the view are dropped.
        QStringList before;
        QStringList after;
    };

    QString markOf(const Name &view, const QString &rows) const;
    QString rowsOf(const Name &view);
    void add(Plan &plan, const Name &view, const Names &remade);
    Statements replacement(const Name &view, const QString &rows, bool losesTable);

    const Project &m_project;
    Database &m_database;
    const Dialect &m_dialect;
    WarehouseCatalogue &m_catalogue;
    Names m_wanted;
    /// The product's own, by their names as `Dialect::table` spells them.
    QMap<Name, WarehouseCatalogue::MarkedView> m_deployed;
    /// A view is tried on empty stand-ins, because its tables may be yet to come.
    WarehouseTables m_standIns;
    Resolver m_trial;
};

} // namespace starwright
