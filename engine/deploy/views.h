#pragma once

#include "engine/deploy/plandraft.h"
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
    explicit ViewPlanner(PlanDraft &draft);

    /// Drops this project's views that it no longer has, unless something is built on them.
    void dropObsolete();
    /// To follow the tables' changes.
    void addWanted();

private:
    using ViewColumns = QList<WarehouseCatalogue::ViewColumn>;

    struct View
    {
        Name name;
        /// The name under which it is deployed, if it is.
        Name former;
        QString mark;
    };

    void claim(View &view, const Name &deployed);
    QString markOf(const Name &view, const QString &rows) const;
    QString rowsOf(const Name &view);
    bool readsDisturbedTable(const Name &view) const;
    /// The new name of a deployed view's column; empty if it is dropped.
    Name successorOf(const View &view, const Name &column) const;
    /// Replaces a view that people have built on. Its columns keep their order, and new ones come last.
    void replaceBeneath(const View &view, const QString &from, qsizetype change);
    void add(const View &view);

    PlanDraft &m_draft;
    const Project &m_project;
    Database &m_database;
    const Dialect &m_dialect;
    WarehouseCatalogue &m_catalogue;
    QList<View> m_wanted;
    /// The product's own that the model does not have, by their names as `Dialect::table` spells them.
    QMap<Name, WarehouseCatalogue::MarkedView> m_unclaimed;
    /// A view is tried on empty stand-ins, because its tables may be yet to come.
    WarehouseTables m_standIns;
    Resolver m_trial;
};

} // namespace starwright
