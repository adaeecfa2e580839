#include "engine/database/postgres/postgresdialect.h"

#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

constexpr int maxIdentifierBytes = 63;

/// Plain names are in lower case, so that nobody has to quote them.
QString folded(const QString &name)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern("[A-Za-z_][A-Za-z0-9_]*"));
    return plain.match(name).hasMatch() ? name.toLower() : name;
}

QString schemaOf(const Name &table)
{
    return table.schema().isEmpty() ? QString("starwright") : table.schema();
}

/// A value of a type that the model does not have counts as its text.
Expression known(const Expression &value)
{
    return value.type ? value : Expression{sql("CAST(%1 AS text)", value.text), Type()};
}

QString onlyIf(const QString &condition, const QString &value)
{
    return sql("CASE WHEN %1 THEN %2 END", condition, value);
}

QString asNumeric(const Expression &value)
{
    // The cast from a double keeps 15 digits.
    QString cast = sql("CAST(%1 AS numeric)", value.text);
    if (value.type->isNumber())
        return cast;
    if (value.type->kind == TypeKind::Boolean)
        return sql("CAST(CAST(%1 AS integer) AS numeric)", value.text);
    if (value.type->kind == TypeKind::Text)
        return onlyIf(
            sql(R"(%1 ~ '^\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?\s*$')", value.text), cast);
    return "CAST(NULL AS numeric)";
}

QString asNumber(const Expression &value, Type to, Loss loss)
{
    const QString number = asNumeric(value);
    if (to.kind == TypeKind::Integer) {
        if (value.type->kind == TypeKind::Integer)
            return sql("CAST(%1 AS bigint)", value.text);
        return onlyIf(
            sql("%1 = trunc(%1) AND %1 BETWEEN -9223372036854775808 AND 9223372036854775807", number),
            sql("CAST(%1 AS bigint)", number));
    }
    if (to.kind == TypeKind::Real) {
        if (value.type->kind == TypeKind::Real)
            return onlyIf(sql("abs(%1) < 'Infinity'", value.text), value.text);
        if (value.type->kind == TypeKind::Integer) {
            const QString real = sql("CAST(%1 AS double precision)", value.text);
            return onlyIf(
                sql("CASE WHEN %1 < 9223372036854775807 THEN CAST(%1 AS bigint) = %2 END", real, value.text),
                real);
        }
        return onlyIf(sql("%1 = 0 OR abs(%1) BETWEEN 1e-307 AND 1e308", number),
                      sql("CAST(%1 AS double precision)", number));
    }
    const QString rounded = sql("round(%1, %2)", number, to.scale);
    QStringList fits = {sql("abs(%1) < 1e%2", rounded, to.precision - to.scale)};
    if (loss != Loss::Rounding)
        fits.append(sql("%1 = %2", rounded, number));
    return onlyIf(allOf(fits), rounded);
}

QString asBoolean(const Expression &value)
{
    if (value.type->kind == TypeKind::Boolean)
        return value.text;
    if (value.type->kind == TypeKind::Text) {
        return sql("CASE lower(btrim(%1)) WHEN 'true' THEN TRUE WHEN '1' THEN TRUE WHEN 'false' THEN FALSE "
                   "WHEN '0' THEN FALSE END",
                   value.text);
    }
    return sql("CASE %1 WHEN 1 THEN TRUE WHEN 0 THEN FALSE END", asNumeric(value));
}

QString zoneSql(const QTimeZone &zone)
{
    // As a name, PostgreSQL would take UTC+02:00 to be west of Greenwich.
    const QString id = QString::fromUtf8(zone.id());
    const bool isOffset = id.startsWith("UTC+") || id.startsWith("UTC-");
    return isOffset ? "INTERVAL " + literal(id.mid(3)) : literal(id);
}

class PostgresDialect final : public Dialect
{
public:
    explicit PostgresDialect(const QTimeZone &zone) : m_zone(zoneSql(zone)) {}

    QString quoted(const Name &name) const override
    {
        return u'"' + folded(name.text()).replace(u'"', "\"\"") + u'"';
    }

    QString table(const Name &name) const override
    {
        return quoted(schemaOf(name)) + u'.' + quoted(name.local());
    }
    QString scratchTable(const QString &name) const override { return "pg_temp." + name; }

    std::optional<QString> objectionTo(const QString &identifier) const override
    {
        const qsizetype bytes = identifier.toUtf8().size();
        if (bytes <= maxIdentifierBytes)
            return {};
        return Tr::tr("The name “%1” is %2 bytes long, and PostgreSQL keeps only %3. Shorten it.")
            .arg(identifier, QString::number(bytes), QString::number(maxIdentifierBytes));
    }

    QString typeName(Type type) const override;
    QString byteOrder() const override { return R"( COLLATE "C")"; }

    QString typed(const QString &constant, Type type) const override
    {
        return sql("CAST(%1 AS %2)", constant, typeName(type));
    }

    QString constant(const QString &spelling, Type type) const override
    {
        return typed(literal(spelling), type);
    }

