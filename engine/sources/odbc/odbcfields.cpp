#include "engine/sources/odbc/odbcfields.h"

#include "engine/database/sqltext.h"

namespace starwright {
namespace {

/// Enough for any number, date or time as text.
constexpr SQLLEN mostBytesOfScalar = 160;
constexpr SQLULEN longestShortText = 2000;

/// What the driver says of a column.
struct OdbcDescription
{
    QString name;
    QString typeName;
    SQLSMALLINT sqlType = 0;
    SQLULEN size = 0;
    SQLSMALLINT digits = 0;
    bool isUnsigned = false;
};

OdbcDescription odbcDescription(const OdbcStatement &statement, SQLUSMALLINT number)
{
    OdbcDescription described;
    std::array<SQLWCHAR, 1024> text = {};
    SQLSMALLINT length = 0;
    SQLSMALLINT isNullable = 0;
    statement.check(SQLDescribeColW(statement.handle(), number, text.data(), text.size() - 1, &length,
                                    &described.sqlType, &described.size, &described.digits, &isNullable));
    described.name = fromOdbcText(text.data());
    text = {};
    SQLLEN flag = 0;
    SQLColAttributeW(statement.handle(), number, SQL_DESC_TYPE_NAME, text.data(), text.size(), &length,
                     nullptr);
    described.typeName = fromOdbcText(text.data()).toLower();
    SQLColAttributeW(statement.handle(), number, SQL_DESC_UNSIGNED, nullptr, 0, nullptr, &flag);
    described.isUnsigned = flag == SQL_TRUE;
    return described;
}

Type standardOdbcType(const OdbcDescription &described)
{
    constexpr SQLSMALLINT sqlServersDateTimeOffset = -155;
    switch (described.sqlType) {
    case SQL_BIT: return {TypeKind::Boolean};
    case SQL_TINYINT:
    case SQL_SMALLINT:
    case SQL_INTEGER:
    case SQL_BIGINT: return {TypeKind::Integer};
    case SQL_REAL:
    case SQL_FLOAT:
    case SQL_DOUBLE: return {TypeKind::Real};
    case SQL_NUMERIC:
    case SQL_DECIMAL:
        return Type::parse(sql("decimal(%1,%2)", described.size, described.digits))
            .value_or(Type::decimal(0, 0));
    case SQL_DATE:
    case SQL_TYPE_DATE: return {TypeKind::Date};
    case SQL_TIMESTAMP:
    case SQL_TYPE_TIMESTAMP: return {TypeKind::Timestamp};
    case sqlServersDateTimeOffset: return {TypeKind::TimestampTz};
    case SQL_BINARY:
    case SQL_VARBINARY:
    case SQL_LONGVARBINARY: return {TypeKind::Binary};
    default: return {};
    }
}

OdbcField standardOdbcField(const OdbcDescription &described, const QString &column)
{
    OdbcField field{described.name,   standardOdbcType(described), column, column, SQL_C_WCHAR,
                    mostBytesOfScalar};
    if (field.type.kind == TypeKind::Real) {
        field.cType = SQL_C_DOUBLE;
        field.isSingle = described.sqlType == SQL_REAL;
    } else if (field.type.kind == TypeKind::Text || field.type.kind == TypeKind::Binary) {
        field.cType = field.type.kind == TypeKind::Binary ? SQL_C_BINARY : SQL_C_WCHAR;
        const bool isLong = described.sqlType == SQL_LONGVARCHAR || described.sqlType == SQL_WLONGVARCHAR
                            || described.sqlType == SQL_LONGVARBINARY || described.size == 0
                            || described.size > longestShortText;
        field.mostBytes = isLong ? 0 : std::max(4 * SQLLEN(described.size), mostBytesOfScalar);
    }
    return field;
}

/// The server spells every value, since the driver drops offsets and eras, and turns infinity into a date.
void adaptToPostgres(OdbcField &field, const OdbcDescription &described)
{
    if (described.typeName == "timestamptz")
        field.type = {TypeKind::TimestampTz};
    // The driver's guess for a numeric without a size.
    if (described.typeName == "money" || field.type == Type::decimal(28, 6))
        field.type = Type::decimal(0, 0);
    if (described.typeName == "money")
        field.column = sql("CAST(%1 AS numeric)", field.column);
    if (field.type.kind != TypeKind::Binary)
        field.fetched = sql("CAST(%1 AS text)", field.column);
    // As characters, text would be converted to the locale's encoding.
    field.cType = SQL_C_BINARY;
    if (field.type.kind == TypeKind::Text || field.type.kind == TypeKind::Binary)
        field.mostBytes = 0;
}

void adaptToMariaDb(OdbcField &field, const OdbcDescription &described)
{
    if (field.cType == SQL_C_WCHAR)
        field.cType = SQL_C_CHAR;
    if (described.typeName == "bit") {
        field.type = {field.type.kind == TypeKind::Boolean ? TypeKind::Boolean : TypeKind::Integer};
        field.fetched = sql("CAST(%1 AS UNSIGNED)", field.column);
        field.cType = SQL_C_CHAR;
        field.mostBytes = mostBytesOfScalar;
    } else if (described.typeName == "timestamp") {
        // The session's zone stays as it is, for the sake of a query's NOW(), and may repeat an hour.
        field.type = {TypeKind::TimestampTz};
        field.fetched = sql("IF(UNIX_TIMESTAMP(%1) > 0, CONCAT(TIMESTAMP '1970-01-01 00:00:00' + INTERVAL "
                            "UNIX_TIMESTAMP(%1) SECOND, 'Z'), CAST(%1 AS CHAR))",
                            field.column);
    } else if (field.type.kind == TypeKind::Integer
               && !(described.isUnsigned && described.sqlType == SQL_BIGINT)) {
        field.cType = SQL_C_SBIGINT;
    }
}

} // namespace

OdbcFields describeOdbcFields(const OdbcSession &session, const OdbcStatement &statement)
{
    OdbcFields fields;
    for (int i = 0, width = statement.width(); i < width; ++i) {
        const OdbcDescription described = odbcDescription(statement, i + 1);
        const bool isPostgres = session.ways() == OdbcFamily::Postgres;
        fields.append(
            standardOdbcField(described, isPostgres ? sql("f%1", i) : session.quoted(described.name)));
        if (isPostgres)
            adaptToPostgres(fields.last(), described);
        else if (session.ways() == OdbcFamily::MariaDb)
            adaptToMariaDb(fields.last(), described);
    }
    return fields;
}

} // namespace starwright
