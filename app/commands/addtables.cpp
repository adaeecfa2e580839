#include "app/commands/addtables.h"

#include "engine/secrets/passwords.h"
#include "engine/sources/catalogue.h"
#include "model/connectionstring.h"
#include "model/tr.h"

namespace starwright::commands {
namespace {

Result<Connection> connectionCalledFor(const Project &project, const Call &call)
{
    const QString name = call.value("connection");
    const std::optional<Connection> known = project.settings.connection(name);
    if (known && (call.isSet("odbc") || call.isSet("password-variable")))
        return Problem{.message = Tr::tr("The project has a connection %1 already. Leave out --odbc and "
                                         "--password-variable, or choose another name.")
                                      .arg(name)};
    if (known)
        return *known;
    if (!call.isSet("odbc"))
        return Problem{
            .message =
                Tr::tr("The project has no connection %1. To add it, give its connection string with --odbc.")
                    .arg(name)};

    ConnectionString settings(call.value("odbc"));
    const std::optional<QString> password = settings.takePassword();
    const Connection connection{.name = name,
                                .driver = Driver::Odbc,
                                .connectionString = settings.toString(),
                                .passwordVariable = call.value("password-variable")};
    if (connection.holdsPassword())
        return Problem{.message = Tr::tr("Take the password out of the connection string, and name a "
                                         "variable that holds it with --password-variable.")};
    if (password) {
        // A mistyped password must not replace the one that is saved.
        if (const Result<QString> connected = testConnection(project, connection, password); !connected)
            return connected.problem();
        if (const Result<Done> saved = savePassword(connection, *password);
            !saved && connection.passwordVariable.isEmpty()) {
            return Problem{
                .message = Tr::tr("The password can be kept neither in the project nor in a keychain. Name a "
                                  "variable that holds it with --password-variable."),
                .details = saved.problem().message};
        }
    }
    return connection;
}

/// Without names, the tables of the connection's own database that are no Sources yet.
Result<DatabaseTables> tablesCalledFor(const Project &project, const Name &connection,
                                       const QStringList &names, const DatabaseTables &all)
{
    DatabaseTables tables;
    for (const QString &name : names) {
        const qsizetype before = tables.size();
        if (name.endsWith(".*"))
            std::ranges::copy_if(all, std::back_inserter(tables), [&](const DatabaseTable &table) {
                return !table.isView && Name(table.schema) == name.chopped(2);
            });
        else if (const std::optional<DatabaseTable> meant = tableMeant(name, all))
            tables.append(*meant);
        if (tables.size() == before) {
            return Problem{
                .message =
                    Tr::tr("%1 has no table %2 that its user may read, or has several. Check the name, "
                           "and put its schema before it.")
                        .arg(connection.text(), name)};
        }
    }
    if (!names.isEmpty())
        return tables;
    const bool hasOwn = std::ranges::count(all, QString(), &DatabaseTable::schema) > 0;
    std::ranges::copy_if(all, std::back_inserter(tables), [&](const DatabaseTable &table) {
        const auto reads = [&](const Source &source) {
            return source.connection == connection && source.table == table.spelling();
        };
        return !table.isView && (!hasOwn || table.schema.isEmpty())
               && std::ranges::none_of(project.sources, reads);
    });
    if (tables.isEmpty())
        return Problem{.message = Tr::tr("%1 has no table left to add.").arg(connection.text())};
    return tables;
}

} // namespace

QList<QCommandLineOption> connectionOptions()
{
    return {{"connection", Tr::tr("Adds this connection's tables: those named, or else all."), "NAME"},
            {"odbc", Tr::tr("Creates that connection from an ODBC connection string."), "STRING"},
            {"password-variable", Tr::tr("Names the environment variable with its password."), "NAME"}};
}

Result<Proposal> proposeFromConnection(Project project, const Call &call, Job &job)
{
    const Result<Connection> connection = connectionCalledFor(project, call);
    if (!connection)
        return connection.problem();
    project.settings.setConnection(*connection);
    const Result<DatabaseTables> all = listTables(project, connection->name, job);
    if (!all)
        return all.problem();
    const Result<DatabaseTables> tables =
        tablesCalledFor(project, connection->name, call.arguments().mid(1), *all);
    if (!tables)
        return tables.problem();
    const Result<QList<ProposedSource>> sources = proposeTables(project, connection->name, *tables, job);
    if (!sources)
        return sources.problem();
    return Proposal{*connection, *sources};
}

} // namespace starwright::commands
