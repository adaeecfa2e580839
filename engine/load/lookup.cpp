#include "engine/load/lookup.h"

namespace starwright {
namespace {

QString escapedKeyPart(const QString &text)
{
    return sql(R"(replace(replace(%1, '\', '\\'), '|', '\|'))", text);
}

} // namespace

QString lookUp(const LoadContext &context, SelectLayers &layers, const Reference &reference,
               const QString &sourceId, const QString &moment)
{
    WarehouseTables &tables = context.space.tables;
    const Database::Lookup member = context.database.lookUp(tables.read(storedTable(*reference.dimension)),
                                                            reference.sourceSystem, sourceId, layers.alias());
    layers.join(SelectLayers::Found, member.join);
    if (!reference.isToHistory)
        return layers.add(SelectLayers::Found, member.key);

    const QString history = tables.read(storedHistory(*reference.dimension));
    const auto version = [&](const QString &condition, const char *order) {
        return sql("(SELECT h.version_key FROM %1 AS h WHERE h.surrogate_key = %2%3 ORDER BY h.valid_from %4 "
                   "LIMIT 1)",
                   history, member.key, condition, order);
    };
    const QString until =
        sql("coalesce(%1, %2)", moment, context.dialect.constant(endOfTime, {TypeKind::TimestampTz}));
    return layers.add(
        SelectLayers::Found,
        sql("coalesce(%1, %2)", version(" AND h.valid_from <= " + until, "DESC"), version("", "ASC")));
}

QString sourceIdOf(const Dialect &dialect, const QList<Expression> &parts)
{
    QStringList texts;
    for (const Expression &part : parts) {
        const QString text = dialect.spelled(part, Spelling::Fixed);
        const bool isFreeText = !part.type || part.type->kind == TypeKind::Text;
        texts.append(isFreeText && parts.size() > 1 ? escapedKeyPart(text) : text);
    }
    return sql("(%1)%2", texts.join(" || '|' || "), dialect.byteOrder());
}

QString derivedKey(const Dialect &dialect, const QString &sourceSystem, const QString &sourceId)
{
    return dialect.hashKey(sql("%1 || '|' || %2", escapedKeyPart(literal(sourceSystem)), sourceId));
}

} // namespace starwright
