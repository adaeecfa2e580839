#include "engine/database/sqlite/sqlitedialect.h"

#include "engine/database/sqlite/keyjoiner.h"

namespace starwright {
namespace {

QString sqliteIdentifier(QString name)
{
    return u'"' + name.replace(u'"', "\"\"") + u'"';
}

/// Each name gives the affinity of the type's stored form, and lets the type be read back from a query.
QString sqliteTypeName(Type type)
{
    switch (type.kind) {
    case TypeKind::Text: return "TEXT";
    case TypeKind::Integer: return "INTEGER";
    case TypeKind::Decimal: return sql("DECIMAL_REAL(%1,%2)", type.precision, type.scale);
    case TypeKind::Real: return "REAL";
    case TypeKind::Boolean: return "BOOLEAN_INT";
    case TypeKind::Date: return "DATE_TEXT";
    case TypeKind::Timestamp: return "TIMESTAMP_TEXT";
    case TypeKind::TimestampTz: return "TIMESTAMPTZ_TEXT";
    case TypeKind::Binary: return "BLOB";
    }
    Q_UNREACHABLE();
}

QString typeArgument(std::optional<Type> type)
{
    return literal(type ? type->toString() : QString());
}

/// The `sw_` functions are those that the files beside this one add.
class SqliteDialect final : public Dialect
{
public:
    QString quoted(const Name &name) const override { return sqliteIdentifier(name.text()); }

    QString table(const Name &name) const override
    {
        return "main." + sqliteIdentifier(sqliteTableName(name));
    }

    QString scratchTable(const QString &name) const override { return "temp." + name; }
    std::optional<QString> objectionTo(const QString &) const override { return {}; }
    QString typeName(Type type) const override { return sqliteTypeName(type); }
    QString byteOrder() const override { return {}; }
    QString typed(const QString &constant, Type) const override { return constant; }

    QString constant(const QString &spelling, Type type) const override
    {
        // SQLite's own parser does not always find the nearest double.
        return type.isNumber() ? converted({literal(spelling), Type()}, type, Loss::None) : literal(spelling);
    }

    QStringList createSchemaOf(const Name &) const override { return {}; }

    QString createIndex(const QString &name, const QString &table, const QStringList &columns,
                        bool isUnique) const override
    {
        // Here the index names the database, and the table does not.
        return sql("CREATE %1 %2.%3 ON %4 (%5)", isUnique ? "UNIQUE INDEX" : "INDEX",
                   table.section(u'.', 0, 0), sqliteIdentifier(name), table.section(u'.', 1),
                   commas(columns));
    }

    QStringList analyse(const QString &) const override { return {}; }
    QString fence() const override { return " LIMIT -1 OFFSET 0"; }

    QString converted(const Expression &value, Type to, Loss loss) const override
    {
        return sql("sw_convert(%1, %2, %3, %4)", value.text, typeArgument(value.type), typeArgument(to),
                   int(loss));
    }

    QString hasMoreDecimals(const Expression &value, int scale) const override
    {
        return sql("sw_has_more_decimals(%1, %2)", value.text, scale);
    }

    QString spelled(const Expression &value, Spelling spelling) const override
    {
        if (spelling == Spelling::Fixed && (value.type == Type() || value.type == Type{TypeKind::Integer}))
            return sql("CAST(%1 AS TEXT)", value.text);
        return sql("sw_spell(%1, %2, %3)", value.text, typeArgument(value.type), int(spelling));
    }

    QString joined(const QList<Expression> &parts, Joining joining) const override
    {
        return joinCall(parts, joining);
    }
    QString endOfDay(const QString &date) const override { return sql("(%1 || ' 23:59:59.999999')", date); }
    QString hashKey(const QString &text) const override { return sql("sw_hash_key(%1)", text); }
    QString sha256(const QString &text) const override { return sql("sw_sha256(%1)", text); }
    QString md5(const QString &text) const override { return sql("sw_md5(%1)", text); }
    QString token(const QString &text) const override { return sql("sw_token(%1)", text); }
    QString matchFunction() const override { return "sw_matches"; }
    QString jsonString(const QString &text) const override { return sql("json_quote(%1)", text); }

    QString jsonValue(const QString &object, const Name &key) const override
    {
        // A path cannot name a key that holds a quote.
        return sql("(SELECT j.value FROM json_each(%1) AS j WHERE j.key = %2)", object, literal(key.text()));
    }

    QString contains(const QString &text, const QString &part) const override
    {
        return sql("sw_contains(%1, %2)", text, literal(part));
    }

    QString repeats(const QStringList &columns) const override
    {
        return sql("sw_repeats(%1)", commas(columns));
    }
};

} // namespace

std::unique_ptr<Dialect> sqliteDialect()
{
    return std::make_unique<SqliteDialect>();
}

QString sqliteTableName(const Name &table)
{
    return table.schema().isEmpty() ? table.text() : table.schema() + u'_' + table.local();
}

std::optional<Type> typeOfSqliteDeclaration(const QString &declaration)
{
    if (declaration.startsWith("DECIMAL_REAL"))
        return Type::parse("decimal" + declaration.mid(declaration.indexOf(u'(')));
    for (int kind = 0; kind <= int(TypeKind::Binary); ++kind) {
        if (declaration == sqliteTypeName({TypeKind(kind)}))
            return Type{TypeKind(kind)};
    }
    return {};
}

} // namespace starwright
