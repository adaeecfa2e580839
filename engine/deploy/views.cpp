#include "engine/deploy/views.h"

#include "model/graph.h"
#include "model/tr.h"

#include <QCryptographicHash>

namespace starwright {
namespace {

QString shortDigest(const QString &text)
{
    return QString::fromLatin1(
        QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(16));
}

/// How the mark of each of the product's views starts, before the project and the definition.
QString markStart(const QString &view)
{
    return WarehouseCatalogue::markPrefix + shortDigest(view.toCaseFolded()) + u'_';
}

qsizetype lastChangeOf(const Plan &plan, const Names &tables)
{
    qsizetype index = plan.changes.size() - 1;
    while (index >= 0 && !tables.contains(plan.changes[index].table))
        --index;
    return index;
}

} // namespace

bool isDeployedAsView(const Project &project, const Transformation &transformation)
{
    return std::ranges::all_of(readsOf(project, transformation.name), [&](const Name &read) {
        const Transformation *step = project.transformation(read);
        return step ? step->type != TransformationType::Calendar : !project.source(read);
    });
}

ViewPlanner::ViewPlanner(const Project &project, Database &database, WarehouseCatalogue &catalogue)
    : m_project(project), m_database(database), m_dialect(database.dialect()), m_catalogue(catalogue),
      m_standIns(project, database, Access::Read), m_trial(project, database, m_standIns)
{
    m_standIns.emptyAll();
    for (const Table &table : project.tables)
        m_wanted += table.resultNames();
    for (const Transformation &transformation : project.transformations) {
        if (isDeployedAsView(project, transformation))
            m_wanted.append(transformation.name);
    }
    for (const WarehouseCatalogue::MarkedView &view : catalogue.markedViews()) {
        if (const QString name = m_dialect.table(view.name); view.mark.startsWith(markStart(name)))
            m_deployed.insert(name, view);
    }
}

QString ViewPlanner::markOf(const Name &view, const QString &rows) const
{
    return markStart(m_dialect.table(view)) + shortDigest(m_project.settings.name) + u'_' + shortDigest(rows);
}

Names ViewPlanner::dropObsolete(Plan &plan)
{
    QMap<Name, WarehouseCatalogue::MarkedView> obsolete = m_deployed;
    for (const Name &view : std::as_const(m_wanted))
        obsolete.remove(m_dialect.table(view));
    Names dropped;
    for (const auto &[name, view] : obsolete.asKeyValueRange()) {
        const bool isOfProject = view.mark.section(u'_', 0, -2) == markOf(view.name, {}).section(u'_', 0, -2);
        if (!isOfProject || !m_catalogue.builtOn(view.name).isEmpty())
            continue;
        plan.changes.append(
            {view.name, Tr::tr("Drop view %1").arg(view.name.text()), {"DROP VIEW " + name.text()}});
        dropped.append(name);
    }
    return dropped;
}

QString ViewPlanner::rowsOf(const Name &view)
{
    WarehouseTables tables(m_project, m_database, Access::Write);
    return Resolver(m_project, m_database, tables).relation(view);
}

ViewPlanner::Statements ViewPlanner::replacement(const Name &view, const QString &rows, bool losesTable)
{
    const QString name = m_dialect.table(view);
    const QString from = sql("FROM %1 AS %2", rows, markOf(view, rows));
    const QStringList built = m_catalogue.builtOn(view);
    if (built.isEmpty())
        return {{"DROP VIEW " + name},
                m_catalogue.create(view, "SELECT * " + from) + m_catalogue.restore(view)};

    // On SQLite a view whose table was dropped by hand cannot be described, and has nothing left to keep.
    const Result<ViewColumns> present = attempt([&] { return m_catalogue.columnsOf(name); });
    const ViewColumns kept = present ? *present : ViewColumns();
    ViewColumns added = m_catalogue.columnsOf(m_trial.relation(view));
    for (const WarehouseCatalogue::ViewColumn &column : kept) {
        if (!added.removeOne(column)) {
            throw Failure(
                {*m_project.node(view), m_project.transformation(view) ? "sql" : "columns",
                 Tr::tr("The view %1 would lose its column %2 or change its type, and this is built on it: "
                        "%3. Nothing was changed. Take the change back, or drop what is built on the view.")
                     .arg(view.text(), column.name.text(), built.join(", "))});
        }
    }
    const QStringList columns = m_dialect.quotedAll(namesOf(kept + added));
    return {losesTable ? m_catalogue.detach(view) : QStringList(),
            m_catalogue.replace(view, sql("SELECT %1 %2", commas(columns), from))};
}

void ViewPlanner::add(Plan &plan, const Name &view, const Names &remade)
{
    const bool exists = m_database.exists(view);
    const QString deployedMark = exists ? m_deployed.value(m_dialect.table(view)).mark : QString();
    if (exists && deployedMark.isEmpty()) {
        throw Failure({*m_project.node(view), "name",
                       Tr::tr("The warehouse already has a table or view for %1, which is not a view that "
                              "Starwright made, and which it will not replace. Rename one of them.")
                           .arg(view.text())});
    }
    const Names reads = readsOf(m_project, view);
    const auto firstDrop = std::ranges::find_if(plan.changes, [&](const Plan::Change &change) {
        return remade.contains(change.table) && reads.contains(change.table);
    });
    const bool losesTable = firstDrop != plan.changes.end();
    const QString rows = rowsOf(view);
    const QString mark = markOf(view, rows);
    if (deployedMark.section(u'_', -1) == mark.section(u'_', -1) && !losesTable)
        return;

    const Table *table = m_project.tableBehind(view);
    if (!table)
        m_trial.columns(view);
    Statements statements =
        exists ? replacement(view, rows, losesTable)
               : Statements{{}, m_catalogue.create(view, sql("SELECT * FROM %1 AS %2", rows, mark))};
    if (losesTable)
        firstDrop->statements = std::exchange(statements.before, {}) + firstDrop->statements;
    // A Table's view is a part of that Table's change, if it has one.
    qsizetype place = table ? lastChangeOf(plan, table->allNames()) : -1;
    if (place < 0) {
        place = plan.changes.size();
        plan.changes.append(
            {view, (exists ? Tr::tr("Replace view %1") : Tr::tr("Create view %1")).arg(view.text()), {}});
    }
    plan.changes[place].statements += statements.before + statements.after;
}

void ViewPlanner::addTo(Plan &plan, const Names &remade)
{
    for (const Name &view : std::as_const(m_wanted)) {
        try {
            add(plan, view, remade);
        } catch (const Failure &failure) {
            if (failure.problem.object == ObjectRef())
                throw;
            if (!plan.refusals.contains(failure.problem))
                plan.refusals.append(failure.problem);
        }
    }
}

} // namespace starwright
