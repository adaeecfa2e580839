#include "model/scenario/sourcelinks.h"

#include "model/graph.h"
#include "model/personaldata.h"
#include "model/sql/generated.h"
#include "model/sql/scopes.h"
#include "model/vault.h"

#include <QSet>

namespace starwright {
namespace {

/// The columns that the name at this place can stand for. An alias of a subquery leaves all objects open.
QList<ObjectColumn> columnsNamedAt(const ScopedSql &sql, qsizetype place)
{
    const Name alias = sql.tokens.value(place - 1).is(".") ? sql.tokens.value(place - 2).value : QString();
    QList<ObjectColumn> all;
    QList<ObjectColumn> aliased;
    for (const SqlScope &scope : sql.scopes) {
        for (const ScopeInput &input : scope.inputs)
            (input.name == alias ? aliased : all).append({input.object, sql.tokens[place].value});
    }
    return aliased.isEmpty() ? all : aliased;
}

/// The place of the last name of an operand such as `c.id` or `lower(c.email)` that starts here, or -1.
qsizetype nameAfter(const ScopedSql &sql, qsizetype place)
{
    while (sql.tokens.value(place).isName()
           && (sql.tokens.value(place + 1).is(".") || sql.tokens.value(place + 1).is("(")))
        place += 2;
    return sql.tokens.value(place).isName() ? place : -1;
}

/// The same for one that ends here.
qsizetype nameBefore(const ScopedSql &sql, qsizetype place)
{
    while (sql.tokens.value(place).is(")"))
        --place;
    return sql.tokens.value(place).isName() ? place : -1;
}

} // namespace

SourceLinks::SourceLinks(const Project &project) : m_project(project), m_lineage(project)
{
    for (const Source &source : project.sources) {
        for (const ForeignKey &key : source.foreignKeys) {
            for (qsizetype part = 0; part < key.columns.size(); ++part)
                link({{source.name, key.columns[part]}},
                     {{key.references, key.referencedColumns.value(part)}});
        }
    }
    for (const Transformation &transformation : project.transformations) {
        if (transformation.type != TransformationType::Calendar)
            linkJoins(selectOf(transformation));
    }
    for (const Load &load : project.loads) {
        if (const Table *table = project.table(load.into))
            linkKeys(load, *table);
    }
}

QList<ObjectColumn> SourceLinks::originsOf(const ObjectColumn &column) const
{
    const std::optional<ObjectRef> node = m_project.node(column.object);
    QList<ObjectColumn> reached = {{node ? node->name : column.object, column.column}};
    for (qsizetype next = 0; next < reached.size(); ++next) {
        for (const ColumnFlow &flow : m_lineage.flowsInto(reached[next])) {
            if (!flow.isLookup && !reached.contains(flow.from))
                reached.append(flow.from);
        }
    }
    reached.removeIf([this](const ObjectColumn &each) {
        const Source *source = m_project.source(each.object);
        return !source || !findNamed(source->columns, each.column);
    });
    return reached;
}

QList<ObjectColumn> SourceLinks::originsOfInput(const Load &load, const Name &column) const
{
    QList<ObjectColumn> origins;
    for (const Name &input : load.from)
        origins += originsOf({input, column});
    return origins;
}

void SourceLinks::link(const QList<ObjectColumn> &some, const QList<ObjectColumn> &others)
{
    for (const ObjectColumn &one : some) {
        for (const ObjectColumn &other : others) {
            if (one != other && !partnersOf(one).contains(other)) {
                m_partners[one].prepend(other);
                m_partners[other].prepend(one);
            }
        }
    }
}

void SourceLinks::linkJoins(const QString &text)
{
    const ScopedSql sql = scopedSql(text);
    const auto originsAt = [&](qsizetype place) {
        QList<ObjectColumn> origins;
        for (const ObjectColumn &column : place < 0 ? QList<ObjectColumn>() : columnsNamedAt(sql, place))
            origins += originsOf(column);
        return origins;
    };
    for (qsizetype place = 0; place < sql.tokens.size(); ++place) {
        if (sql.tokens[place].is("=")) {
            link(originsAt(nameBefore(sql, place - 1)), originsAt(nameAfter(sql, place + 1)));
        } else if (sql.tokens[place].is("IN") && sql.tokens.value(place + 2).is("SELECT")) {
            link(originsAt(nameBefore(sql, place - (sql.tokens.value(place - 1).is("NOT") ? 2 : 1))),
                 originsAt(nameAfter(sql, place + (sql.tokens.value(place + 3).is("DISTINCT") ? 4 : 3))));
        } else if (sql.tokens[place].is("USING")) {
            for (qsizetype name = place + 2; sql.tokens.value(name).isName(); name += 2) {
                link(originsAt(name), originsAt(name));
                if (!sql.tokens.value(name + 1).is(","))
                    break;
            }
        }
    }
}

void SourceLinks::linkKeys(const Load &load, const Table &table)
{
    const auto keyOfLoad = [this](const Load &each, const Table &filled) {
        Names parts;
        for (const Column &column : filled.isHubOrLink() ? filled.columns : Columns())
            parts += each.mappingOf(column.name).columns;
        return filled.isHubOrLink() ? parts : each.sourceId;
    };
    const auto linkTo = [&](const Names &parts, const Table *target, const QString &system) {
        for (const Load &other : target ? m_project.loadsInto(target->name) : QList<Load>()) {
            const Names key = keyOfLoad(other, *target);
            if (key.size() != parts.size() || (target->isKeyed() && other.sourceSystem != system))
                continue;
            for (qsizetype part = 0; part < parts.size(); ++part)
                link(originsOfInput(load, parts[part]), originsOfInput(other, key[part]));
        }
    };
    for (const Column &column : table.columns) {
        if (column.isReference()) {
            linkTo(load.mappingOf(column.name).columns, m_project.tableBehind(column.references),
                   lookupSystem(m_project, load, column));
        }
    }
    linkTo(load.sourceId, m_project.parentOf(table), {});
    linkTo(keyOfLoad(load, table), &table, load.sourceSystem);
    for (const Name &part : load.deleteDetection.keysFrom.isEmpty() ? Names() : load.sourceId)
        link(originsOfInput(load, part), originsOf({load.deleteDetection.keysFrom, part}));
}

QSet<ObjectColumn> SourceLinks::personalColumns() const
{
    QList<ObjectColumn> found;
    for (const Load &load : m_project.loads) {
        for (const Name &input : personalInputs(m_project, load)) {
            const QList<ObjectColumn> origins = originsOfInput(load, input);
            found += origins;
            if (!origins.isEmpty())
                continue;
            // Where the SQL does not tell what the value is made of, it may be made of anything it reads.
            for (const Name &from : load.from) {
                for (const Name &read : readsOf(m_project, from)) {
                    const Source *source = m_project.source(read);
                    for (const Column &column : source ? source->columns : Columns())
                        found.append({read, column.name});
                }
            }
        }
    }
    QSet<ObjectColumn> personal;
    while (!found.isEmpty()) {
        const ObjectColumn column = found.takeLast();
        if (!personal.contains(column)) {
            personal.insert(column);
            found += partnersOf(column);
        }
    }
    return personal;
}

} // namespace starwright
