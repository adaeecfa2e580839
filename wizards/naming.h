#pragma once

#include "model/project.h"

namespace starwright {

/// What an object is about: its name without the schema and a prefix such as `V_` or `DIM_`.
QString subjectOf(const Name &object);

/// The first Transformation, or else Source, that nothing reads yet; failing that, any object.
Name proposeInput(const Project &project);

Name proposeTransformationName(const Project &project, const Name &input);
/// In the schema that Tables of this kind are in already.
Name proposeTableName(const Project &project, const Name &input, TableKind kind);
Name proposeLoadName(const Project &project, const Table &table);
/// The package that Loads into this kind of Table are in already, or else a new one.
QString proposePackage(const Project &project, TableKind kind);

} // namespace starwright
