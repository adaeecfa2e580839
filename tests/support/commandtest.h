#pragma once

#include "tests/support/textfiles.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QMap>
#include <QProcess>
#include <QTemporaryDir>

namespace starwright {

struct Ending
{
    /// -1 if a signal ended the process.
    int status = -1;
    QString output;
    QString errors;

    QJsonObject json() const { return QJsonDocument::fromJson(output.toUtf8()).object(); }
    QJsonObject firstLoad() const { return json().value("loads")[0].toObject(); }
};

Ending endingOf(QProcess &process);
/// The files of a project with one Dimension, by their paths.
QMap<QString, QByteArray> smallShop();

/// The base of a test class that starts the program, in a home folder that holds the small project `shop`.
class CommandTest : public QObject
{
protected:
    void startInNewHome();

    QString path(const QString &relative) const { return m_home->filePath(relative); }
    /// A file of the project.
    void write(const QString &file, const QByteArray &content) const
    {
        writeTextFile(path("shop/" + file), content);
    }
    void start(QProcess &process, const QStringList &arguments) const;
    Ending invoke(const QString &arguments) const;

    std::optional<QTemporaryDir> m_home;
    QProcessEnvironment m_environment;
};

} // namespace starwright
