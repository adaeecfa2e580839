#pragma once

#include "model/project.h"
#include "model/scenario/directive.h"

#include <QDir>
#include <QJsonObject>

namespace starwright {

/// The project that a scenario plays on, in a throw-away folder. Its functions throw `Failure`.
class ScenarioProject
{
public:
    /// It starts as `model`, with no connection but this warehouse, and with Sources that have no rows.
    ScenarioProject(const QString &folder, const Project &model, const Connection &warehouse);

    Project project() const;
    /// From now on the project is read from files in the folder, which others may then open and change too.
    void writeFiles();

    void define(const Directive &directive);
    void changeSettings(const Directive &directive);
    void give(const Directive &directive) const;
    void useKey(const QString &key) { m_start.throwAwayKey = key; }

private:
    void write(const QString &path, const QByteArray &content) const;
    void merge(const QString &path, const QJsonObject &keys);
    void replaceRows(const Source &source, const Directive &directive) const;

    QDir m_folder;
    Project m_start;
    /// Of the JSON files, once there are any.
    QHash<QString, QJsonObject> m_files;
    QHash<std::pair<QString, Name>, QString> m_paths;
};

} // namespace starwright
