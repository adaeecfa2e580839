#pragma once

#include "model/problem.h"

namespace starwright {

enum class TransformationType { Manual, Regular, Union, Calendar };

/// One SELECT over other objects of the project.
struct Transformation
{
    Name name;
    Name id;
    QString description;
    TransformationType type = TransformationType::Manual;
    QString sql;

    ObjectRef ref() const { return {ObjectKind::Transformation, name}; }
    bool operator==(const Transformation &) const = default;
};

} // namespace starwright
