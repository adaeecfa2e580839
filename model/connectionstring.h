#pragma once

#include <QStringList>

#include <optional>

namespace starwright {

/// The settings of an ODBC connection string, in their order. Keys compare ignoring case.
class ConnectionString
{
public:
    explicit ConnectionString(const QString &text);

    QString toString() const;
    /// Without its braces; empty if the key is absent.
    QString value(const QString &key) const;
    /// The first of these keys that is present, or else the first: drivers have several names for one thing.
    QString keyAmong(const QStringList &keys) const;
    /// An empty value removes the key.
    void set(const QString &key, const QString &value);
    /// Removes `PWD` and `Password`, and gives what they held.
    std::optional<QString> takePassword();

    /// A value as it must be written to be read whole.
    static QString braced(QString value);

private:
    struct Setting
    {
        QString key;
        /// As it is written.
        QString value;

        bool is(const QString &wanted) const { return key.compare(wanted, Qt::CaseInsensitive) == 0; }
    };

    QList<Setting> m_settings;
};

} // namespace starwright
