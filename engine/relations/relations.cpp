#include "engine/relations/relations.h"

#include "engine/relations/keynames.h"
#include "engine/rows/likelykey.h"
#include "engine/run/preflight.h"
#include "engine/sources/catalogue.h"
#include "engine/sql/workspace.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr double leastMatchWithName = 0.5;
constexpr double leastMatchWithoutName = 0.95;
constexpr qint64 leastKeysWithoutName = 3;
/// Every text is tried against every key. One with no match in so many values is not counted to the end.
constexpr qint64 firstRowsMatched = 1000;

/// Sources that were added as the tables of an SQLite file, or by hand, may not say what that file declares.
void addDeclaredKeys(Project &project, const Name &connection, const Names &wanted, Job &job)
{
    QList<Source> sources = project.sources;
    sources.removeIf([&](const Source &source) {
        return source.connection != connection || source.table.isEmpty() || !wanted.contains(source.name);
    });
    if (sources.isEmpty() || !std::ranges::all_of(sources, &QList<ForeignKey>::isEmpty, &Source::foreignKeys))
        return;
    DatabaseTables tables;
    for (const Source &source : std::as_const(sources))
        tables.append({.name = source.table});
    const Result<QList<ProposedSource>> declared = proposeTables(project, connection, tables, job);
    if (!declared)
        throw Failure(declared.problem());
    QHash<Name, Name> realNames;
    for (qsizetype i = 0; i < sources.size(); ++i)
        realNames.insert(declared->at(i).source.name, sources[i].name);
    for (qsizetype i = 0; i < sources.size(); ++i) {
        Source &source = sources[i];
        if (source.key.isEmpty())
            source.key = declared->at(i).source.key;
        source.foreignKeys = declared->at(i).source.foreignKeys;
        for (ForeignKey &key : source.foreignKeys)
            key.references = realNames.value(key.references, key.references);
        project.put(source);
    }
}

/// Leaves out amounts and pictures, which are no keys.
Project withKeyLikeColumns(Project project)
{
    for (Source &source : project.sources) {
        Names declared = source.key;
        for (const ForeignKey &key : std::as_const(source.foreignKeys))
            declared += key.columns;
        Columns kept = source.columns;
        kept.removeIf([&](const Column &column) {
            const TypeKind kind = column.type.kind;
            return (kind == TypeKind::Decimal || kind == TypeKind::Real || kind == TypeKind::Binary)
                   && !declared.contains(column.name);
        });
        if (!kept.isEmpty())
            source.columns = kept;
    }
    return project;
}

bool hasColumns(const Source &source, const Names &columns)
{
    return !columns.isEmpty()
           && std::ranges::all_of(columns, [&](const Name &name) { return findNamed(source.columns, name); });
}

bool shareColumns(const SourceRelation &one, const SourceRelation &other)
{
    return one.from == other.from
           && std::ranges::find_first_of(one.columns, other.columns) != one.columns.end();
}

class RelationFinder
{
public:
    RelationFinder(Workspace &space, const Project &project, Job &job)
        : m_project(withKeyLikeColumns(project)), m_job(job), m_space(space)
    {}

    void addKey(const Name &name);
    void addRelations(const SourceKey &from, const QList<SourceRelation> &stated);

    SourceRelations found;

private:
    QString rowsOf(const Name &source) { return m_space.resolver.open(source, m_job).relation; }
    QString filled(const Names &columns) const;
    SourceRelation counted(SourceRelation relation, qint64 mostRows = -1);
    void addDeclared(const Source &source);
    QList<SourceRelation> candidates(const SourceKey &from, const SourceKey &to) const;
    bool mayExtend(const SourceKey &from, const SourceKey &to) const;

    const Project m_project;
    Job &m_job;
    Workspace &m_space;
};

QString RelationFinder::filled(const Names &columns) const
{
    QStringList conditions;
    for (const QString &column : m_space.dialect.quotedAll(columns))
        conditions.append(column + " IS NOT NULL");
    return allOf(conditions);
}

