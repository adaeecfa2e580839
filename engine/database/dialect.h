#pragma once

#include "engine/database/sqltext.h"
#include "engine/values/conversion.h"
#include "model/column.h"

namespace starwright {

/// A piece of SQL that gives a value, with its type where that is known.
struct Expression
{
    QString text;
    std::optional<Type> type;
};

/// A column of a query's result. A decimal whose scale varies from row to row has precision 0.
struct ResultColumn
{
    Name name;
    std::optional<Type> type;

    /// The type, if a value can be converted to it: not a decimal whose scale varies.
    std::optional<Type> definiteType() const { return type == Type::decimal(0, 0) ? std::nullopt : type; }
};

using ResultColumns = QList<ResultColumn>;

ResultColumns resultColumns(const Columns &columns);

enum class Spelling {
    /// As in a Source ID.
    Fixed,
    /// The same, but a decimal shows its scale.
    Shown,
};

enum class Joining {
    /// It is NULL if a part is.
    Key,
    /// NULL is written `\N`.
    Row,
};

/// All that differs between the SQL of the warehouses.
class Dialect
{
public:
    virtual ~Dialect() = default;

    /// The one way in which a name becomes an identifier.
    virtual QString quoted(const Name &name) const = 0;
    /// A table of the warehouse. A name without a schema is one of the product's own.
    virtual QString table(const Name &name) const = 0;
    /// A table that only this connection sees, and that disappears with it.
    virtual QString scratchTable(const QString &name) const = 0;
    /// Why the database cannot hold this identifier, if it cannot.
    virtual std::optional<QString> objectionTo(const QString &identifier) const = 0;

    virtual QString typeName(Type type) const = 0;
    /// Makes text compare and sort by its bytes, when put after a column's type or an expression.
    virtual QString byteOrder() const = 0;
    /// A constant of a type, from the SQL for its stored form or for NULL.
    virtual QString typed(const QString &constant, Type type) const = 0;
    /// The same, from the value's fixed spelling.
    virtual QString constant(const QString &spelling, Type type) const = 0;
    /// What must run before a table can be created.
    virtual QStringList createSchemaOf(const Name &table) const = 0;
    /// `table` is SQL, and `name` is plain and unique in the warehouse.
    virtual QString createIndex(const QString &name, const QString &table, const QStringList &columns,
                                bool isUnique) const = 0;
    /// What tells the planner about a table that was just filled.
    virtual QStringList analyse(const QString &table) const = 0;
    /// Put after a subquery, it has each of its values worked out once, however often they are used.
    virtual QString fence() const = 0;

    /// The value as `Conversion` would give it, or NULL where it does not fit.
    virtual QString converted(const Expression &value, Type to, Loss loss) const = 0;
    /// Whether the value is a number with decimals past `scale`.
    virtual QString hasMoreDecimals(const Expression &value, int scale) const = 0;
    virtual QString spelled(const Expression &value, Spelling spelling) const = 0;
    /// Values in their fixed spelling with `|` between them, and `\` before each `|` and `\` in them.
    virtual QString joined(const QList<Expression> &parts, Joining joining) const;
    /// The last timestamp of a date.
    virtual QString endOfDay(const QString &date) const = 0;
    /// The first eight bytes of the SHA-256 of text in UTF-8, without their highest bit.
    virtual QString hashKey(const QString &text) const = 0;
    /// The digests of text in UTF-8, in lower-case hex.
    virtual QString sha256(const QString &text) const = 0;
    virtual QString md5(const QString &text) const = 0;
    /// The same for its HMAC-SHA-256, under the key from `Database::useTokenKey`.
    virtual QString token(const QString &text) const = 0;
    /// The function that says whether its first argument holds a match of a regular expression.
    virtual QString matchFunction() const = 0;
    /// Text as a JSON string, or `null`.
    virtual QString jsonString(const QString &text) const = 0;
    /// The text under a key of a JSON object.
    virtual QString jsonValue(const QString &object, const Name &key) const = 0;
    /// Whether text holds `part`, ignoring case.
    virtual QString contains(const QString &text, const QString &part) const = 0;
    /// An aggregate that is above 0 if these columns repeat, in a scratch table that is numbered in their
    /// order.
    virtual QString repeats(const QStringList &columns) const = 0;

    /// `name TYPE` for each column; just the name where the type is unknown.
    QStringList declarations(const ResultColumns &columns) const;
    QString jsonObject(const Names &keys, const QStringList &texts) const;
    QStringList quotedAll(const Names &names, const QString &prefix = {}) const;
};

} // namespace starwright