    QStringList createSchemaOf(const Name &table) const override
    {
        // IF NOT EXISTS would need the right to create schemas even where this one exists.
        const QString schema = quoted(schemaOf(table));
        return {"DO "
                + literal(sql("BEGIN IF to_regnamespace(%1) IS NULL THEN CREATE SCHEMA %2; END IF; END",
                              literal(schema), schema))};
    }

    QString createIndex(const QString &, const QString &table, const QStringList &columns,
                        bool isUnique) const override
    {
        // The server finds a name that is free and short enough.
        return sql("CREATE %1 ON %2 (%3)", isUnique ? "UNIQUE INDEX" : "INDEX", table, commas(columns));
    }

    QStringList analyse(const QString &table) const override { return {"ANALYZE " + table}; }
    QString fence() const override { return " OFFSET 0"; }
    QString converted(const Expression &value, Type to, Loss loss) const override;

    QString hasMoreDecimals(const Expression &value, int scale) const override
    {
        return sql("%1 <> round(%1, %2)", asNumeric(known(value)), scale);
    }

    QString spelled(const Expression &value, Spelling spelling) const override;

    QString endOfDay(const QString &date) const override
    {
        return sql("(%1 + TIME '23:59:59.999999')", date);
    }

    QString hashKey(const QString &text) const override
    {
        return sql("(CAST(CAST('x' || left(%1, 16) AS bit(64)) AS bigint) & 9223372036854775807)",
                   sha256(text));
    }

    QString sha256(const QString &text) const override
    {
        return sql("encode(sha256(convert_to(%1, 'UTF8')), 'hex')", text);
    }

    QString md5(const QString &text) const override { return sql("md5(convert_to(%1, 'UTF8'))", text); }

    /// `hmac` itself needs an extension, which an ordinary role may not create.
    QString token(const QString &text) const override
    {
        return sql("encode(sha256((SELECT outer_pad FROM %1) || sha256((SELECT inner_pad FROM %1) || "
                   "convert_to(%2, 'UTF8'))), 'hex')",
                   scratchTable(postgresKeyTable), text);
    }

    QString matchFunction() const override { return "textregexeq"; }

    QString jsonString(const QString &text) const override
    {
        return sql("coalesce(CAST(to_json(%1) AS text), 'null')", text);
    }

    QString jsonValue(const QString &object, const Name &key) const override
    {
        return sql("(CAST(%1 AS json) ->> %2)", object, literal(key.text()));
    }

    QString contains(const QString &text, const QString &part) const override
    {
        return sql("strpos(lower(%1), lower(%2)) > 0", text, literal(part));
    }

    QString repeats(const QStringList &columns) const override
    {
        if (columns.size() == 1)
            return sql("count(*) - count(DISTINCT %1)", columns.first());
        // Numbers sort much faster than rows.
        QString hash = "0";
        for (const QString &column : columns)
            hash = sql("hash_array_extended(ARRAY[%1], %2)", column, hash);
        return sql("count(*) - count(DISTINCT %1)", hash);
    }

private:
    QString asTemporal(const Expression &value, Type to, Loss loss) const;

    QString m_zone;
};

QString PostgresDialect::typeName(Type type) const
{
    switch (type.kind) {
    case TypeKind::Text: return "text";
    case TypeKind::Integer: return "bigint";
    case TypeKind::Decimal:
        return type.precision ? sql("numeric(%1,%2)", type.precision, type.scale) : "numeric";
    case TypeKind::Real: return "double precision";
    case TypeKind::Boolean: return "boolean";
    case TypeKind::Date: return "date";
    case TypeKind::Timestamp: return "timestamp";
    case TypeKind::TimestampTz: return "timestamptz";
    case TypeKind::Binary: return "bytea";
    }
    Q_UNREACHABLE();
}

QString PostgresDialect::asTemporal(const Expression &value, Type to, Loss loss) const
{
    const TypeKind from = value.type->kind;
    if (from == TypeKind::Text) {
        const QString parsed = sql("pg_temp.sw_moment(%1)", value.text);
        return sql(R"(CASE WHEN %1 ~ ':[0-9.]+ ?([Zz]|[-+][0-9:]+)\s*$' THEN %2 ELSE %3 END)", value.text,
                   asTemporal({parsed, Type{TypeKind::TimestampTz}}, to, loss),
                   asTemporal({sql("(%1 AT TIME ZONE 'UTC')", parsed), Type{TypeKind::Timestamp}}, to, loss));
    }
    if (!value.type->isTemporal())
        return typed("NULL", to);

    const QString wallClock = from == TypeKind::TimestampTz ? sql("(%1 AT TIME ZONE %2)", value.text, m_zone)
                                                            : sql("CAST(%1 AS timestamp)", value.text);
    QStringList fits = {sql("%1 BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999'", wallClock)};
    QString result = wallClock;
    if (to.kind == from) {
        result = value.text;
    } else if (to.kind == TypeKind::Date) {
        result = sql("CAST(%1 AS date)", wallClock);
        if (loss != Loss::TimeOfDay)
            fits.append(sql("%1 = %2", result, wallClock));
    } else if (to.kind == TypeKind::TimestampTz) {
        result = sql("(%1 AT TIME ZONE %2)", wallClock, m_zone);
        fits.append(sql("%1 AT TIME ZONE %2 = %3", result, m_zone, wallClock));
    }
    return onlyIf(allOf(fits), result);
}

