#pragma once

#include "engine/sources/catalogue.h"

namespace starwright {

/// One column of a foreign key.
struct ForeignKeyPart
{
    /// The same for the parts of one key, which come in their order.
    QString key;
    DatabaseTable referenced;
    QString column;
    /// Empty for the referenced table's own key.
    QString referencedColumn;
};

/// What a database says of its tables. Its functions throw `Failure`.
class TableCatalogue
{
public:
    virtual ~TableCatalogue() = default;

    virtual DatabaseTables tables() = 0;
    virtual QStringList keyOf(const DatabaseTable &table) = 0;
    virtual QList<ForeignKeyPart> foreignKeysOf(const DatabaseTable &table) = 0;
};

} // namespace starwright
