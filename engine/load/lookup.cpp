#include "engine/load/lookup.h"

namespace starwright {

QString lookUp(const LoadContext &context, SelectLayers &layers, const Reference &reference,
               const QString &sourceId, const QString &moment)
{
    WarehouseTables &tables = context.space.tables;
    const QString dimension = tables.read(storedTable(*reference.dimension));
    const Database::Lookup member =
        context.database.lookUp(dimension, reference.sourceSystem, sourceId, layers.alias());
    layers.join(SelectLayers::Found, member.join);
    layers.recipe.define(member.key, RowRecipe::LookUp{dimension, reference.sourceSystem}, {sourceId});
    if (!reference.isToHistory)
        return layers.add(SelectLayers::Found, member.key);
    const QString history = tables.read(storedHistory(*reference.dimension));
    const QString end = context.dialect.constant(endOfTime, {TypeKind::TimestampTz});
    const auto version = [&](const QString &key, const QString &at) {
        return versionAt(history, key, sql("coalesce(%1, %2)", at, end));
    };
    return layers.add(SelectLayers::Found,
                      layers.recipe.define(version(member.key, moment), RowRecipe::Probe{version("?1", "?2")},
                                           {member.key, moment}));
}

QString versionAt(const QString &history, const QString &surrogateKey, const QString &moment)
{
    const auto version = [&](const QString &condition, const char *order) {
        return sql("(SELECT h.version_key FROM %1 AS h WHERE h.surrogate_key = %2%3 ORDER BY h.valid_from %4 "
                   "LIMIT 1)",
                   history, surrogateKey, condition, order);
    };
    return sql("coalesce(%1, %2)", version(" AND h.valid_from <= " + moment, "DESC"), version("", "ASC"));
}

} // namespace starwright
