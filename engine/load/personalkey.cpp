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

QByteArray findPersonalKey(const LoadContext &context)
{
    QString key = statedKey(context.space.project);
    const QList<Record> checks = context.database.records(
        sql("SELECT key_check FROM %1 AS t LIMIT 1", context.space.tables.read(tokenKeyRecords())));
    if (key.isEmpty() && !checks.isEmpty())
        key = keyInKeychain(nameOfKeyInUse(checks[0][0]));
    return (key.isEmpty() ? keyInKeychain(personalKeyName(context.space.project)) : key).toUtf8();
}

/// Tells keys apart without giving them away.
QString keyCheck(const LoadContext &context)
{
    return context.dialect.token(context.dialect.typed("'Starwright'", {}));
}

} // namespace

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
        const QByteArray key = takesAnyKey ? newPersonalKey().toUtf8() : findPersonalKey(context);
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
    if (!takesAnyKey
        && context.database.hasRows(context.space.tables.read(tokenKeyRecords()),
                                    "key_check <> " + keyCheck(context))) {
        throw context.failure(
            personalKeyField,
            Tr::tr("The key for personal data is another than the one that made the warehouse's tokens, so "
                   "equal values would no longer match. Give %1 or the keychain the earlier key.")
                .arg(personalKeyVariable));
    }
}

void notePersonalKey(const LoadContext &context)
{
    if (context.shape.personal.isEmpty())
        return;
    const QString table = recordKey(context.table.name);
    const QString records = context.space.tables.read(tokenKeyRecords());
    if (context.database.hasRows(records, "table_name = " + table))
        return;
    if (!context.isTest() && statedKey(context.space.project).isEmpty()
        && !context.database.hasRows(records, "TRUE")) {
        const Result<Done> stored =
            storeSecret(nameOfKeyInUse(context.database.records("SELECT " + keyCheck(context))[0][0]),
                        keyInKeychain(personalKeyName(context.space.project)));
        if (!stored)
            throw Failure(stored.problem());
    }
    context.space.tables.insert(tokenKeyRecords(),
                                {.select = {sql("SELECT %1, %2", table, keyCheck(context))}});
}

} // namespace starwright
