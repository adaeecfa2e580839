#pragma once

#include "engine/database/dialect.h"

namespace starwright {

/// The scratch table that holds the key of tokens, as the two padded blocks of RFC 2104.
constexpr auto postgresKeyTable = "sw_token_key";

std::unique_ptr<Dialect> postgresDialect(const QTimeZone &zone);

/// The schema and name of a table as the catalogue has them, as two constants.
QString postgresCatalogueName(const Name &table);
/// What a session must run before it takes the dialect's SQL.
QStringList postgresSessionStatements();
/// From what `format_type` gives. Nothing for a type that is read as its text.
std::optional<Type> typeOfPostgresDeclaration(const QString &declaration);

} // namespace starwright
