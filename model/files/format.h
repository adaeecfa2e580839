#pragma once

#include "model/files/json.h"
#include "model/project.h"

namespace starwright {

/// The newest `format` of starwright.json that this version reads, and the one that it writes.
constexpr int projectFormat = 1;

/// Fills an object of the right type from its file's JSON, as far as that can be understood.
Problems readObject(const Json &json, Object &object, const QString &file);
/// The JSON of an object, without its SQL.
Json objectJson(const Object &object);

} // namespace starwright
