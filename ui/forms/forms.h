#pragma once

#include "model/edits.h"
#include "ui/forms/form.h"

namespace starwright {

/// All the settings of a kind of object, a tab each. Those of `ObjectKind::Project` edit its `Settings`.
QList<FormPage> formsFor(ObjectKind kind);
/// The fields of those forms that have these keys, in this order, for a wizard's page.
Form fieldsOf(ObjectKind kind, const QStringList &keys);

/// The edit that turns `before` into what a form made of it. A new name for the object or for one of its
/// columns is carried to what refers to it. It is refused if the new name is taken or malformed.
Result<Edit> formEdit(const Project &project, const Object &before, const Object &after);

} // namespace starwright
