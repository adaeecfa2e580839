#include "wizards/vault/vaultstar.h"

#include "model/sql/lexer.h"
#include "model/sql/references.h"
#include "wizards/naming.h"

namespace starwright {

namespace {

Load starLoad(const Project &project, const Table &table, const Name &vaultTable, const Names &from)
{
    const QList<Load> feeders = project.loadsInto(vaultTable);
    Load load{.name = unusedName(table.name.local() + "_load", namesOf(project.loads)),
              .from = from,
              .into = table.name,
              .package = proposePackage(project, table.kind),
              .pattern = patternsFor(table.kind).first()};
    load.sourceSystem = feeders.size() == 1 ? feeders.first().sourceSystem : QString("vault");
    return load;
}

/// The SELECT of a Fact's rows, which joins only what its columns need.
class FactQuery
{
public:
    FactQuery(const Project &project, const QList<VaultStop> &stops) : m_project(project), m_stops(stops) {}

    /// Returns the name that the value has in the result.
    Name select(const Name &wanted, qsizetype stop, const Name &satellite, const Names &factors);
    QString sql();

private:
    QString stopAlias(qsizetype stop);
    QString satelliteAlias(qsizetype stop, const Name &satellite);
    /// Joins a `_Result` once, on its column `column`.
    QString joined(const QString &role, const Table &table, const Name &column, const QString &value);