QString PostgresDialect::converted(const Expression &value, Type to, Loss loss) const
{
    const Expression from = known(value);
    if (to.kind == TypeKind::Binary && from.type->kind == TypeKind::Text)
        return onlyIf(sql("%1 ~ '^([0-9a-fA-F]{2})*$'", from.text), sql("decode(%1, 'hex')", from.text));
    if (to.kind == TypeKind::Binary || from.type->kind == TypeKind::Binary)
        return to.kind == from.type->kind ? from.text : typed("NULL", to);
    if (to.isNumber())
        return asNumber(from, to, loss);
    if (to.isTemporal())
        return asTemporal(from, to, loss);
    return to.kind == TypeKind::Boolean ? asBoolean(from) : spelled(from, Spelling::Fixed);
}

QString PostgresDialect::spelled(const Expression &value, Spelling spelling) const
{
    const Type type = value.type.value_or(Type());
    switch (type.kind) {
    case TypeKind::Decimal:
        if (spelling == Spelling::Shown && type.precision > 0)
            return sql("CAST(round(%1, greatest(min_scale(%1), %2)) AS text)", value.text, type.scale);
        return sql("CAST(trim_scale(%1) AS text)", value.text);
    case TypeKind::Real: return sql("CAST(CAST(CAST(%1 AS text) AS numeric) AS text)", value.text);
    case TypeKind::Timestamp:
    case TypeKind::TimestampTz:
        return sql(
            "coalesce(replace(to_char(%1, 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', ''), CAST(%1 AS text))",
            value.text);
    case TypeKind::Binary: return sql("encode(%1, 'hex')", value.text);
    default: return sql("CAST(%1 AS text)", value.text);
    }
}

} // namespace

std::unique_ptr<Dialect> postgresDialect(const QTimeZone &zone)
{
    return std::make_unique<PostgresDialect>(zone);
}

QString postgresCatalogueName(const Name &table)
{
    return commas({literal(folded(schemaOf(table))), literal(folded(table.local()))});
}

QStringList postgresSessionStatements()
{
    return {
        // The last two hold unless someone has chosen otherwise: a small sample tells enough until autovacuum
        // takes its own, and a few thousand rows are found by an index rather than by reading the whole
        // table.
        R"(SELECT set_config(name, wanted, FALSE) FROM pg_settings JOIN (VALUES
            ('TimeZone', 'UTC'), ('DateStyle', 'ISO, YMD'), ('standard_conforming_strings', 'on'),
            ('extra_float_digits', '3'), ('client_min_messages', 'error'), ('bytea_output', 'hex'),
            ('client_encoding', 'UTF8'), ('synchronize_seqscans', 'off'), ('jit', 'off'),
            ('client_connection_check_interval', '1s'), ('application_name', 'Starwright'),
            ('default_statistics_target', '10'), ('random_page_cost', '1.1')
        ) AS v (name, wanted) USING (name)
        WHERE source = 'default' OR name NOT IN ('default_statistics_target', 'random_page_cost'))",
        // The pattern keeps out all else that the cast accepts: words, hour 24, second 60, a seventh decimal.
        R"(CREATE FUNCTION pg_temp.sw_moment(value text) RETURNS timestamptz LANGUAGE plpgsql STRICT STABLE AS $$
        BEGIN
            IF value !~ ('^\s*\d{4}-\d\d-\d\d([T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,6}0*)?)?'
                         || ' ?([Zz]|[-+]\d\d(:?\d\d)?)?)?\s*$') THEN
                RETURN NULL;
            END IF;
            RETURN CAST(value AS timestamptz);
        EXCEPTION WHEN data_exception THEN
            RETURN NULL;
        END $$)",
    };
}

std::optional<Type> typeOfPostgresDeclaration(const QString &declaration)
{
    static const QRegularExpression modifier(R"(\(.*\))");
    static const QHash<QString, TypeKind> kinds = {
        {"text", TypeKind::Text},
        {"character varying", TypeKind::Text},
        {"smallint", TypeKind::Integer},
        {"integer", TypeKind::Integer},
        {"bigint", TypeKind::Integer},
        {"numeric", TypeKind::Decimal},
        {"double precision", TypeKind::Real},
        {"boolean", TypeKind::Boolean},
        {"date", TypeKind::Date},
        {"timestamp without time zone", TypeKind::Timestamp},
        {"timestamp with time zone", TypeKind::TimestampTz},
        {"bytea", TypeKind::Binary},
    };
    const auto found = kinds.find(QString(declaration).remove(modifier));
    if (found == kinds.end())
        return {};
    if (*found == TypeKind::Decimal && declaration.contains(u'('))
        return Type::parse("decimal" + modifier.match(declaration).captured()).value_or(Type::decimal(0, 0));
    return Type{*found};
}

} // namespace starwright
