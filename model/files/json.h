#pragma once

#include "model/result.h"

#include <nlohmann/json.hpp>

namespace starwright {

using Json = nlohmann::ordered_json;

/// The text of a project file, with `\n` line ends. `file` is for the problem.
Result<QString> decodedText(const QByteArray &content, const QString &file);
/// The JSON object in a file. A key that comes twice is a problem, since one of its values would be lost.
Result<Json> parseJsonObject(const QByteArray &content, const QString &file);
QByteArray indentedJson(const Json &json);

/// `original` with the changes that lead from `base` to `edited`. `base` is what was understood of
/// `original`, so all that was not understood stays, unless the edit replaces it.
Json mergedJson(const Json &original, const Json &base, const Json &edited);

} // namespace starwright
