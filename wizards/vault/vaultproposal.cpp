#include "engine/relations/keynames.h"
#include "wizards/naming.h"
#include "wizards/vault/vaultplan.h"

namespace starwright {

namespace {

bool liesWithin(const Names &columns, const Names &key)
{
    return std::ranges::all_of(columns, [&](const Name &column) { return key.contains(column); });
}

class VaultProposer
{
public:
    using Role = VaultPart::Role;

    VaultProposer(const Project &project, const SourceRelations &found) : m_project(project), m_found(found)
    {
        for (const Name &name : project.nodeNames())
            m_tableNames.append(name.local());
        const Table satellite{.kind = TableKind::Satellite};
        m_reserved = namesOf(storedColumns(satellite) + resultViewColumns(satellite, nullptr));
    }

    void addLoadedHub(const SourceKey &key);
    void addHub(const SourceKey &key);
    void addRest(const SourceKey &key);
    /// Whether no part of its key is the key of another Source that has one of its own.
    bool hasOwnKey(const SourceKey &key) const;

    QList<VaultPart> parts;

private:
    VaultPart partOf(const Name &source, Role role, const char *prefix);
    void take(VaultPart &part, const Name &column, const Names &parentColumns = {}) const;
    void refer(VaultPart &link, const QString &stem, const Names &from, qsizetype hub) const;
    Names columnNames(const VaultPart &part) const;
    void addSatellite(const Name &source, Role role, qsizetype parent, const Names &sourceId,
                      const Names &columns);

    const Project &m_project;
    const SourceRelations &m_found;
    Names m_tableNames;
    Names m_reserved;
    /// By Source, the place of its hub among the parts.
    QHash<Name, qsizetype> m_hubs;
};

bool VaultProposer::hasOwnKey(const SourceKey &key) const
{
    return std::ranges::none_of(m_found.relations, [&](const SourceRelation &relation) {
        return relation.from == key.name && relation.to != key.name
               && liesWithin(relation.columns, key.columns);
    });
}

VaultPart VaultProposer::partOf(const Name &source, Role role, const char *prefix)
{
    m_tableNames.append(unusedName(prefix + subjectOf(source), m_tableNames));
    return {.source = source, .role = role, .name = m_tableNames.last()};
}

Names VaultProposer::columnNames(const VaultPart &part) const
{
    Names names = m_reserved;
    for (const VaultPart::Taken &taken : part.columns)
        names.append(taken.column.name);
    return names;
}

void VaultProposer::take(VaultPart &part, const Name &column, const Names &parentColumns) const
{
    const Type type = findNamed(m_project.source(part.source)->columns, column)->type;
    part.columns.append(
        VaultPart::Taken{{unusedName(column, columnNames(part) + parentColumns), type}, {column}});
}

void VaultProposer::refer(VaultPart &link, const QString &stem, const Names &from, qsizetype hub) const
{
    link.columns.append({{unusedName(stem + "_hk", columnNames(link))}, from, hub});
}

void VaultProposer::addLoadedHub(const SourceKey &key)
{
    const Table &hub = *m_project.table(hubLoadOf(m_project, key.name)->into);
    VaultPart part{.source = key.name, .name = hub.name, .isLoaded = true};
    for (const Column &column : hub.columns)
        part.columns.append({column});
    m_hubs.insert(key.name, parts.size());
    parts.append(part);
}

void VaultProposer::addHub(const SourceKey &key)
{
    VaultPart hub = partOf(key.name, Role::Hub, "HUB_");
    for (const Name &column : key.columns)
        take(hub, column);
    m_hubs.insert(key.name, parts.size());
    parts.append(hub);
}

void VaultProposer::addSatellite(const Name &source, Role role, qsizetype parent, const Names &sourceId,
                                 const Names &columns)
{
    VaultPart satellite = partOf(source, role, role == Role::HubSatellite ? "SAT_" : "LSAT_");
    satellite.parent = parent;
    satellite.sourceId = sourceId;
    for (const Name &column : columns)
        take(satellite, column, columnNames(parts[parent]));
    parts.append(satellite);
}

void VaultProposer::addRest(const SourceKey &key)
{
    QList<SourceRelation> relations = m_found.relations;
    relations.removeIf(
        [&](const SourceRelation &each) { return each.from != key.name || !m_hubs.contains(each.to); });

    qsizetype hub = m_hubs.value(key.name, -1);
    Names hubKey = key.columns;
    const auto extended = std::ranges::find_if(relations, [&](const SourceRelation &each) {
        return each.columns.size() == key.columns.size() && liesWithin(each.columns, key.columns);
    });
    if (hub < 0 && extended != relations.end()) {
        hub = m_hubs.value(extended->to);
        hubKey = extended->columns;
        relations.erase(extended);
    }

    VaultPart link = partOf(key.name, Role::Link, "LNK_");
    if (hub >= 0)
        refer(link, subjectOf(key.name), hubKey, hub);
    Names linkKey = hub >= 0 ? hubKey : Names();
    for (const SourceRelation &relation : std::as_const(relations)) {
        const QString stem =
            relation.columns.size() == 1 ? withoutKeyEnding(relation.columns.first()) : QString();
        refer(link, stem.isEmpty() ? subjectOf(relation.to) : stem, relation.columns,
              m_hubs.value(relation.to));
        linkKey += relation.columns;
    }
    for (const Name &column : key.columns) {
        if (!linkKey.contains(column)) {
            take(link, column);
            linkKey.append(column);
        }
    }

    Names described = namesOf(m_project.source(key.name)->columns);
    described.removeIf([&](const Name &column) { return linkKey.contains(column); });
    if (hub >= 0)
        addSatellite(key.name, Role::HubSatellite, hub, hubKey, std::exchange(described, {}));
    if (relations.isEmpty())
        return;
    parts.append(link);
    addSatellite(key.name, Role::LinkSatellite, parts.size() - 1, linkKey, described);
}

} // namespace

QList<VaultPart> proposeVault(const Project &project, const Names &sources, const SourceRelations &found)
{
    VaultProposer proposer(project, found);
    QList<SourceKey> keys;
    for (const SourceKey &key : found.keys) {
        if (!sources.contains(key.name))
            proposer.addLoadedHub(key);
        else if (!key.columns.isEmpty())
            keys.append(key);
    }
    // Where all that a key is made of lacks a hub, it has to be one itself.
    const auto hangsOnHub = [&](const SourceKey &key) {
        return std::ranges::any_of(found.relations, [&](const SourceRelation &relation) {
            return relation.from == key.name && relation.to != key.name
                   && liesWithin(relation.columns, key.columns)
                   && (!sources.contains(relation.to)
                       || proposer.hasOwnKey(*findNamed(found.keys, relation.to)));
        });
    };
    for (const SourceKey &key : std::as_const(keys)) {
        if (!hangsOnHub(key))
            proposer.addHub(key);
    }
    for (const SourceKey &key : std::as_const(keys))
        proposer.addRest(key);
    return proposer.parts;
}

} // namespace starwright
