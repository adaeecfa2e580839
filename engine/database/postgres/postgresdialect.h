#pragma once

#include "engine/database/dialect.h"

namespace starwright {

std::unique_ptr<Dialect> postgresDialect(const QTimeZone &zone);

/// What a session must run before it takes the dialect's SQL.
QStringList postgresSessionStatements();
/// From what `format_type` gives. Nothing for a type that is read as its text.
std::optional<Type> typeOfPostgresDeclaration(const QString &declaration);

} // namespace starwright
