#include "engine/secrets/passwords.h"

#include "engine/secrets/keychain.h"
#include "model/connectionstring.h"

#include <QHash>

#include <mutex>

namespace starwright {
namespace {

/// Those that the keychain would not take.
struct UnsavedPasswords
{
    std::mutex mutex;
    QHash<QString, QString> byName;
};

UnsavedPasswords &unsavedPasswords()
{
    static UnsavedPasswords passwords;
    return passwords;
}

void keepUnsaved(const QString &name, const std::optional<QString> &password)
{
    UnsavedPasswords &unsaved = unsavedPasswords();
    const std::scoped_lock lock(unsaved.mutex);
    if (password)
        unsaved.byName.insert(name, *password);
    else
        unsaved.byName.remove(name);
}

QString passwordName(const Connection &connection)
{
    ConnectionString settings(connection.connectionString);
    settings.takePassword();
    return "odbc " + settings.toString();
}

} // namespace

Result<std::optional<QString>> passwordOf(const Connection &connection)
{
    const QByteArray variable = connection.passwordVariable.toLocal8Bit();
    if (!variable.isEmpty() && qEnvironmentVariableIsSet(variable))
        return std::optional(qEnvironmentVariable(variable));
    const QString name = passwordName(connection);
    {
        UnsavedPasswords &unsaved = unsavedPasswords();
        const std::scoped_lock lock(unsaved.mutex);
        if (unsaved.byName.contains(name))
            return std::optional(unsaved.byName.value(name));
    }
    return readSecret(name);
}

Result<Done> savePassword(const Connection &connection, const QString &password)
{
    const QString name = passwordName(connection);
    Result<Done> stored = storeSecret(name, password);
    keepUnsaved(name, stored ? std::nullopt : std::optional(password));
    return stored;
}

Result<Done> forgetPassword(const Connection &connection)
{
    keepUnsaved(passwordName(connection), {});
    return removeSecret(passwordName(connection));
}

} // namespace starwright
