#include "model/connectionstring.h"

#include <QRegularExpression>

namespace starwright {

ConnectionString::ConnectionString(const QString &text)
{
    static const QRegularExpression setting(R"(([^=;]+)(?:=\s*(\{(?:[^}]|\}\})*+\}(?=\s*(?:;|$))|[^;]*))?)");
    for (const QRegularExpressionMatch &match : setting.globalMatch(text)) {
        const QString key = match.captured(1).trimmed();
        if (match.hasCaptured(2))
            m_settings.append({key, match.captured(2).trimmed()});
        else if (!key.isEmpty())
            m_settings.append({"DSN", key});
    }
}

QString ConnectionString::toString() const
{
    QStringList pieces;
    for (const Setting &setting : m_settings)
        pieces.append(setting.key + u'=' + setting.value);
    return pieces.join(u';');
}

QString ConnectionString::value(const QString &key) const
{
    for (const Setting &setting : m_settings) {
        if (!setting.is(key))
            continue;
        const bool isBraced = setting.value.startsWith(u'{') && setting.value.endsWith(u'}');
        return isBraced ? setting.value.sliced(1).chopped(1).replace("}}", "}") : setting.value;
    }
    return {};
}

QString ConnectionString::keyAmong(const QStringList &keys) const
{
    const auto present =
        std::ranges::find_if(keys, [&](const QString &key) { return !value(key).isEmpty(); });
    return present == keys.end() ? keys.first() : *present;
}

void ConnectionString::set(const QString &key, const QString &value)
{
    static const QRegularExpression needsBraces(R"([;{}]|^\s|\s$)");
    const auto isKey = [&](const Setting &setting) { return setting.is(key); };
    const qsizetype place = std::ranges::find_if(m_settings, isKey) - m_settings.begin();
    m_settings.removeIf(isKey);
    if (value.isEmpty())
        return;
    Setting setting{key, value};
    if (setting.is("Driver") || value.contains(needsBraces))
        setting.value = braced(value);
    m_settings.insert(setting.is("Driver") || setting.is("DSN") ? 0 : place, setting);
}

std::optional<QString> ConnectionString::takePassword()
{
    const QStringList keys = {"PWD", "Password"};
    const QString password = value(keyAmong(keys));
    for (const QString &key : keys)
        set(key, {});
    return password.isEmpty() ? std::nullopt : std::optional(password);
}

QString ConnectionString::braced(QString value)
{
    return u'{' + value.replace(u'}', "}}") + u'}';
}

} // namespace starwright
