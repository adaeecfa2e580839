#include "engine/load/personalkey.h"

#include "engine/deploy/records.h"
#include "engine/load/loadcontext.h"
#include "engine/secrets/keychain.h"
#include "model/tr.h"

#include <QRandomGenerator>

namespace starwright {
namespace {

QByteArray findPersonalKey(const Project &project)
{
    if (const QString stated = qEnvironmentVariable(personalKeyVariable).trimmed(); !stated.isEmpty())
        return stated.toUtf8();
    const Result<std::optional<QString>> kept = readSecret(personalKeyName(project));
    return kept ? kept->value_or(QString()).trimmed().toUtf8() : QByteArray();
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
        const QByteArray key =
            takesAnyKey ? newPersonalKey().toUtf8() : findPersonalKey(context.space.project);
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
    const QString table = recordKey(context.table.name);
    if (!context.shape.personal.isEmpty()
        && !context.database.hasRows(context.space.tables.read(tokenKeyRecords()), "table_name = " + table))
        context.space.tables.write(tokenKeyRecords(),
                                   {"INSERT INTO ", sql(" VALUES (%1, %2)", table, keyCheck(context))});
}

} // namespace starwright
