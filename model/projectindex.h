#pragma once

#include "model/project.h"
#include "model/sql/references.h"

namespace starwright {

/// Finds a project's objects in constant time, for work that visits them all. The project must outlive it,
/// unchanged.
class ProjectIndex
{
public:
    explicit ProjectIndex(const Project &project);

    const Project &project() const { return m_project; }
    const Source *source(const Name &name) const { return m_sources.value(name); }
    const Transformation *transformation(const Name &name) const { return m_transformations.value(name); }
    const Table *tableBehind(const Name &name) const { return m_tables.value(name); }
    const Table *table(const Name &name) const;
    std::optional<ObjectRef> node(const Name &name) const;
    QList<const Load *> loadsInto(const Name &tableName) const { return m_loadsInto.value(tableName); }
    /// What a Transformation's SQL names, found once.
    QList<SqlReference> sqlReferencesOf(const Transformation &reader) const;

private:
    const Project &m_project;
    QHash<Name, const Source *> m_sources;
    QHash<Name, const Transformation *> m_transformations;
    QHash<Name, const Table *> m_tables;
    QHash<Name, QList<const Load *>> m_loadsInto;
    mutable QHash<const Transformation *, QList<SqlReference>> m_sqlReferences;
};

/// For each object on a cycle of data flow, the objects that feed one another with it, in order of name.
QHash<Name, Names> cyclesOf(const ProjectIndex &index);
/// The source systems that fill a Table as a Load sees it: drafts count only where nothing else fills it.
QStringList systemsOf(const ProjectIndex &index, const Name &table, const Load &reader);
QString lookupSystem(const ProjectIndex &index, const Load &load, const Column &reference);

} // namespace starwright
