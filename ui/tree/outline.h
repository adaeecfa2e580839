#pragma once

#include "model/project.h"
#include "ui/theme/looks.h"

namespace starwright {

/// One row of the project tree, with those beneath it.
struct OutlineEntry
{
    enum class Role { Section, Folder, Object, Package, Environment };

    Role role = Role::Section;
    /// Unique in the tree, and the same from one edit to the next.
    QString key;
    QString text;
    Look look;
    /// At the right: a count, a schema or a word.
    QString note;
    bool isNoteBadge = false;
    std::optional<Severity> severity;
    /// Of an object; a package or environment has only the name.
    ObjectRef object;
    QList<OutlineEntry> children;

    /// Whether both show the same, with all beneath them.
    bool operator==(const OutlineEntry &other) const;
};

/// Sources, Transformations, Tables, Packages and Environments. With a filter, only the rows whose name or
/// column contains it, and those above them.
QList<OutlineEntry> outlineOf(const Project &project, const Problems &problems, const Name &environment,
                              const QString &filter);

/// What the project's own connections are called beside its environments.
QString defaultEnvironmentLabel();

} // namespace starwright
