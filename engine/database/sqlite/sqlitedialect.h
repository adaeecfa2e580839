#pragma once

#include "engine/database/dialect.h"

namespace starwright {

std::unique_ptr<Dialect> sqliteDialect();

/// What the file calls a table of the warehouse.
QString sqliteTableName(const Name &table);
/// The inverse of the dialect's `typeName`.
std::optional<Type> typeOfSqliteDeclaration(const QString &declaration);

} // namespace starwright
