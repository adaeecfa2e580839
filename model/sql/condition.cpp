#include "model/sql/condition.h"

#include "model/sql/statements.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

QList<SqlToken> conditionTokens(const QString &condition)
{
    QList<SqlToken> tokens = tokenize(condition);
    tokens.removeIf([](const SqlToken &token) { return token.kind == TokenKind::Comment && token.isClosed; });
    return tokens;
}

struct Parentheses
{
    /// The place of the token after them.
    qsizetype end = 0;
    /// The places of the commas directly in them.
    QList<qsizetype> commas;
};

Parentheses parenthesesAt(const QList<SqlToken> &tokens, qsizetype open)
{
    Parentheses result{open};
    int depth = 0;
    do {
        const SqlToken &token = tokens[result.end];
        depth += int(token.is("(")) - int(token.is(")"));
        if (depth == 1 && token.is(","))
            result.commas.append(result.end);
    } while (++result.end < tokens.size() && depth > 0);
    return result;
}

bool isCallAt(const QList<SqlToken> &tokens, qsizetype place, const char *function)
{
    return tokens[place].is(function) && tokens.value(place + 1).is("(") && !tokens.value(place - 1).is(".");
}

QString patternFault(const QString &condition, const QList<SqlToken> &tokens, qsizetype call)
{
    const Parentheses arguments = parenthesesAt(tokens, call + 1);
    if (arguments.commas.size() != 1)
        return Tr::tr("matches takes a value and a pattern.");
    const SqlToken pattern = tokens.value(arguments.commas.first() + 1);
    if (pattern.kind != TokenKind::String || arguments.commas.first() + 3 != arguments.end)
        return {};
    const QRegularExpression expression(
        condition.sliced(pattern.start + 1, pattern.length - 2).replace("''", "'"));
    return expression.isValid()
               ? QString()
               : Tr::tr("Its pattern is no regular expression: %1.").arg(expression.errorString());
}

} // namespace

ConditionScope scopeOfCondition(const QString &condition)
{
    static constexpr std::array aggregates = {"count", "sum",      "avg",     "min",  "max",
                                              "total", "bool_and", "bool_or", "every"};
    const QList<SqlToken> tokens = conditionTokens(condition);
    ConditionScope scope = ConditionScope::Row;
    for (qsizetype i = 0; i < tokens.size(); ++i) {
        if (tokens[i].is("(") && (tokens.value(i + 1).is("SELECT") || tokens.value(i + 1).is("WITH"))) {
            i = parenthesesAt(tokens, i).end - 1;
        } else if (tokens[i].is("OVER") && tokens.value(i - 1).is(")")) {
            scope = ConditionScope::Window;
        } else if (std::ranges::any_of(aggregates,
                                       [&](const char *name) { return isCallAt(tokens, i, name); })) {
            const Parentheses arguments = parenthesesAt(tokens, i + 1);
            qsizetype next = arguments.end;
            if (next < tokens.size() && isCallAt(tokens, next, "FILTER"))
                next = parenthesesAt(tokens, next + 1).end;
            // With several arguments, SQLite's min and max are ordinary functions.
            if (arguments.commas.isEmpty() && !tokens.value(next).is("OVER"))
                return ConditionScope::AllRows;
        }
    }
    return scope;
}

Names namesInCondition(const QString &condition)
{
    Names names;
    for (const SqlToken &token : tokenize(condition)) {
        if (token.isName() && !names.contains(token.value))
            names.append(token.value);
    }
    return names;
}

QString conditionFault(const QString &condition)
{
    const QList<SqlToken> tokens = conditionTokens(condition);
    int depth = 0;
    for (qsizetype i = 0; i < tokens.size(); ++i) {
        const SqlToken &token = tokens[i];
        depth += int(token.is("(")) - int(token.is(")"));
        if (!token.isClosed)
            return Tr::tr("It opens a quote or comment and never closes it.");
        if (depth < 0)
            return Tr::tr("It has a ) that closes nothing.");
        if (token.is(";") || (depth == 0 && (token.is("SELECT") || token.is(","))))
            return Tr::tr("It must be one expression, such as amount >= 0.");
        if (startsWrite(tokens, i))
            return Tr::tr("It may only read.");
        if (QString fault = isCallAt(tokens, i, "matches") ? patternFault(condition, tokens, i) : QString();
            !fault.isEmpty())
            return fault;
    }
    return depth > 0 ? Tr::tr("It has a ( that is never closed.") : QString();
}

QString withMatchFunction(const QString &condition, const QString &function)
{
    const QList<SqlToken> tokens = conditionTokens(condition);
    QString result = condition;
    for (qsizetype i = tokens.size() - 1; i >= 0; --i) {
        if (isCallAt(tokens, i, "matches"))
            result.replace(tokens[i].start, tokens[i].length, function);
    }
    return result;
}

} // namespace starwright
