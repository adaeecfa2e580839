#include "ui/checks/checkrule.h"

#include "engine/values/conversion.h"
#include "model/sql/lexer.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

QString boundsCondition(const QString &subject, const CheckRule &rule)
{
    if (rule.least.isEmpty())
        return rule.most.isEmpty() ? QString() : subject + " <= " + rule.most;
    return rule.most.isEmpty() ? subject + " >= " + rule.least
                               : subject + " BETWEEN " + rule.least + " AND " + rule.most;
}

QString valuesCondition(const CheckRule &rule, const QString &columns)
{
    switch (rule.kind) {
    case CheckKind::Range: return boundsCondition(columns, rule);
    case CheckKind::Unique: return "count(*) OVER (PARTITION BY " + columns + ") = 1";
    case CheckKind::Pattern:
        return rule.values.isEmpty() ? QString() : "matches(" + columns + ", " + rule.values.first() + u')';
    default: return rule.values.isEmpty() ? QString() : columns + " IN (" + rule.values.join(", ") + u')';
    }
}

bool areSameTokens(const SqlToken &one, const SqlToken &other)
{
    if (one.isName() && other.isName())
        return Name(one.value) == Name(other.value) && (one.kind == other.kind || !isKeyword(one.value));
    return one.kind == other.kind && one.value == other.value;
}

/// The columns and the literals of a condition, in the order in which they come.
CheckRule partsOfCondition(const QList<SqlToken> &tokens)
{
    CheckRule parts;
    for (qsizetype index = 0; index < tokens.size(); ++index) {
        const SqlToken &token = tokens[index];
        const SqlToken next = tokens.value(index + 1);
        if (token.kind == TokenKind::Number)
            parts.values.append(tokens.value(index - 1).is("-") ? u'-' + token.value : token.value);
        else if ((token.is("true") || token.is("false")))
            parts.values.append(token.value.toUpper());
        else if (token.kind == TokenKind::String && token.isClosed && token.value.startsWith(u'\''))
            parts.values.append(token.value);
        else if (token.isName() && (token.kind == TokenKind::QuotedName || !isKeyword(token.value))
                 && !next.is("(") && !next.is("by") && !parts.columns.contains(token.value))
            parts.columns.append(token.value);
    }
    return parts;
}

QList<CheckRule> rulesMadeOf(const CheckRule &parts)
{
    const Names column = parts.columns.mid(0, 1);
    const QString first = parts.values.value(0);
    const QString second = parts.values.value(1);
    QList<CheckRule> rules = {{CheckKind::NotNull, column},
                              {CheckKind::RowCount, {}, first, second},
                              {CheckKind::RowCount, {}, {}, first}};
    for (const bool emptyPasses : {false, true}) {
        rules += {{CheckKind::Range, column, first, second, {}, emptyPasses},
                  {CheckKind::Range, column, {}, first, {}, emptyPasses},
                  {CheckKind::AllowedValues, column, {}, {}, parts.values, emptyPasses},
                  {CheckKind::Pattern, column, {}, {}, parts.values, emptyPasses},
                  {CheckKind::Unique, parts.columns, {}, {}, {}, emptyPasses}};
    }
    return rules;
}

QString textLiteral(QString text)
{
    return u'\'' + text.replace(u'\'', "''") + u'\'';
}

QString exampleOfType(const Type &type)
{
    if (type.kind == TypeKind::Boolean)
        return Tr::tr("true or false");
    return type.kind == TypeKind::Date ? "2025-01-31" : "2025-01-31 18:00";
}

} // namespace

QString conditionOf(const CheckRule &rule)
{
    if (rule.kind == CheckKind::OwnSql)
        return rule.sql;
    if (rule.kind == CheckKind::RowCount)
        return boundsCondition("count(*)", rule);

    QStringList columns;
    for (const Name &column : rule.columns)
        columns.append(sqlSpelling(column.text()));
    if (columns.isEmpty())
        return {};
    if (rule.kind == CheckKind::NotNull)
        return columns.first() + " IS NOT NULL";
    const QString condition = valuesCondition(rule, columns.join(", "));
    return rule.emptyPasses && !condition.isEmpty()
               ? columns.join(" IS NULL OR ") + " IS NULL OR " + condition
               : condition;
}

CheckRule ruleOf(const QString &condition)
{
    const QList<SqlToken> tokens = tokenize(condition);
    for (const CheckRule &rule : rulesMadeOf(partsOfCondition(tokens))) {
        if (!tokens.isEmpty() && std::ranges::equal(tokenize(conditionOf(rule)), tokens, areSameTokens))
            return rule;
    }
    return {.sql = condition};
}

QString proposedCheckName(const CheckRule &rule)
{
    const QString columns = listed(rule.columns);
    switch (rule.kind) {
    case CheckKind::NotNull: return Tr::tr("%1 is not null").arg(columns);
    case CheckKind::Range: return Tr::tr("%1 is in range").arg(columns);
    case CheckKind::AllowedValues: return Tr::tr("%1 is an allowed value").arg(columns);
    case CheckKind::Pattern: return Tr::tr("%1 matches its pattern").arg(columns);
    case CheckKind::Unique: return Tr::tr("%1 is unique").arg(columns);
    case CheckKind::RowCount: return Tr::tr("Row count is in range");
    case CheckKind::OwnSql: break;
    }
    return {};
}

Result<QString> checkLiteral(const QString &typed, std::optional<Type> type)
{
    static const QRegularExpression number(R"(\A-?\d+(\.\d+)?([eE][-+]?\d+)?\z)");
    const bool isNumber = number.match(typed.trimmed()).hasMatch();
    if (isNumber && (!type || type->isNumber()))
        return typed.trimmed();
    if (type && type->isNumber())
        return Problem{.message = Tr::tr("“%1” is not a number. Write it like 1250.5.").arg(typed)};
    if (!type || type->kind == TypeKind::Text)
        return textLiteral(typed);

    // SQLite compares times as text, so only the stored spelling means there what it does elsewhere.
    const std::string text = typed.toStdString();
    std::string stored;
    std::string spelled;
    const std::optional<Value> value = Conversion{.to = *type}(std::string_view(text), stored);
    if (!value) {
        return Problem{.message = Tr::tr("“%1” is no %2. Write it like %3.")
                                      .arg(typed, type->toString(), exampleOfType(*type))};
    }
    const QString literal = QString::fromStdString(std::string(spelling(*value, type, spelled)));
    return type->kind == TypeKind::Boolean ? literal.toUpper() : textLiteral(literal);
}

QString typedFormOf(const QString &literal)
{
    return literal.startsWith(u'\'') ? literal.sliced(1).chopped(1).replace("''", "'") : literal.toLower();
}

} // namespace starwright
