#include "model/settings.h"

#include <QRegularExpression>

namespace starwright {

bool Connection::holdsPassword() const
{
    static const QRegularExpression password(R"((pwd|password)\s*=\s*[^;\s]|://[^/@:\s]*:[^/@\s]+@)",
                                             QRegularExpression::CaseInsensitiveOption);
    return password.match(connectionString).hasMatch();
}

bool Environment::isProduction() const
{
    static const QRegularExpression word("^(prod|production|prd|live)($|[^a-z])",
                                         QRegularExpression::CaseInsensitiveOption);
    return production.value_or(word.match(name.text()).hasMatch());
}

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
