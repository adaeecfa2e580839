#pragma once

#include "model/name.h"

namespace starwright {

enum class ObjectKind { Project, Source, Transformation, Table, Load, Test };

/// Identifies an object of a project. The default is the project itself.
struct ObjectRef
{
    ObjectKind kind = ObjectKind::Project;
    Name name;

    bool operator==(const ObjectRef &) const = default;
    friend size_t qHash(const ObjectRef &ref, size_t seed = 0)
    {
        return qHash(ref.name, seed + int(ref.kind));
    }
};

enum class Severity { Error, Warning };

/// Something wrong, with the place where it can be put right.
struct Problem
{
    ObjectRef object;
    /// The key in the object's file, such as `sourceId`, `columns[2].type`, `mapping.city` or `sql`.
    QString field;
    /// Whole sentences: what happened, to which object, and what to do.
    QString message;
    /// The database's own words and the statement, where there are any.
    QString details;
    Severity severity = Severity::Error;
    /// Relative to the project folder. Set where a file is at fault, not the object read from it.
    QString file;

    bool operator==(const Problem &) const = default;
};

using Problems = QList<Problem>;

bool hasErrors(const Problems &problems);

} // namespace starwright
