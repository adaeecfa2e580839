#include "model/rivals.h"

namespace starwright {

bool areRivals(const Table &table, const Load &one, const Load &other)
{
    const auto replacesRows = [&](const Load &load) {
        return marksOf(load, table).testFlags(Mark::Insert | Mark::Delete);
    };
    return one.name != other.name && replacesRows(one) && replacesRows(other)
           && (!table.isKeyed() || one.sourceSystem == other.sourceSystem);
}

QList<Load> rivalsOf(const Project &project, const Load &load)
{
    const Table *table = project.table(load.into);
    QList<Load> loads = project.loadsInto(load.into);
    loads.removeIf([&](const Load &other) { return !table || !areRivals(*table, load, other); });
    return loads;
}

} // namespace starwright
