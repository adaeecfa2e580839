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

} // namespace

bool isDeployedAsView(const Project &project, const Transformation &transformation)
{
    return std::ranges::all_of(readsOf(project, transformation.name), [&](const Name &read) {
        const Transformation *step = project.transformation(read);
        return step ? step->type != TransformationType::Calendar : !project.source(read);
    });
}

ViewPlanner::ViewPlanner(PlanDraft &draft)
    : m_draft(draft), m_project(draft.project), m_database(draft.database), m_dialect(draft.dialect),
      m_catalogue(draft.catalogue), m_standIns(m_project, m_database, Access::Read),
      m_trial(m_project, m_database, m_standIns)
{
    m_standIns.emptyAll();
    for (const WarehouseCatalogue::MarkedView &view : m_catalogue.markedViews()) {
        if (const QString name = m_dialect.table(view.name); view.mark.startsWith(markStart(name)))
            m_unclaimed.insert(name, view);
    }
    for (const Table &table : m_project.tables) {
        const Migration &migration = *draft.migrations.into(table.name);
        const Names former = migration.was ? migration.was->table.resultNames() : Names();
        for (qsizetype i = 0; i < table.resultNames().size(); ++i)
            claim(m_wanted.emplace_back(View{table.resultNames()[i]}), former.value(i));
    }
    for (const Transformation &transformation : m_project.transformations) {
        if (isDeployedAsView(m_project, transformation))
            m_wanted.append({transformation.name});
    }
    for (View &view : m_wanted)
        claim(view, view.name);
}

void ViewPlanner::claim(View &view, const Name &deployed)
{
    const Name name = m_dialect.table(deployed);
    if (!view.former.isEmpty() || !m_unclaimed.contains(name) || !m_database.exists(deployed))
        return;
    view.former = deployed;
    view.mark = m_unclaimed.take(name).mark;
    m_draft.ownViews.append(name);
}

QString ViewPlanner::markOf(const Name &view, const QString &rows) const
{
    return markStart(m_dialect.table(view)) + shortDigest(m_project.settings.name) + u'_' + shortDigest(rows);
}

void ViewPlanner::dropObsolete()
{
    for (const auto &[name, view] : m_unclaimed.asKeyValueRange()) {
        const bool isOfProject = view.mark.section(u'_', 0, -2) == markOf(view.name, {}).section(u'_', 0, -2);
        if (!isOfProject || !m_catalogue.builtOn(view.name).isEmpty())
            continue;
        m_draft.run(Phase::Clear, {"DROP VIEW " + name.text()},
                    {m_draft.add({view.name, Tr::tr("Drop view %1").arg(view.name.text())})});
        m_draft.ownViews.append(name);
    }
}

QString ViewPlanner::rowsOf(const Name &view)
{
    WarehouseTables tables(m_project, m_database, Access::Write);
    return Resolver(m_project, m_database, tables).relation(view);
}

bool ViewPlanner::readsDisturbedTable(const Name &view) const
{
    return std::ranges::any_of(readsOf(m_project, view), [this](const Name &read) {
        const Table *table = m_project.tableBehind(read);
        return table
               && (m_draft.disturbed.contains(table->name) || m_draft.disturbed.contains(table->parent));
    });
}

Name ViewPlanner::successorOf(const View &view, const Name &column) const
{
    const Table *table = m_project.tableBehind(view.name);
    for (const Name &owner : table ? Names{table->name, table->parent} : Names()) {
        const Migration *migration = m_draft.migrations.into(owner);
        if (!migration || !migration->was || !findNamed(migration->was->table.columns, column))
            continue;
        if (migration->way != Migration::Way::Keep)
            break;
        const ColumnMove *kept = migration->table.source(column);
        if (kept)
            return kept->to.name;
        return migration->table.droppedByHand.contains(column) ? column : Name();
    }
    return column;
}

