#pragma once

#include "engine/deploy/migration.h"
#include "engine/deploy/planning.h"

namespace starwright {

/// A deploy's statements run in this order. Up to `PutBack` all has its deployed name, so that people's views
/// and triggers are put back as they were written, and the database itself carries the new names into them.
enum class Phase {
    Prepare,
    Lift,
    Clear,
    Reshape,
    PutBack,
    ColumnsAside,
    RenameColumns,
    TablesAside,
    RenameTables,
    Build,
    Views,
    Records,
};

/// A plan in the making. A change is known by the number that `add` returns.
class PlanDraft
{
public:
    PlanDraft(const Project &model, Database &warehouse, WarehouseCatalogue &warehouseCatalogue,
              const Migrations &moves)
        : project(model), database(warehouse), dialect(warehouse.dialect()), catalogue(warehouseCatalogue),
          migrations(moves)
    {}

    qsizetype add(const Plan::Change &change);
    /// The same, unless one with its summary is there.
    qsizetype addOnce(const Plan::Change &change);
    /// Or -1.
    qsizetype lastChangeOf(const Names &tables) const;
    void run(Phase phase, const QStringList &statements, const QList<qsizetype> &changes = {});
    /// These two do nothing where the database would spell both names alike.
    void renameColumn(const Name &deployedTable, const Name &from, const Name &to, qsizetype change);
    void renameTable(const Name &from, const Name &to, qsizetype change);
    /// Has people's views and triggers taken off these columns for the time of the change.
    void rewrite(const WarehouseCatalogue::Rewritten &columns) { m_rewritten.append(columns); }
    void refuse(const Migration &migration, const QString &field, const QString &message);
    Deployment finish(PlanScope scope);

    const Project &project;
    Database &database;
    const Dialect &dialect;
    WarehouseCatalogue &catalogue;
    const Migrations &migrations;
    Deployment deployment;
    /// The views that the plan itself looks after, as `Dialect::table` spells them.
    Names ownViews;
    /// The Tables, by the name that they end with, to which more is done than adding.
    Names disturbed;
    /// The Tables whose stored values become tokens.
    Names tokenised;
    bool mayBreakViews = false;

private:
    struct Step
    {
        Phase phase;
        QStringList statements;
        QList<qsizetype> changes;
    };

    struct Renaming
    {
        /// Of a column.
        Name table;
        Name from;
        Name to;
        qsizetype change;
    };

    void addRenamings();
    void refuseObstacles(const QStringList &obstacles);

    QList<Step> m_steps;
    QList<Renaming> m_renamings;
    QList<WarehouseCatalogue::Rewritten> m_rewritten;
};

} // namespace starwright
