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

} // namespace starwright
