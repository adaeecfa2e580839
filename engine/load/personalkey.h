#pragma once

#include "model/project.h"

namespace starwright {

struct LoadContext;

constexpr auto personalKeyVariable = "STARWRIGHT_PII_KEY";
/// The `Problem::field` of a run or test that is refused for a missing key, or for another one than before.
constexpr auto personalKeyField = "piiKey";

/// The name under which the keychain holds the key of this project's warehouse.
QString personalKeyName(const Project &project);
/// 256 random bits as text.
QString newPersonalKey();

/// Where the Load handles personal data, gives the database the key: the variable's, or else the keychain's.
/// It fails if there is none, or if the warehouse's tokens were made with another.
void usePersonalKey(const LoadContext &context);
/// Notes, in the load's transaction, which key made the table's tokens.
void notePersonalKey(const LoadContext &context);

} // namespace starwright
