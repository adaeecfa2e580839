#pragma once

#include "tests/support/testwarehouse.h"

#include <QTemporaryDir>

namespace starwright {

/// One line of a scenario that starts in the first column, with the indented lines beneath it.
struct Directive
{
    /// `file:line`
    QString place;
    QString verb;
    QString argument;
    QStringList body;
};

/// With those of each `project` that it names in their place. tests/scenarios/README.md describes the format.
QList<Directive> readScenario(const QString &path);
/// The same for a text whose lines may all be indented alike. `name` stands for the file in `place`.
QList<Directive> parseScenario(const QString &name, const QString &text);
/// The cells of a row. One in double quotes keeps its blanks and bars.
QStringList cellsOf(const QString &line);

class ScenarioPlayer;

/// A throw-away project that scenarios build and run. A test may do its own work between two of them.
class ScenarioFolder
{
public:
    explicit ScenarioFolder(const Connection &warehouse);
    ~ScenarioFolder();
    Q_DISABLE_COPY_MOVE(ScenarioFolder)

    /// Fails the current test at the first thing that goes otherwise than they say.
    void play(const QList<Directive> &directives);
    void play(const QString &text) { play(parseScenario("script", text)); }
    /// From now on the project is changed in this way after it is read from its files.
    void amend(std::function<void(Project &)> change);

    Project project() const;
    QString path(const QString &relative = {}) const { return m_folder.path() + u'/' + relative; }

private:
    QTemporaryDir m_folder;
    std::unique_ptr<ScenarioPlayer> m_player;
};

} // namespace starwright
