#include "engine/database/odbclogin.h"

#include "engine/secrets/connectiongate.h"
#include "engine/secrets/passwords.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

/// A project may come from anyone, so it cannot name code of its own to be loaded.
QString settingThatLoadsCode(const ConnectionString &settings)
{
    const QString written = settings.toString();
    static const QRegularExpression loading(
        R"((?:^|;)(FILEDSN|SAVEFILE|LoadExt|PLUGIN_DIR|Tracefile|Driver(?==\{?+(?!/usr/|/opt/)[^;]*/|=[^;]*\.\.))=)",
        QRegularExpression::CaseInsensitiveOption);
    return loading.match(written).captured(1);
}

QString adviceOnOpening(const ConnectionString &settings, bool hasPassword, const QString &reason)
{
    const QString driver = settings.value("Driver");
    const QString dsn = settings.value("DSN");
    if (!driver.isEmpty() && !driver.contains(u'/')
        && !installedOdbcDrivers().contains(driver, Qt::CaseInsensitive))
        return Tr::tr("No ODBC driver named %1 is installed. These are: %2.")
            .arg(driver, installedOdbcDrivers().join(", "));
    if (!dsn.isEmpty() && !odbcDataSources().contains(dsn, Qt::CaseInsensitive))
        return Tr::tr(
                   "This computer has no DSN named %1. Add it to ~/.odbc.ini, or name a driver and a server.")
            .arg(dsn);
    if (!hasPassword && reason.contains("password", Qt::CaseInsensitive)) {
        return Tr::tr("No password is saved for this connection string. Enter it under Connections in the "
                      "designer, or name a passwordVariable.");
    }
    return {};
}

} // namespace

OdbcLogin::OdbcLogin(const Connection &connection, std::optional<QString> tried)
    : m_name(connection.name), m_settings(connection.connectionString), m_password(std::move(tried))
{
    if (!connection.throwAwayDatabase.isEmpty())
        m_settings.set("Database", connection.throwAwayDatabase);
    if (const QString key = settingThatLoadsCode(m_settings); !key.isEmpty()) {
        throw refusal(
            Tr::tr("its setting %1 names a file for the driver manager to load or write, which a project "
                   "may not. Put the setting in a DSN, and name that.")
                .arg(key));
    }
    if (!passesConnectionGate(connection))
        throw refusal(Tr::tr("you have not allowed it for this project yet. Allow it, and try again."));
    m_family = odbcDriverFamily(m_settings);
    if (m_password || m_family == OdbcFamily::Sqlite)
        return;

    if (const Result<std::optional<QString>> saved = passwordOf(connection))
        m_password = *saved;
    else
        m_keychainTrouble = saved.problem().message;
    if (!m_password && !connection.passwordVariable.isEmpty()) {
        throw refusal(Tr::tr("the environment variable %1, which is to hold its password, is not set.")
                          .arg(connection.passwordVariable));
    }
}

Failure OdbcLogin::refusal(const QString &reason, const QString &details) const
{
    return Failure({.field = "connections." + m_name.text(),
                    .message = Tr::tr("The connection “%1” cannot be opened: %2").arg(m_name.text(), reason),
                    .details = details});
}

Failure OdbcLogin::failureToOpen(QString words) const
{
    static const QRegularExpression vendors(R"(^(\[[^\]]*\])+)");
    if (m_password && m_password->size() > 3)
        words.replace(*m_password, "…");
    words = words.simplified().remove(vendors);
    const QString advice = adviceOnOpening(m_settings, m_password.has_value(), words);
    return refusal(advice.isEmpty() ? words : words + (words.endsWith(u'.') ? " " : ". ") + advice,
                   m_keychainTrouble);
}

} // namespace starwright