void ViewPlanner::replaceBeneath(const View &view, const QString &from, qsizetype change)
{
    ViewColumns added = m_catalogue.columnsOf(m_trial.relation(view.name));
    // On SQLite a view whose table was dropped by hand cannot be described, and has nothing left to keep.
    const Result<ViewColumns> described =
        attempt([&] { return m_catalogue.columnsOf(m_dialect.table(view.former)); });
    const ViewColumns present = described ? *described : added;
    ViewColumns kept;
    QList<std::pair<Name, Name>> names;
    Names order;
    QStringList shape;
    for (const WarehouseCatalogue::ViewColumn &column : present) {
        const qsizetype place =
            namesOf(added).indexOf(described ? successorOf(view, column.name) : column.name);
        if (place >= 0) {
            const WarehouseCatalogue::ViewColumn successor = added.takeAt(place);
            kept.append({column.name, successor.type});
            names.append({column.name, successor.name});
            order.append(successor.name);
            shape += sql("%1 AS %2", successor.type, m_dialect.quoted(column.name));
        } else if (const QStringList users =
                       m_catalogue.usersOf(view.former, {column.name}, m_draft.ownViews);
                   !users.isEmpty()) {
            throw Failure(
                {*m_project.node(view.name), m_project.transformation(view.name) ? "sql" : "columns",
                 Tr::tr(
                     "The view %1 would lose its column %2, which this needs: %3. Nothing was changed. Take "
                     "the change back, or change what is built on the view.")
                     .arg(view.name.text(), column.name.text(), users.join(", "))});
        }
    }
    if (kept.isEmpty()) {
        kept = added.first(1);
        shape += sql("%1 AS %2", kept.first().type, m_dialect.quoted(kept.first().name));
    }
    if (kept != present)
        m_draft.rewrite({view.former, {}, "SELECT " + commas(shape)});
    m_draft.run(Phase::Clear, m_catalogue.standIn(view.former, kept), {change});
    for (const auto &[old, name] : std::as_const(names))
        m_draft.renameColumn(view.former, old, name, change);
    m_draft.renameTable(view.former, view.name, change);
    const QString select = sql("SELECT %1 %2", commas(m_dialect.quotedAll(order + namesOf(added))), from);
    m_draft.run(Phase::Views, m_catalogue.replace(view.former, view.name, select), {change});
    m_draft.mayBreakViews = true;
}

void ViewPlanner::add(const View &view)
{
    const bool exists = !view.former.isEmpty();
    const Name name = m_dialect.table(view.name);
    const bool isFreed = m_draft.ownViews.contains(name) || m_draft.migrations.outOf(view.name);
    if (!isFreed && m_database.exists(view.name)) {
        throw Failure({*m_project.node(view.name), "name",
                       Tr::tr("The warehouse already has a table or view for %1, which is not a view that "
                              "Starwright made, and which it will not replace. Rename one of them.")
                           .arg(view.name.text())});
    }
    const QString rows = rowsOf(view.name);
    const QString mark = markOf(view.name, rows);
    if (view.mark.section(u'_', -1) == mark.section(u'_', -1) && !readsDisturbedTable(view.name))
        return;

    const Table *table = m_project.tableBehind(view.name);
    if (!table)
        m_trial.columns(view.name);
    // A Table's view is a part of that Table's change, if it has one.
    qsizetype change = table ? m_draft.lastChangeOf(table->allNames()) : -1;
    if (change < 0)
        change = m_draft.add(
            {view.name,
             (exists ? Tr::tr("Replace view %1") : Tr::tr("Create view %1")).arg(view.name.text())});
    const QString from = sql("FROM %1 AS %2", rows, mark);
    if (exists && !m_catalogue.builtOn(view.former).isEmpty()) {
        replaceBeneath(view, from, change);
        return;
    }
    m_draft.run(Phase::Views, m_catalogue.create(view.name, "SELECT * " + from), {change});
    if (exists) {
        m_draft.run(Phase::Clear, {"DROP VIEW " + m_dialect.table(view.former)}, {change});
        m_draft.run(Phase::Views, m_catalogue.restore(view.former, view.name), {change});
    }
}

void ViewPlanner::addWanted()
{
    for (const View &view : std::as_const(m_wanted)) {
        try {
            add(view);
        } catch (const Failure &failure) {
            if (failure.problem.object == ObjectRef())
                throw;
            if (!m_draft.deployment.refusals.contains(failure.problem))
                m_draft.deployment.refusals.append(failure.problem);
        }
    }
}

} // namespace starwright
