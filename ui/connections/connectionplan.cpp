#include "ui/connections/connectionplan.h"

#include "model/connectionstring.h"

namespace starwright {

bool ConnectionDraft::movePassword()
{
    ConnectionString settings(connection.connectionString);
    const std::optional<QString> taken = settings.takePassword();
    if (!taken)
        return false;
    password = *taken;
    connection.connectionString = settings.toString();
    return true;
}

ConnectionPlan::ConnectionPlan(const Settings &settings)
    : environments(QList<Environment>{{.connections = QList{settings.warehouse()} + settings.connections}}
                   + settings.environments)
{
    for (qsizetype index = 0; index < environments.size(); ++index) {
        for (const Connection &connection : std::exchange(environments[index].connections, {})) {
            if (!findNamed(rows, connection.name))
                rows.append({connection.name, QList<std::optional<ConnectionDraft>>(environments.size())});
            rows[namesOf(rows).indexOf(connection.name)]
                .drafts[index]
                .emplace(ConnectionDraft{connection})
                .movePassword();
        }
    }
}

qsizetype ConnectionPlan::addConnection(Driver driver)
{
    rows.append(
        {unusedName("source", namesOf(rows)), QList<std::optional<ConnectionDraft>>(environments.size())});
    rows.last().drafts[0] = {{.driver = driver}};
    return rows.size() - 1;
}

qsizetype ConnectionPlan::addEnvironment()
{
    environments.append(
        {unusedName(findNamed(environments, "prod") ? "test" : "prod", namesOf(environments))});
    for (Row &row : rows)
        row.drafts.append(std::nullopt);
    return environments.size() - 1;
}

void ConnectionPlan::removeEnvironment(qsizetype index)
{
    environments.removeAt(index);
    for (Row &row : rows)
        row.drafts.removeAt(index);
}

Settings ConnectionPlan::appliedTo(Settings settings) const
{
    const QList<Environment> before =
        QList<Environment>{{.connections = settings.connections}} + settings.environments;
    QList<Environment> filled = environments;
    for (qsizetype index = 0; index < filled.size(); ++index) {
        QList<Connection> &connections = filled[index].connections;
        for (const Row &row : rows) {
            if (row.drafts[index]) {
                connections.append(row.drafts[index]->connection);
                connections.last().name = row.name;
            }
        }
        // The file keeps its order, and new connections come last.
        const Environment *old = findNamed(before, filled[index].name);
        const Names order = old ? namesOf(old->connections) : Names();
        std::ranges::stable_sort(connections, {},
                                 [&](const Connection &each) { return size_t(order.indexOf(each.name)); });
    }
    if (!findNamed(settings.connections, "warehouse"))
        filled[0].connections.removeOne(Settings().warehouse());
    settings.connections = filled.takeFirst().connections;
    settings.environments = filled;
    return settings;
}

QList<ConnectionDraft> ConnectionPlan::draftsWithPasswords() const
{
    QList<ConnectionDraft> drafts;
    for (const Row &row : rows) {
        for (const std::optional<ConnectionDraft> &draft : row.drafts) {
            if (draft && !draft->password.isEmpty())
                drafts.append(*draft);
        }
    }
    return drafts;
}

QString connectionSummary(const Connection &connection)
{
    if (connection.driver != Driver::Odbc)
        return connection.path;
    const ConnectionString settings(connection.connectionString);
    QStringList parts = {settings.value(settings.keyAmong({"Server", "Servername", "Host", "DSN"})),
                         settings.value(settings.keyAmong({"Database", "DB"}))};
    parts.removeAll(QString());
    return parts.isEmpty() ? settings.value("Driver") : parts.join(" › ");
}

QString connectionIconName(const Connection &connection)
{
    return connection.driver == Driver::Files  ? "folder"
           : connection.driver == Driver::Odbc ? "hdd-network"
                                               : "database";
}

} // namespace starwright
