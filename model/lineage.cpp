#include "model/lineage.h"

#include "model/calendar.h"
#include "model/mappedcolumns.h"
#include "model/sql/generated.h"
#include "model/tr.h"

#include <QSet>

namespace starwright {

namespace {

/// The column by which a Table's rows are found.
ObjectColumn lookupKeyOf(const Table &table)
{
    return {table.name, table.isVault() ? "hash_key" : "source_id"};
}

} // namespace

Lineage::Lineage(const Project &project)
{
    for (const Transformation &transformation : project.transformations)
        addTransformation(project, transformation);
    for (const Load &load : project.loads) {
        if (const Table *table = project.table(load.into))
            addLoad(project, load, *table);
    }
}

ColumnTrace Lineage::traceOf(const ObjectColumn &column) const
{
    ColumnTrace trace;
    QSet<ObjectColumn> seen{column};
    const auto follow = [&](const auto &flowsOf, ObjectColumn ColumnFlow::*end) {
        QList<ObjectColumn> reached{column};
        for (qsizetype next = 0; next < reached.size(); ++next) {
            for (const ColumnFlow &flow : flowsOf.value(reached[next])) {
                trace.flows.append(flow);
                if (!seen.contains(flow.*end)) {
                    seen.insert(flow.*end);
                    reached.append(flow.*end);
                }
            }
        }
        return reached;
    };
    trace.columns = follow(m_into, &ColumnFlow::from);
    std::ranges::reverse(trace.columns);
    trace.columns += follow(m_outOf, &ColumnFlow::to).mid(1);
    return trace;
}

DerivedColumns Lineage::columnsOf(const Project &project, const Name &object)
{
    const std::optional<ObjectRef> node = project.node(object);
    if (!node)
        return {};
    const Names names = node->kind == ObjectKind::Transformation
                            ? addTransformation(project, *project.transformation(object))
                            : namesOf(project.declaredColumns(object).value_or(Columns()));
    // A satellite's view has its parent's business key too.
    const Table *table = node->kind == ObjectKind::Table ? project.table(node->name) : nullptr;
    const Table *parent = table ? project.parentOf(*table) : nullptr;
    DerivedColumns columns;
    for (const Name &name : names) {
        const bool isParents = parent && findNamed(parent->columns, name) && !findNamed(table->columns, name);
        columns.append({name, {}, {{isParents ? parent->name : node->name, name}}});
    }
    return columns;
}

Names Lineage::addTransformation(const Project &project, const Transformation &transformation)
{
    if (m_results.contains(transformation.name))
        return m_results[transformation.name];
    if (transformation.type == TransformationType::Calendar)
        return m_results[transformation.name] = namesOf(calendarColumns());

    // This ends a cycle.
    m_results.insert(transformation.name, {});
    DerivedColumns columns = derivedColumnsOf(selectOf(transformation),
                                              [&](const Name &input) { return columnsOf(project, input); });
    for (DerivedColumn &column : columns) {
        // What a Union's SQL has besides its columns only settles their types.
        if (transformation.type == TransformationType::Union)
            column.expression.clear();
        addDerived(transformation.name, column, {});
    }
    return m_results[transformation.name] = namesOf(columns);
}

void Lineage::addLoad(const Project &project, const Load &load, const Table &table)
{
    if (load.pattern == Pattern::Manual) {
        const auto read = [&](const Name &input) { return columnsOf(project, input); };
        for (const DerivedColumn &column : derivedColumnsOf(load.sql, read))
            addDerived(table.name, column, load.name);
        return;
    }
    DerivedColumns given;
    for (const Name &input : load.from)
        given += columnsOf(project, readNameOf(project, input));
    const auto map = [&](const Names &from, const Name &to, const QString &expression) {
        DerivedColumn column{to, expression};
        for (const DerivedColumn &each : std::as_const(given)) {
            if (from.contains(each.name))
                column.origins += each.origins;
        }
        if (!column.origins.isEmpty())
            addDerived(table.name, column, load.name);
        return !column.origins.isEmpty();
    };

    const Name key = lookupKeyOf(table).column;
    const QString hashing = table.isVault() ? Tr::tr("hashed") : QString();
    if (needsSourceId(load, table) && (table.isKeyed() || table.isVault()))
        map(load.sourceId, key, hashing);
    if (table.hasSnapshotDate())
        map({load.snapshot}, "snapshot_date", {});
    map({load.validFrom}, "valid_from", {});
    for (const Column &column : mappedColumns(table)) {
        const Mapping mapping = load.mappingOf(column.name);
        const Table *target = column.isReference() ? project.tableBehind(column.references) : nullptr;
        const QString expression = target       ? (table.isVault() ? hashing : Tr::tr("looked up"))
                                   : column.pii ? Tr::tr("token")
                                                : QString();
        if (map(mapping.columns + Names{mapping.asOf}, column.name, expression) && target)
            addFlow({lookupKeyOf(*target), {table.name, column.name}, load.name, true});
        if (table.isHubOrLink())
            map(mapping.columns, key, hashing);
    }
}

void Lineage::addDerived(const Name &object, const DerivedColumn &column, const Name &load)
{
    if (!column.expression.isEmpty())
        m_expressions.insert({object, column.name}, column.expression);
    for (const ObjectColumn &origin : column.origins)
        addFlow({origin, {object, column.name}, load});
}

void Lineage::addFlow(const ColumnFlow &flow)
{
    if (m_into[flow.to].contains(flow))
        return;
    m_into[flow.to].append(flow);
    m_outOf[flow.from].append(flow);
}

} // namespace starwright
