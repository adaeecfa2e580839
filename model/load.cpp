#include "model/load.h"

namespace starwright {

Mapping Load::mappingOf(const Name &column) const
{
    const Mapping *stated = findNamed(mapping, column);
    return stated ? *stated : Mapping{column, {column}};
}

void Load::setMapping(const Mapping &stated)
{
    const qsizetype index = namesOf(mapping).indexOf(stated.name);
    if (stated == Mapping{stated.name, {stated.name}}) {
        if (index >= 0)
            mapping.removeAt(index);
    } else if (index >= 0) {
        mapping[index] = stated;
    } else {
        mapping.append(stated);
    }
}

Scope scopeOf(const Load &load)
{
    const PatternTraits &pattern = traits(load.pattern);
    const bool canBeIncremental =
        pattern.tableKinds.contains(TableKind::Dimension) || load.pattern == Pattern::Vault;
    return canBeIncremental && !load.incrementalColumn.isEmpty() ? Scope::Watermark : pattern.scope;
}

Marks marksOf(const Load &load, const Table &table)
{
    return traits(table.kind == TableKind::Satellite ? Pattern::FullReload : load.pattern).writes;
}

bool needsSourceId(const Load &load, const Table &table)
{
    return traits(load.pattern).needsSourceId && !table.isHubOrLink();
}

} // namespace starwright
