#include "app/designer/preferences.h"

#include "model/files/projectfolder.h"

namespace starwright {

Appearance Preferences::appearance() const
{
    return Appearance(
        std::clamp(value("appearance").toInt(), int(Appearance::System), int(Appearance::Dark)));
}

void Preferences::setAppearance(Appearance appearance)
{
    setValue("appearance", int(appearance));
}

QStringList Preferences::recentProjects() const
{
    QStringList folders = value("recentProjects").toStringList();
    folders.removeIf([](const QString &folder) { return !ProjectFolder::existsAt(folder); });
    return folders;
}

void Preferences::addRecentProject(const QString &folder)
{
    constexpr int mostRecentProjects = 8;
    QStringList folders = QStringList{folder} + value("recentProjects").toStringList();
    folders.removeDuplicates();
    setValue("recentProjects", folders.mid(0, mostRecentProjects));
}

QString Preferences::guidedProject() const
{
    return value("guidedProject").toString();
}

void Preferences::setGuidedProject(const QString &folder)
{
    setValue("guidedProject", folder);
}

} // namespace starwright
