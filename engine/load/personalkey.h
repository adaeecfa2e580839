#pragma once

#include "model/project.h"

namespace starwright {

class Database;
class Dialect;
struct LoadContext;

constexpr auto personalKeyVariable = "STARWRIGHT_PII_KEY";
/// The `Problem::field` of a run or test that is refused for a missing key, or for another one than before.
constexpr auto personalKeyField = "piiKey";

/// The name under which the keychain holds the key of this project's warehouse.
QString personalKeyName(const Project &project);
/// 256 random bits as text.
QString newPersonalKey();

/// The variable's key, or else the keychain's; empty if there is none.
QByteArray findPersonalKey(const Project &project, Database &database);
/// SQL for a token that tells keys apart without giving them away.
QString keyCheck(const Dialect &dialect);
/// Why the key that the database was given will not do, if the warehouse's tokens were made with another.
std::optional<QString> objectionToKey(Database &database);
/// Before a warehouse gets its first tokens, lets the keychain find their key by the warehouse.
void keepKeyInUse(const Project &project, Database &database);

/// Where the Load handles personal data, gives the database the key: the variable's, or else the keychain's.
/// It fails if there is none, or if the warehouse's tokens were made with another.
void usePersonalKey(const LoadContext &context);
/// Notes, in the load's transaction, which key made the table's tokens.
void notePersonalKey(const LoadContext &context);

} // namespace starwright
