#include "model/settings.h"

namespace starwright {

std::optional<Connection> Settings::connection(const Name &wanted) const
{
    if (const Connection *stated = findNamed(connections, wanted))
        return *stated;
    if (wanted == "warehouse")
        return Connection{"warehouse", Driver::Sqlite, "warehouse.sqlite"};
    return {};
}

void Settings::setConnection(const Connection &stated)
{
    const qsizetype index = namesOf(connections).indexOf(stated.name);
    if (index >= 0)
        connections[index] = stated;
    else
        connections.append(stated);
}

} // namespace starwright
