#pragma once

#include "ui/theme/theme.h"

#include <QSettings>

namespace starwright {

/// What the designer remembers for its user from one start to the next. None of it belongs to a project.
class Preferences : public QSettings
{
public:
    Preferences() : QSettings("starwright", "designer") {}

    Appearance appearance() const;
    void setAppearance(Appearance appearance);

    /// Folders that still hold a project, latest first.
    QStringList recentProjects() const;
    void addRecentProject(const QString &folder);

    /// The copy of the sample that still shows its hints.
    QString guidedProject() const;
    void setGuidedProject(const QString &folder);
};

} // namespace starwright
