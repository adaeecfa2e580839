#pragma once

#include "model/project.h"

namespace starwright {

/// The Loads that Test, Run and Finalize apply to.
struct RunScope
{
    /// The selected object or package; empty for the whole project.
    QString subject;
    /// Drafts included.
    Names loads;
};

/// A Load; a Table's Loads; those that a Source's or Transformation's rows flow into; or all.
RunScope scopeOf(const Project &project, const ObjectRef &object);
RunScope scopeOfObjects(const Project &project, const QList<ObjectRef> &objects);
RunScope scopeOfPackage(const Project &project, const QString &package);
/// These Loads and all that must run before them.
Names withUpstream(const Project &project, Names loads);
/// These Loads, and those upstream whose Table is still empty, which would make a test pointless.
Names testedWith(const Project &project, const Names &loads, const QHash<Name, qint64> &rowCounts);
/// The finalized Loads, other than these, that would fill the still empty Dimensions which these depend on.
Names unloadedDimensionLoads(const Project &project, const Names &loads,
                             const QHash<Name, qint64> &rowCounts);

} // namespace starwright
