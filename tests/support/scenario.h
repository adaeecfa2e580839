#pragma once

#include "engine/scenarios/scenarioplayer.h"
#include "tests/support/testwarehouse.h"

#include <QTemporaryDir>

namespace starwright {

QList<Directive> readScenario(const QString &path);

/// A throw-away project that scenarios build and run, each run held to the promises that need no
/// expectation. A test may do its own work between two scenarios.
class ScenarioFolder
{
public:
    explicit ScenarioFolder(const Connection &warehouse);

    /// Fails the current test if anything goes otherwise than they say.
    void play(const QList<Directive> &directives);
    /// The same for a text whose lines may all be indented alike.
    void play(const QString &text);
    /// From now on the project is changed in this way after it is read from its files.
    void amend(std::function<void(Project &)> change) { m_player.hooks.amend = std::move(change); }
    /// From now on each run is also undone and done again.
    void undoEachRun();

    Project project() const { return m_player.project(); }
    QString path(const QString &relative = {}) const { return m_folder.path() + u'/' + relative; }

private:
    QTemporaryDir m_folder;
    ScenarioPlayer m_player;
};

} // namespace starwright
