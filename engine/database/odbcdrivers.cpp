#include "engine/database/odbcdrivers.h"

#include <odbcinst.h>

#include <mutex>

namespace starwright {
namespace {

/// Without a section, the names of all sections.
QStringList odbcProfile(const char *file, const QString &section = {}, const char *key = nullptr)
{
    // The driver manager keeps which of its files it reads in a global.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    QByteArray buffer(1 << 16, 0);
    SQLGetPrivateProfileString(key ? qUtf8Printable(section) : nullptr, key, "", buffer.data(),
                               int(buffer.size()) - 2, file);
    return QString::fromUtf8(buffer.left(buffer.indexOf(QByteArrayView("\0\0", 2))))
        .split(QChar(0), Qt::SkipEmptyParts);
}

QStringList odbcSections(const char *file)
{
    QStringList names = odbcProfile(file);
    names.removeIf([&](const QString &name) { return odbcProfile(file, name, "Driver").isEmpty(); });
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    return names;
}

} // namespace

QStringList installedOdbcDrivers()
{
    return odbcSections("odbcinst.ini");
}

QStringList odbcDataSources()
{
    return odbcSections("odbc.ini");
}

QString odbcSetting(const ConnectionString &settings, const char *key)
{
    const QString stated = settings.value(key);
    return stated.isEmpty() ? odbcProfile("odbc.ini", settings.value("DSN"), key).value(0) : stated;
}

OdbcFamily odbcDriverFamily(const ConnectionString &settings)
{
    const QString driver = odbcSetting(settings, "Driver");
    const QString library = odbcProfile("odbcinst.ini", driver, "Driver").value(0, driver).section(u'/', -1);
    if (library.contains("psqlodbc"))
        return OdbcFamily::Postgres;
    if (library.contains("maodbc") || library.contains("myodbc"))
        return OdbcFamily::MariaDb;
    return library.contains("sqlite") ? OdbcFamily::Sqlite : OdbcFamily::Other;
}

} // namespace starwright
