#include "ui/tree/outline.h"

#include "model/projectindex.h"
#include "model/tr.h"
#include "ui/connections/production.h"
#include "ui/document/figures.h"

namespace starwright {

namespace {

class Outliner
{
public:
    using Role = OutlineEntry::Role;

    Outliner(const Project &project, const Problems &problems, QString filter)
        : m_project(project), m_index(project), m_filter(std::move(filter))
    {
        for (const Problem &problem : problems) {
            if (problem.severity == Severity::Error || !m_severities.contains(problem.object))
                m_severities[problem.object] = problem.severity;
        }
    }

    template<class Node>
    OutlineEntry nodes(const QString &title, const QList<Node> &all) const
    {
        QHash<Name, int> uses;
        for (const Node &node : all)
            ++uses[node.name.local()];
        QList<OutlineEntry> entries;
        for (const Node &node : all) {
            if (!matches(node.name) && !hasMatchingColumn(node.name))
                continue;
            const Table *table = m_index.table(node.name);
            entries.append(entryOf(node.ref(), node.name.local(),
                                   table ? lookOf(table->kind) : lookOf(node.ref().kind)));
            if (uses[node.name.local()] > 1)
                entries.last().note = node.name.schema();
        }
        return section(title, entries, entries.size());
    }

    /// A Data Vault has many tables, so each of its kinds has a folder.
    OutlineEntry tables() const
    {
        OutlineEntry all = nodes(Tr::tr("Tables"), m_project.tables);
        QList<OutlineEntry> folders;
        for (const auto &[kind, title] : {std::pair(TableKind::Hub, Tr::tr("Hubs")),
                                          {TableKind::Link, Tr::tr("Links")},
                                          {TableKind::Satellite, Tr::tr("Satellites")}}) {
            const auto isOfKind = [this, kind = kind](const OutlineEntry &entry) {
                return m_index.table(entry.object.name)->kind == kind;
            };
            OutlineEntry group{
                .role = Role::Folder, .key = title, .text = title, .look = {Token::Muted, "folder2"}};
            std::ranges::copy_if(all.children, std::back_inserter(group.children), isOfKind);
            group.note = countText(all.children.removeIf(isOfKind));
            if (!group.children.isEmpty())
                folders.append(group);
        }
        all.children += folders;
        return all;
    }

    OutlineEntry packages() const
    {
        QList<Load> loads;
        QList<Load> persisting;
        for (const Load &load : m_project.loads) {
            if (matches(load.name) || matches(load.package))
                (persists(load) ? persisting : loads).append(load);
        }
        QList<OutlineEntry> folders{folder(Tr::tr("Loads"), loads), folder(Tr::tr("Persisting"), persisting)};
        folders.removeIf([](const OutlineEntry &entry) { return entry.children.isEmpty(); });
        QSet<Name> names;
        for (const Load &load : loads + persisting)
            names.insert(load.package);
        names.remove({});
        return section(Tr::tr("Packages"), folders, names.size());
    }

    OutlineEntry environments(const Name &current) const
    {
        QList<OutlineEntry> entries;
        for (const Environment &environment : QList<Environment>(1) + m_project.settings.environments) {
            const Name &name = environment.name;
            const QString text = name.isEmpty() ? defaultEnvironmentLabel() : name.text();
            if (matches(text)) {
                entries.append({.role = Role::Environment,
                                .key = "environment/" + name.text(),
                                .text = text,
                                .look = lookOf(environment),
                                .note = name == current ? Tr::tr("In use") : QString(),
                                .isNoteBadge = true,
                                .object = {.name = name}});
            }
        }
        return section(Tr::tr("Environments"), entries, entries.size());
    }

private:
    bool matches(const Name &name) const { return name.text().contains(m_filter, Qt::CaseInsensitive); }

    bool persists(const Load &load) const
    {
        const Table *table = m_index.table(load.into);
        return table && table->kind == TableKind::Plain;
    }

    bool hasMatchingColumn(const Name &node) const
    {
        const Source *source = m_index.source(node);
        const Table *table = m_index.table(node);
        const Columns columns = source ? source->columns : table ? table->columns : Columns();
        return std::any_of(columns.begin(), columns.end(),
                           [&](const Column &each) { return matches(each.name); });
    }

    static OutlineEntry section(const QString &title, const QList<OutlineEntry> &children, qsizetype count)
    {
        return {
            .key = title, .text = title, .note = count ? countText(count) : QString(), .children = children};
    }

    OutlineEntry entryOf(const ObjectRef &object, const QString &text, const Look &look) const
    {
        OutlineEntry entry{.role = Role::Object,
                           .key = QString::number(int(object.kind)) + '/' + object.name.text(),
                           .text = text,
                           .look = look,
                           .object = object};
        if (m_severities.contains(object))
            entry.severity = m_severities[object];
        return entry;
    }

    /// Packages first, then the Loads that are in none.
    OutlineEntry folder(const QString &title, const QList<Load> &loads) const
    {
        // A folder has Loads of one kind.
        const Look look = loads.isEmpty() ? Look() : lookOf(m_project, loads.first().ref());
        QMap<Name, QList<OutlineEntry>> byPackage;
        for (const Load &load : loads) {
            OutlineEntry entry = entryOf(load.ref(), load.name.text(), look);
            entry.look.token = Token::Muted;
            entry.note = load.draft ? Tr::tr("Draft") : QString();
            entry.isNoteBadge = true;
            byPackage[load.package].append(entry);
        }
        const QList<OutlineEntry> loose = byPackage.take({});
        QList<OutlineEntry> children;
        for (const auto &[package, entries] : byPackage.asKeyValueRange()) {
            children.append({.role = Role::Package,
                             .key = title + '/' + package.text(),
                             .text = package.text(),
                             .look = {Token::Muted, "collection"},
                             .object = {.name = package},
                             .children = entries});
        }
        return {.role = Role::Folder,
                .key = title,
                .text = title,
                .look = {Token::Muted, "folder2"},
                .children = children + loose};
    }

    const Project &m_project;
    ProjectIndex m_index;
    QString m_filter;
    QHash<ObjectRef, Severity> m_severities;
};

} // namespace

bool OutlineEntry::operator==(const OutlineEntry &other) const
{
    const auto shown = [](const OutlineEntry &entry) {
        return std::tie(entry.key, entry.text, entry.look.token, entry.look.iconName, entry.note,
                        entry.severity);
    };
    return shown(*this) == shown(other) && children == other.children;
}

QList<OutlineEntry> outlineOf(const Project &project, const Problems &problems, const Name &environment,
                              const QString &filter)
{
    const Outliner outliner(project, problems, filter.trimmed());
    QList<OutlineEntry> sections{outliner.nodes(Tr::tr("Sources"), project.sources),
                                 outliner.nodes(Tr::tr("Transformations"), project.transformations),
                                 outliner.tables(), outliner.packages(), outliner.environments(environment)};
    if (!filter.trimmed().isEmpty())
        sections.removeIf([](const OutlineEntry &section) { return section.children.isEmpty(); });
    return sections;
}

QString defaultEnvironmentLabel()
{
    return Tr::tr("Default", "environment");
}

} // namespace starwright