void RelationFinder::addKey(const Name &name)
{
    const Source &source = *m_project.source(name);
    SourceKey key{.name = source.name, .columns = source.key, .isDeclared = hasColumns(source, source.key)};
    const Input input = m_space.resolver.open(name, m_job);
    m_job.beginStep(Tr::tr("Looking for the key of %1").arg(name.text()));
    const FilledCounts counts = countFilled(m_space, input);
    key.rows = counts.rows;
    if (!key.isDeclared)
        key.columns = likelyKeyOf(m_space, input, source.columns, counts.columnsWithNulls);
    if (!key.columns.isEmpty()) {
        // Without it, each candidate would have all the keys indexed anew.
        const QStringList columns = m_space.dialect.quotedAll(key.columns);
        m_space.database.execute(
            m_space.dialect.createIndex(sql("sw_key_%1", found.keys.size()), input.relation, columns, false));
        key.distinct = m_space.database.count(sql("(SELECT 1 FROM %2 AS t WHERE %3 GROUP BY %1)",
                                                  commas(columns), input.relation, filled(key.columns)));
    }
    found.keys.append(key);
}

/// A negative `mostRows` counts all.
SourceRelation RelationFinder::counted(SourceRelation relation, qint64 mostRows)
{
    const Dialect &dialect = m_space.dialect;
    // Grouped, each value is looked up once, and in the index's order.
    const QList<qint64> counts = m_space.database.numbers(
        sql("SELECT coalesce(sum(sw_rows), 0), coalesce(sum(sw_rows) FILTER (WHERE (%1) IN (SELECT %2 FROM "
            "%3 AS k)), 0) FROM (SELECT "
            "%1, count(*) AS sw_rows FROM (SELECT %1 FROM %4 AS t WHERE %5 LIMIT %6) AS t GROUP BY %1) AS t",
            commas(dialect.quotedAll(relation.columns, "t.")),
            commas(dialect.quotedAll(findNamed(found.keys, relation.to)->columns, "k.")), rowsOf(relation.to),
            rowsOf(relation.from), filled(relation.columns), mostRows));
    relation.filled = counts[0];
    relation.matched = counts[1];
    return relation;
}

void RelationFinder::addDeclared(const Source &source)
{
    for (const ForeignKey &declared : source.foreignKeys) {
        const SourceKey *to = findNamed(found.keys, declared.references);
        if (!to || to->columns.size() != declared.columns.size())
            continue;
        Names columns;
        for (const Name &part : to->columns)
            columns.append(declared.columns.value(declared.referencedColumns.indexOf(part)));
        if (hasColumns(source, columns))
            found.relations.append(counted({source.name, columns, to->name}));
    }
}

/// Of two Sources with the same key, the one with fewer rows adds to the other. With as many rows, it is the
/// one that the key is not called after, or else the later one.
bool RelationFinder::mayExtend(const SourceKey &from, const SourceKey &to) const
{
    const auto rank = [](const SourceKey &key) {
        const bool ownsName =
            comparable(key.name.local()).startsWith(comparable(withoutKeyEnding(key.columns.last())));
        return std::tuple(-key.rows, !ownsName, key.name.text().size(), key.name.text());
    };
    return rank(to) < rank(from);
}

QList<SourceRelation> RelationFinder::candidates(const SourceKey &from, const SourceKey &to) const
{
    const Columns &columns = m_project.source(from.name)->columns;
    const Names ownKey = from.holds() ? from.columns : Names();
    QList<SourceRelation> all;
    Names named;
    for (const Name &part : to.columns)
        named.append(columnHolding(part, to.name.local(), namesOf(columns)));
    if (!named.contains(Name()) && (named != ownKey || mayExtend(from, to)))
        all.append({from.name, named, to.name, RelationBasis::NamesAndValues});
    if (to.columns.size() > 1)
        return all;

    const Column &key = *findNamed(m_project.source(to.name)->columns, to.columns.first());
    for (const Column &column : columns) {
        if (column.type.kind != key.type.kind || named.contains(column.name) || ownKey == Names{column.name})
            continue;
        // Such as `ship_to_customer_id`.
        if (!withoutKeyEnding(key.name).isEmpty() && comparable(column.name).endsWith(comparable(key.name)))
            all.append({from.name, {column.name}, to.name, RelationBasis::NamesAndValues});
        else if (key.type.kind == TypeKind::Text
                     ? to.distinct >= leastKeysWithoutName
                     : from.name != to.name && hintsAt(column.name, to.name.local()))
            all.append({from.name, {column.name}, to.name, RelationBasis::Values});
    }
    return all;
}

