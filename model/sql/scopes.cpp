#include "model/sql/scopes.h"

#include "model/sql/references.h"

#include <array>

namespace starwright {
namespace {

using ScopeClause = ScopedToken::Clause;

ScopeClause clauseAfter(const SqlToken &token, const SqlToken &before, ScopeClause current)
{
    static constexpr std::array others = {"WHERE", "GROUP", "HAVING", "WINDOW", "LIMIT", "SET", "RETURNING"};
    if (before.is("."))
        return current;
    if (token.is("FROM") && !before.is("DISTINCT"))
        return ScopeClause::From;
    if (token.is("ORDER"))
        return ScopeClause::Order;
    return std::ranges::any_of(others, [&](const char *word) { return token.is(word); }) ? ScopeClause::Other
                                                                                         : current;
}

void assignScopes(ScopedSql &sql)
{
    struct Bracket
    {
        qsizetype scope = 0;
        ScopeClause clause = ScopeClause::Other;
        int depth = 0;
    };
    QList<Bracket> open = {{}};
    sql.scopes = {{}};
    for (qsizetype index = 0; index < sql.tokens.size(); ++index) {
        ScopedToken &token = sql.tokens[index];
        if (token.is(")") && open.size() > 1) {
            open.removeLast();
        } else if (token.is(";")) {
            open = {{sql.scopes.size()}};
            sql.scopes.append(SqlScope());
        } else if (token.is("SELECT")) {
            const ScopedToken before = sql.tokens.value(index - 1);
            sql.scopes.append({.parent = open.size() > 1 ? open[open.size() - 2].scope : -1,
                               .isContinuation = before.is("UNION") || before.is("ALL")
                                                 || before.is("INTERSECT") || before.is("EXCEPT")});
            open.last() = {sql.scopes.size() - 1, ScopeClause::Select};
        } else if (open.last().depth == 0) {
            open.last().clause = clauseAfter(token, sql.tokens.value(index - 1), open.last().clause);
        }
        const Bracket current = open.last();
        token.scope = current.scope;
        token.clause = current.clause;
        token.depth = current.depth;
        if (token.is("("))
            open.append({current.scope, current.clause, current.depth + 1});
    }
}

void addScopeInput(ScopedSql &sql, const SqlReference &reference)
{
    qsizetype index =
        std::ranges::lower_bound(sql.tokens, reference.start, {}, &SqlToken::start) - sql.tokens.begin();
    SqlScope &scope = sql.scopes[sql.tokens.value(index).scope];
    for (; index < sql.tokens.size() && sql.tokens[index].start < reference.start + reference.length; ++index)
        sql.tokens[index].namesObject = true;
    const bool hasAlias = reference.use == SqlReference::Use::AliasedTable;
    scope.inputs.append({hasAlias ? sql.tokens.value(index + int(sql.tokens.value(index).is("AS"))).value
                                  : reference.name.local(),
                         reference.name});
}

} // namespace

ScopedSql scopedSql(const QString &sql)
{
    ScopedSql scoped;
    for (const SqlToken &token : tokenize(sql)) {
        if (token.kind != TokenKind::Comment)
            scoped.tokens.append({token});
    }
    assignScopes(scoped);
    for (const SqlReference &reference : sqlReferences(sql)) {
        if (reference.use != SqlReference::Use::ColumnQualifier)
            addScopeInput(scoped, reference);
    }
    for (qsizetype index = 0; index + 1 < scoped.tokens.size(); ++index) {
        const ScopedToken &token = scoped.tokens[index];
        if (token.clause == ScopeClause::From && token.depth == 0 && !scoped.tokens[index + 1].namesObject
            && (token.is("FROM") || token.is("JOIN") || token.is(",")))
            scoped.scopes[token.scope].readsMore = true;
    }
    return scoped;
}

} // namespace starwright
