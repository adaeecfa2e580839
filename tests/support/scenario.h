#pragma once

#include "tests/support/testwarehouse.h"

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
/// The cells of a row. One in double quotes keeps its blanks and bars.
QStringList cellsOf(const QString &line);

/// Plays a scenario in an empty folder, and returns what first went otherwise than it says; empty if nothing did.
QString playScenario(const QString &path, const QString &folder, const Connection &warehouse);

} // namespace starwright
