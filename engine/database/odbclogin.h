#pragma once

#include "engine/database/odbcdrivers.h"
#include "engine/failure.h"
#include "model/settings.h"

namespace starwright {

/// What it takes to open an ODBC connection. There is none for a connection that may not be opened.
class OdbcLogin
{
public:
    /// It throws a `Failure`. A password that is `tried` takes the place of the connection's.
    explicit OdbcLogin(const Connection &connection, std::optional<QString> tried = {});

    const ConnectionString &settings() const { return m_settings; }
    OdbcFamily family() const { return m_family; }
    const std::optional<QString> &password() const { return m_password; }

    Failure refusal(const QString &reason, const QString &details = {}) const;
    /// The same from a driver's own words, with advice and without the password.
    Failure failureToOpen(QString words) const;

private:
    Name m_name;
    ConnectionString m_settings;
    OdbcFamily m_family = OdbcFamily::Other;
    std::optional<QString> m_password;
    QString m_keychainTrouble;
};

} // namespace starwright
