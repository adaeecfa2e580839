#include "engine/load/personalkey.h"

#include "engine/deploy/records.h"
#include "engine/load/loadcontext.h"
#include "engine/secrets/keychain.h"
#include "model/tr.h"

#include <QRandomGenerator>

namespace starwright {
namespace {

QString statedKey(const Project &project)
{
    return project.throwAwayKey.isEmpty() ? qEnvironmentVariable(personalKeyVariable).trimmed()
                                          : project.throwAwayKey;
}

QString keyInKeychain(const QString &name)
{
    const Result<std::optional<QString>> kept = readSecret(name);
    return kept ? kept->value_or(QString()).trimmed() : QString();
}

/// A key that has made tokens is in the keychain under this name too, by which the warehouse finds it even
/// after the project was renamed or its connection changed.
QString nameOfKeyInUse(const QString &check)
{
    return "pii key " + check;
}

QList<Record> keyChecks(Database &database)
{
    const Name &records = tokenKeyRecords().name;
    if (!database.exists(records))
        return {};
    return database.records("SELECT DISTINCT key_check FROM " + database.dialect().table(records));
}

} // namespace

QByteArray findPersonalKey(const Project &project, Database &database)
{
    QString key = statedKey(project);
    const QList<Record> checks = keyChecks(database);
    if (key.isEmpty() && !checks.isEmpty())
        key = keyInKeychain(nameOfKeyInUse(checks[0][0]));
    return (key.isEmpty() ? keyInKeychain(personalKeyName(project)) : key).toUtf8();
}

QString keyCheck(const Dialect &dialect)
{
    return dialect.token(dialect.typed("'Starwright'", {}));
}

std::optional<QString> objectionToKey(Database &database)
{
    const QList<Record> checks = keyChecks(database);
    if (checks.isEmpty() || checks == database.records("SELECT " + keyCheck(database.dialect())))
        return {};
    return Tr::tr("The key for personal data is another than the one that made the warehouse's tokens, so "
                  "equal values would no longer match. Give %1 or the keychain the earlier key.")
        .arg(personalKeyVariable);
}

void keepKeyInUse(const Project &project, Database &database)
{
    if (!statedKey(project).isEmpty() || !keyChecks(database).isEmpty())
        return;
    const Result<Done> stored =
        storeSecret(nameOfKeyInUse(database.records("SELECT " + keyCheck(database.dialect()))[0][0]),
                    keyInKeychain(personalKeyName(project)));
    if (!stored)
        throw Failure(stored.problem());
}

QString personalKeyName(const Project &project)
{
    // A server gets the key, so a project of the same name that leads elsewhere must not find it.
    const Connection warehouse = project.settings.warehouse();
    return "pii key of " + project.settings.name
           + (warehouse.driver == Driver::Odbc ? " at " + warehouse.connectionString : QString());
}

QString newPersonalKey()
{
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return QString::fromLatin1(
        QByteArrayView(reinterpret_cast<const char *>(words.data()), sizeof words).toByteArray().toHex());
}

void usePersonalKey(const LoadContext &context)
{
    if (context.shape.personal.isEmpty())
        return;
    const bool takesAnyKey = context.options.triesChecks;
    if (!context.space.hasTokenKey) {
        const QByteArray key = takesAnyKey ? newPersonalKey().toUtf8()
                                           : findPersonalKey(context.space.project, context.database);
        if (key.isEmpty()) {
            throw context.failure(
                personalKeyField,
                Tr::tr("%1 loads personal data, and there is no key for its tokens. Set %2, or keep the key "
                       "in the keychain with the designer.")
                    .arg(context.load.name.text(), personalKeyVariable));
        }
        context.database.useTokenKey(key);
        context.space.hasTokenKey = true;
    }
    if (const std::optional<QString> objection =
            takesAnyKey ? std::nullopt : objectionToKey(context.database))
        throw context.failure(personalKeyField, *objection);
}

void notePersonalKey(const LoadContext &context)
{
    if (context.shape.personal.isEmpty())
        return;
    const QString table = recordKey(context.table.name);
    const QString records = context.space.tables.read(tokenKeyRecords());
    if (context.database.hasRows(records, "table_name = " + table))
        return;
    if (!context.isTest())
        keepKeyInUse(context.space.project, context.database);
    context.space.tables.insert(tokenKeyRecords(),
                                {.select = {sql("SELECT %1, %2", table, keyCheck(context.dialect))}});
}

} // namespace starwright
