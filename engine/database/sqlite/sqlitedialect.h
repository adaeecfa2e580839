#pragma once

#include "engine/database/dialect.h"

namespace starwright {

std::unique_ptr<Dialect> sqliteDialect();

/// The inverse of the dialect's `typeName`.
std::optional<Type> typeOfSqliteDeclaration(const QString &declaration);

} // namespace starwright