void RelationFinder::addRelations(const SourceKey &from, const QList<SourceRelation> &stated)
{
    m_job.beginStep(Tr::tr("Relating %1").arg(from.name.text()));
    const Source &source = *m_project.source(from.name);
    const qsizetype first = found.relations.size();
    addDeclared(source);
    for (const SourceRelation &relation : stated) {
        const SourceKey *to = findNamed(found.keys, relation.to);
        if (relation.from != from.name || !to || to->columns.size() != relation.columns.size())
            continue;
        found.relations.removeIf([&](const SourceRelation &each) { return shareColumns(each, relation); });
        found.relations.append(counted(relation));
    }
    const auto isTaken = [&](const SourceRelation &candidate) {
        return std::ranges::any_of(found.relations,
                                   [&](const SourceRelation &each) { return shareColumns(each, candidate); });
    };

    QList<SourceRelation> likely;
    for (const SourceKey &to : std::as_const(found.keys)) {
        for (const SourceRelation &candidate : to.holds() ? candidates(from, to) : QList<SourceRelation>()) {
            if (isTaken(candidate))
                continue;
            if (candidate.basis == RelationBasis::Values) {
                const SourceRelation start = counted(candidate, firstRowsMatched);
                if (start.matched == 0)
                    continue;
            }
            const SourceRelation relation = counted(candidate);
            const double least =
                relation.basis == RelationBasis::Values ? leastMatchWithoutName : leastMatchWithName;
            if (relation.matched > 0 && double(relation.matched) >= least * double(relation.filled))
                likely.append(relation);
        }
    }
    std::ranges::stable_sort(likely, [&](const SourceRelation &a, const SourceRelation &b) {
        if (std::tuple(a.basis, a.columns.size(), a.matched)
            != std::tuple(b.basis, b.columns.size(), b.matched))
            return std::tuple(a.basis, a.columns.size(), -a.matched)
                   < std::tuple(b.basis, b.columns.size(), -b.matched);
        return mayExtend(*findNamed(found.keys, b.to), *findNamed(found.keys, a.to));
    });
    for (const SourceRelation &relation : std::as_const(likely)) {
        if (!isTaken(relation))
            found.relations.append(relation);
    }
    std::ranges::stable_sort(found.relations.begin() + first, found.relations.end(), {},
                             [names = namesOf(source.columns)](const SourceRelation &each) {
                                 return names.indexOf(each.columns.first());
                             });
}

} // namespace

Result<SourceRelations> findRelations(const Project &project, const Names &sources, Job &job)
{
    return attempt([&] {
        Workspace space(project, openEmptyWarehouse(project), Access::Read);
        const Database::Watch watch(space.database, &job);
        return findRelationsIn(space, sources, {}, job);
    });
}

SourceRelations findRelationsIn(Workspace &space, const Names &sources, const QList<SourceRelation> &stated,
                                Job &job)
{
    Project informed = space.project;
    if (const Problems errors = errorsOf(informed, involvedIn(informed, sources, {})); !errors.isEmpty())
        throw Failure(errors.first());
    for (const Connection &connection : space.project.settings.connections) {
        if (connection.driver == Driver::Sqlite)
            addDeclaredKeys(informed, connection.name, sources, job);
    }
    RelationFinder finder(space, informed, job);
    for (const Name &source : sources)
        finder.addKey(source);
    for (const SourceKey &key : std::as_const(finder.found.keys))
        finder.addRelations(key, stated);
    return finder.found;
}

} // namespace starwright
