#include "engine/deploy/storedvalues.h"

#include "engine/deploy/records.h"

namespace starwright {
namespace {

QString looksLikeToken(const Dialect &dialect, const QString &text)
{
    return sql("(length(%1) = 64 AND %2(%1, '^[0-9a-f]*$'))", text, dialect.matchFunction());
}

/// Whether every value of one type that fits the other has the same fixed spelling there.
bool isSpelledAlike(Type from, Type to)
{
    return from.kind == to.kind || to.kind == TypeKind::Text || (from.isNumber() && to.isNumber());
}

QString convertedValue(const Dialect &dialect, const Expression &value, Type to, Loss loss)
{
    if (value.type == to)
        return value.text;
    // Binary has no conversion to text, but it has a spelling.
    return to == Type() ? dialect.spelled(value, Spelling::Fixed) : dialect.converted(value, to, loss);
}

/// Whether a value does not fit, or would be a number with other digits, as `007` would.
QString isMisfitFor(const Dialect &dialect, const Expression &value, Type to)
{
    if (value.type == to)
        return "FALSE";
    const Expression exact{convertedValue(dialect, value, to, Loss::None), to};
    QStringList conditions = {exact.text + " IS NULL"};
    if (value.type && (value.type == Type() || value.type->isNumber()) && to.isNumber()) {
        conditions += sql("%1 NOT IN (%2, %3)", dialect.spelled(value, Spelling::Fixed),
                          dialect.spelled(exact, Spelling::Fixed), dialect.spelled(exact, Spelling::Shown));
    }
    return anyOf(conditions);
}

/// Whether a row has the product's own word for an unknown value in this column, not a loaded one.
QString isFiller(Database &database, const Migration &migration, const ColumnMove &move)
{
    QStringList conditions = {sql("NOT (%1)", migration.ownRows())};
    const Dialect &dialect = database.dialect();
    const QString placeholders = dialect.table(placeholderRecords().name);
    const QString isOfTable = "table_name = " + recordKey(migration.was->table.name);
    if (move.from.type == Type() && database.hasRows(placeholders, isOfTable)) {
        conditions +=
            sql(R"((%1 = 'Unknown' AND "surrogate_key" IN (SELECT p.surrogate_key FROM %2 AS p WHERE %3)))",
                dialect.quoted(move.from.name), placeholders, isOfTable);
    }
    return anyOf(conditions);
}

ColumnMove::Kind kindOfMove(const Migration &migration, const Column *was, const Column *now,
                            const ColumnMove &move)
{
    const bool hadTokens = was && migration.was->tokenColumns.contains(was->name);
    const bool hasTokens = now && migration.now.tokenColumns.contains(now->name);
    if (hasTokens && !hadTokens)
        return ColumnMove::Kind::Tokenised;
    if (was && was->pii && !hasTokens)
        return ColumnMove::Kind::Unmarked;
    if (was && was->pii && now->pii && !isSpelledAlike(was->type, now->type))
        return ColumnMove::Kind::RetypedTokens;
    return move.from.type == move.to.type ? ColumnMove::Kind::Same : ColumnMove::Kind::Retyped;
}

} // namespace

void moveValues(Database &database, const Migration &migration, const StoredTable &stored, const Column *was,
                const Column *now, ColumnMove &move)
{
    move.kind = kindOfMove(migration, was, now, move);
    if (move.kind == ColumnMove::Kind::Same)
        return;
    const Dialect &dialect = database.dialect();
    const Expression old{dialect.quoted(move.from.name), move.from.type};
    const QString filler = isFiller(database, migration, move);
    const QString isLoaded = sql("%1 IS NOT NULL AND NOT %2", old.text, filler);
    const auto withFiller = [&](const QString &value) {
        if (stored.firstRow.isEmpty() || !now)
            return value;
        const QString first = dialect.typed(stored.firstRow.value(now->name, "NULL"), move.to.type);
        return sql("CASE WHEN %1 THEN %2 ELSE %3 END", filler, first, value);
    };
    const Type type = now ? now->type : move.to.type;
    const Expression typed{
        convertedValue(dialect, old, type, type.kind == TypeKind::Date ? Loss::TimeOfDay : Loss::Rounding),
        type};

    move.isAtStake = isLoaded;
    move.isMisfit = allOf({isLoaded, isMisfitFor(dialect, old, type)});
    if (move.kind == ColumnMove::Kind::Retyped) {
        move.value = move.clearValue = withFiller(typed.text);
        move.isAtStake = move.isMisfit;
    } else if (move.kind == ColumnMove::Kind::Tokenised) {
        const bool mayBeToken = migration.readsTokens && old.type == Type();
        const QString text = dialect.spelled(typed, Spelling::Fixed);
        QString token = dialect.token(text);
        if (mayBeToken) {
            token =
                sql("CASE WHEN %1 THEN %2 ELSE %3 END", looksLikeToken(dialect, old.text), old.text, token);
            move.isAtStake += " AND NOT " + looksLikeToken(dialect, old.text);
            move.isMisfit += " AND NOT " + looksLikeToken(dialect, old.text);
        }
        move.value = withFiller(token);
        move.clearValue = withFiller(text);
    } else if (move.kind == ColumnMove::Kind::Unmarked) {
        move.value = move.clearValue = withFiller(dialect.typed("NULL", move.to.type));
    }
}

const KeptInput *formerInput(const KeptInputs &former, const KeptInput &input)
{
    const auto hasOrigin = [&](const KeptInput &each) {
        return !input.origin.isEmpty() && each.origin == input.origin;
    };
    const KeptInput *named = findNamed(former, input.name);
    const auto found = std::ranges::find_if(former, hasOrigin);
    return (named && hasOrigin(*named)) || found == former.end() ? named : &*found;
}

bool isKeptAlike(const KeptInput &was, const KeptInput &now)
{
    return was.isToken
           || (!now.isToken && (!was.type || !now.type || was.type == now.type || now.type == Type()));
}

QString retypedText(const Dialect &dialect, const QString &text, const KeptInput &was, const KeptInput &now)
{
    if (was.isToken || !was.type || !now.type || was.type == now.type || now.type == Type())
        return text;
    // A moment is spelled in UTC, without saying so.
    const QString stated = was.type->kind == TypeKind::TimestampTz ? sql("(%1 || 'Z')", text) : text;
    const Expression old{convertedValue(dialect, {stated, Type()}, *was.type, Loss::None), was.type};
    return dialect.spelled({convertedValue(dialect, old, *now.type, Loss::None), now.type}, Spelling::Fixed);
}

QString tokenOfText(const Dialect &dialect, const QString &text, bool mayBeToken)
{
    if (!mayBeToken)
        return dialect.token(text);
    return sql("CASE WHEN %1 THEN %2 ELSE %3 END", looksLikeToken(dialect, text), text, dialect.token(text));
}

} // namespace starwright
