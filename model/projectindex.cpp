#include "model/projectindex.h"

#include "model/sql/generated.h"

namespace starwright {

ProjectIndex::ProjectIndex(const Project &project) : m_project(project)
{
    for (const Source &each : project.sources)
        m_sources.insert(each.name, &each);
    for (const Transformation &each : project.transformations)
        m_transformations.insert(each.name, &each);
    for (const Table &each : project.tables) {
        m_tables.insert(each.name, &each);
        for (const Name &name : each.allNames()) {
            if (!m_tables.contains(name))
                m_tables.insert(name, &each);
        }
    }
    for (const Load &each : project.loads)
        m_loadsInto[each.into].append(&each);
}

const Table *ProjectIndex::table(const Name &name) const
{
    const Table *found = tableBehind(name);
    return found && found->name == name ? found : nullptr;
}

std::optional<ObjectRef> ProjectIndex::node(const Name &name) const
{
    return nodeIn(*this, name);
}

QList<SqlReference> ProjectIndex::sqlReferencesOf(const Transformation &reader) const
{
    if (!m_sqlReferences.contains(&reader))
        m_sqlReferences.insert(&reader, referencesIn(reader));
    return m_sqlReferences.value(&reader);
}

} // namespace starwright
