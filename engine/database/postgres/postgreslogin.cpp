#include "engine/database/postgres/postgreslogin.h"

#include "model/tr.h"

#include <postgresql/libpq-fe.h>

namespace starwright {
namespace {

/// The driver has several names for a setting. Any of them in the connection string overrules the DSN.
QString driverSetting(const ConnectionString &settings, const QStringList &names)
{
    QString value = settings.value(settings.keyAmong(names));
    for (qsizetype i = 0; value.isEmpty() && i < names.size(); ++i)
        value = odbcSetting(settings, qPrintable(names[i]));
    return value;
}

/// How the driver keeps a password in a DSN, and older versions of it their statements.
QString percentDecoded(QString text)
{
    return QString::fromUtf8(QByteArray::fromPercentEncoding(text.replace(u'+', u' ').toUtf8()));
}

/// The driver takes a mode's first letters for it. A word that it does not know is left for libpq to refuse.
QString sslMode(const QString &stated)
{
    static const QHash<QString, QString> modes = {{"d", "disable"},    {"a", "allow"},
                                                  {"p", "prefer"},     {"r", "require"},
                                                  {"vc", "verify-ca"}, {"vf", "verify-full"}};
    const QString mode = stated.toLower();
    return modes.value(mode.left(mode.startsWith(u'v') ? 2 : 1), mode);
}

void addLibpqOptions(QMap<QByteArray, QByteArray> &keywords, const OdbcLogin &login)
{
    // Its complaint is not passed on, as it may quote a password.
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption *)> options(
        PQconninfoParse(qUtf8Printable(driverSetting(login.settings(), {"pqopt", "D5"})), nullptr),
        PQconninfoFree);
    if (!options)
        throw login.refusal(Tr::tr("its setting pqopt is not a list of libpq's keyword=value pairs."));
    for (const PQconninfoOption *option = options.get(); option->keyword; ++option) {
        if (!option->val)
            continue;
        if (keywords.value(option->keyword, option->val) != option->val) {
            throw login.refusal(Tr::tr("it states %1 twice, once in pqopt. Take one of the two out.")
                                    .arg(QString::fromUtf8(option->keyword)));
        }
        keywords.insert(option->keyword, option->val);
    }
}

} // namespace

QMap<QByteArray, QByteArray> libpqKeywords(const OdbcLogin &login)
{
    const ConnectionString &settings = login.settings();
    QMap<QByteArray, QByteArray> keywords;
    const auto add = [&](const char *keyword, const QString &value) {
        if (!value.isEmpty())
            keywords.insert(keyword, value.toUtf8());
    };
    add("host", driverSetting(settings, {"Servername", "Server"}));
    add("port", driverSetting(settings, {"Port"}));
    add("dbname", driverSetting(settings, {"Database", "DX"}));
    add("user", driverSetting(settings, {"UID", "Username"}));
    add("sslmode", sslMode(driverSetting(settings, {"SSLmode", "CA"})));
    const QString stated = settings.value(settings.keyAmong({"PWD", "Password"}));
    add("password", login.password().value_or(
                        stated.isEmpty() ? percentDecoded(odbcSetting(settings, "Password")) : stated));
    const auto addSeconds = [&](const char *keyword, const QStringList &names) {
        if (const int seconds = driverSetting(settings, names).toInt(); seconds > 0)
            add(keyword, QString::number(seconds));
    };
    addSeconds("keepalives_idle", {"KeepaliveTime", "D1"});
    addSeconds("keepalives_interval", {"KeepaliveInterval", "D2"});
    addLibpqOptions(keywords, login);
    keywords.insert("connect_timeout", keywords.value("connect_timeout", "15"));
    keywords.insert("client_encoding", "UTF8");
    return keywords;
}

QString openingStatements(const ConnectionString &settings)
{
    const QString text = driverSetting(settings, {"ConnSettings", "A6"});
    return text.contains(u' ') ? text : percentDecoded(text);
}

bool isReadOnlyLogin(const ConnectionString &settings)
{
    return driverSetting(settings, {"ReadOnly", "A0"}).startsWith(u'1');
}

} // namespace starwright