    const Project &m_project;
    const QList<VaultStop> &m_stops;
    Names m_names;
    QStringList m_values;
    QStringList m_joins;
    Names m_usedAliases = {"f"};
    QHash<QString, QString> m_aliases;
};

QString FactQuery::joined(const QString &role, const Table &table, const Name &column, const QString &value)
{
    QString &alias = m_aliases[QStringList{table.name.text(), column.text(), value}.join(u' ')];
    if (!alias.isEmpty())
        return alias;
    m_usedAliases.append(unusedName(role.toLower(), m_usedAliases));
    alias = sqlSpelling(m_usedAliases.last().text());
    QString join = QString("LEFT JOIN %1 AS %2 ON %2.%3 = %4")
                       .arg(sqlObjectSpelling(table.resultName()), alias, sqlSpelling(column.text()), value);
    if (table.kind == TableKind::Satellite)
        join += QString("\n    AND %1.is_current AND NOT %1.delete_flag").arg(alias);
    m_joins.append(join);
    return alias;
}

QString FactQuery::stopAlias(qsizetype stop)
{
    if (stop == 0)
        return "f";
    const VaultStop &here = m_stops[stop];
    QString link = stopAlias(here.before);
    if (!here.link.isEmpty()) {
        // A link keeps every relation that ever held, and its satellite knows which holds now.
        const Table live = satellitesOf(m_project, here.link).value(0, *m_project.table(here.link));
        link = joined("l_" + subjectOf(here.link), live, here.linkColumnBefore, link + ".hash_key");
    }
    return joined("h_" + here.role, *m_project.table(here.table), "hash_key",
                  link + u'.' + sqlSpelling(here.linkColumn.text()));
}

QString FactQuery::satelliteAlias(qsizetype stop, const Name &satellite)
{
    const QString parent = stopAlias(stop);
    return joined("s_" + subjectOf(satellite), *m_project.table(satellite), "hash_key", parent + ".hash_key");
}

Name FactQuery::select(const Name &wanted, qsizetype stop, const Name &satellite, const Names &factors)
{
    const QString alias = satellite.isEmpty() ? stopAlias(stop) : satelliteAlias(stop, satellite);
    QStringList values;
    for (const Name &factor : factors)
        values.append(alias + u'.' + sqlSpelling(factor.text()));
    const QString value = values.join(" * ");
    if (const qsizetype known = m_values.indexOf(value); known >= 0)
        return m_names[known];
    m_values.append(value);
    m_names.append(unusedName(wanted, m_names));
    return m_names.last();
}

QString FactQuery::sql()
{
    const Table &grain = *m_project.table(m_stops.first().table);
    QStringList live;
    for (const Table &satellite : satellitesOf(m_project, grain.name))
        live.append(satelliteAlias(0, satellite.name) + ".hash_key IS NOT NULL");
    // The unknown member has no business key.
    if (live.isEmpty() && grain.kind == TableKind::Hub)
        live.append(QString("f.%1 IS NOT NULL").arg(sqlSpelling(grain.columns.value(0).name.text())));

    QStringList values = m_values;
    for (qsizetype index = 0; index < values.size(); ++index) {
        const QString name = sqlSpelling(m_names[index].text());
        if (!values[index].endsWith(u'.' + name) || values[index].contains(" * "))
            values[index] += " AS " + name;
    }
    QStringList lines = {"SELECT " + values.join(",\n    "),
                         "FROM " + sqlObjectSpelling(grain.resultName()) + " AS f"};
    lines += m_joins;
    if (!live.isEmpty())
        lines += "WHERE " + live.join(" OR ");
    return lines.join(u'\n');
}

} // namespace

const VaultDimension *VaultStar::dimensionOf(const Name &hub) const
{
    const auto found = std::ranges::find(dimensions, hub, &VaultDimension::hub);
    return found != dimensions.end() && found->isTicked ? &*found : nullptr;
}

Objects VaultStar::dimensionObjects(const Project &project) const
{
    Objects made;
    for (const VaultDimension &dimension : dimensions) {
        if (!dimension.isTicked || dimension.exists)
            continue;
        const Table &hub = *project.table(dimension.hub);
        const QList<Table> inputs = QList<Table>{hub} + satellitesOf(project, hub.name);
        Table table{
            .name = dimension.name, .kind = TableKind::Dimension, .storeHistory = dimension.keepsHistory};
        Load load = starLoad(project, table, hub.name, namesOf(inputs));
        load.sourceId = namesOf(hub.columns);
        if (dimension.keepsHistory)
            load.validFrom = "valid_from";
        Names seen;
        for (const Table &input : inputs) {
            for (const Column &column : storedDeclaredColumns(input)) {
                if (seen.contains(column.name))
                    continue;
                seen.append(column.name);
                const Name name =
                    unusedName(column.name, namesOf(storedColumns(table) + historyColumns(table)));
                table.columns.append({name, column.type});
                load.setMapping({name, {column.name}});
            }
        }
        made << table << load;
    }
    return made;
}

Objects VaultStar::factObjects(const Project &project) const
{
    if (grain.isEmpty())
        return {};
    Transformation rows{.name =
                            unusedName(factName.schema() + ".V_" + subjectOf(factName), project.nodeNames())};
    Table fact{
        .name = factName, .kind = TableKind::Fact, .snapshot = snapshot < 0 ? Snapshot::None : Snapshot::Day};
    Load load = starLoad(project, fact, grain, {rows.name});
    FactQuery query(project, stops);
    const Table &own = *project.table(grain);
    // A link's reference may be unknown, so that only its hash key tells its rows apart.
    for (const Name &key : own.kind == TableKind::Hub ? namesOf(own.columns) : Names{"hash_key"})
        load.sourceId.append(query.select(key, 0, {}, {key}));
    if (snapshot >= 0) {
        const VaultFactColumn &date = dates[snapshot];
        load.snapshot = query.select(date.column.name, date.stop, date.satellite, date.from);
        fact.oneRowPerSourceId = true;
    }
    for (const VaultFactColumn &each : columns) {
        const VaultDimension *dimension = dimensionOf(each.column.references);
        if (!each.isTicked || (each.column.isReference() && !dimension))
            continue;
        fact.columns.append(each.column);
        Mapping mapping{each.column.name};
        if (dimension) {
            fact.columns.last().references = dimension->name;
            for (const Name &key : each.from) {
                const QString &role = stops[each.stop].role;
                const bool saysRole = Name(role) == subjectOf(dimension->hub) && key.text().size() > 2;
                mapping.columns.append(
                    query.select(saysRole ? key : Name(role + u'_' + key.text()), each.stop, {}, {key}));
            }
        } else {
            mapping.columns.append(query.select(each.column.name, each.stop, each.satellite, each.from));
        }
        load.setMapping(mapping);
    }
    rows.sql = query.sql();
    return {rows, fact, load};
}

} // namespace starwright
