#include "model/rules/review.h"
#include "model/tr.h"

namespace starwright::rules {

namespace {

void checkConnections(Review &review, const QList<Connection> &connections, const QString &prefix)
{
    for (const qsizetype index : repeatsIn(namesOf(connections))) {
        const QString name = connections[index].name.text();
        review.error(prefix + name,
                     Tr::tr("There are two connections named %1. Rename one of them.").arg(name));
    }
    for (const Connection &connection : connections) {
        const QString name = connection.name.text();
        const QString field = prefix + name;
        if (name.isEmpty())
            review.error(field, Tr::tr("A connection has no name. Give it one."));
        if (connection.name == "warehouse" && connection.driver == Driver::Files)
            review.error(field + ".driver",
                         Tr::tr("The warehouse must be a database. Choose sqlite or odbc."));
        if (connection.driver == Driver::Sqlite && connection.path.isEmpty())
            review.error(field + ".path",
                         Tr::tr("Connection %1 needs the path of its SQLite file.").arg(name));
        if (connection.driver == Driver::Odbc && connection.connectionString.trimmed().isEmpty()) {
            review.error(field + ".connectionString",
                         Tr::tr("Connection %1 needs a connection string, such as DSN=dwh.").arg(name));
        }
        if (connection.holdsPassword()) {
            review.error(field + ".connectionString",
                         Tr::tr("The connection string of %1 holds a password. Open Connections in the "
                                "designer to move it to the keychain. Or put it in an environment "
                                "variable, and give that variable's name as \"passwordVariable\".")
                             .arg(name));
        }
    }
}

void checkEnvironment(Review &review, const Settings &settings, const Environment &environment)
{
    const QString prefix = "environments." + environment.name.text() + ".connections.";
    checkConnections(review, environment.connections, prefix);
    for (const Connection &connection : environment.connections) {
        if (settings.connection(connection.name))
            continue;
        const QString message =
            Tr::tr("Environment %1 replaces the connection %2, which the project does not have.")
                .arg(environment.name.text(), connection.name.text());
        review.error(prefix + connection.name.text(),
                     withSuggestion(message, connection.name, namesOf(settings.connections) << "warehouse",
                                    Tr::tr("Add it, or correct the name.")));
    }
}

} // namespace

void checkRules(Review &review, const Settings &settings)
{
    if (settings.timeZone.isEmpty() || !review.project().timeZone().isValid()) {
        review.error("timeZone",
                     Tr::tr("The time zone \"%1\" is unknown. Use a name such as Europe/Berlin or UTC.")
                         .arg(settings.timeZone));
    }
    if (settings.undoRuns < 0 || settings.undoRuns > Settings::mostUndoRuns) {
        review.error("undoRuns",
                     Tr::tr("Set the runs that can be undone to a number from 0 to %1, not %2.")
                         .arg(QString::number(Settings::mostUndoRuns), QString::number(settings.undoRuns)));
    }
    checkConnections(review, settings.connections, "connections.");
    for (const qsizetype index : repeatsIn(namesOf(settings.environments))) {
        const QString name = settings.environments[index].name.text();
        review.error("environments." + name,
                     Tr::tr("There are two environments named %1. Rename one of them.").arg(name));
    }
    for (const Environment &environment : settings.environments)
        checkEnvironment(review, settings, environment);
}

} // namespace starwright::rules
