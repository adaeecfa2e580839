#pragma once

#include "model/edits.h"

namespace starwright {

/// What became of one file's object. An added one has no `before`, and a deleted one no `after`.
struct ObjectChange
{
    std::optional<Object> before;
    std::optional<Object> after;

    const Object &either() const { return after ? *after : *before; }
};

using ObjectChanges = QList<ObjectChange>;

/// The objects whose files would differ.
ObjectChanges changesBetween(const Project &before, const Project &after);
Edit editBetween(const Project &before, const Project &after);

/// Whose value stands where two changed the same setting.
enum class Precedence { Project, Changes };

/// Makes changes in a project that others may have changed since, setting by setting. Returns those that
/// clashed with theirs.
ObjectChanges replayChanges(Project &project, const ObjectChanges &changes, Precedence precedence);

/// Settings that hold a password are left out.
QByteArray writtenChanges(const ObjectChanges &changes);
/// What cannot be understood is left out.
ObjectChanges readChanges(const QByteArray &written);

} // namespace starwright
