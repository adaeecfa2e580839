#pragma once

#include "engine/database/dialect.h"

#include <QSet>

namespace starwright {

/// A user's SQL as the database needs it. Each object's name gives way to what `relationOf` returns for it,
/// and each quoted name to the dialect's identifier. Since the model's names ignore case, a name takes the
/// spelling that it has in `spellings`, to which new ones are added. Comments and a closing semicolon are
/// left out.
QString rewritten(const QString &text, const Dialect &dialect, QSet<Name> &spellings,
                  const std::function<QString(const Name &)> &relationOf);

/// SQL of the dialect in which `min` and `max` compare text by its bytes, whatever the database's collation.
QString withExtremesByBytes(const QString &text, const Dialect &dialect);

} // namespace starwright
