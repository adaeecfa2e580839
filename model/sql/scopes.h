#pragma once

#include "model/name.h"
#include "model/sql/lexer.h"

namespace starwright {

/// An object that a SELECT reads, or a statement writes.
struct ScopeInput
{
    /// Its alias, or else its name without the schema.
    Name name;
    Name object;
};

/// One SELECT, or what stands outside any in a statement.
struct SqlScope
{
    /// The one that it stands in brackets in; -1 for none.
    qsizetype parent = -1;
    QList<ScopeInput> inputs;
    /// Whether it also reads a subquery, a WITH name or a function.
    bool readsMore = false;
    /// Whether it follows UNION, INTERSECT or EXCEPT.
    bool isContinuation = false;
};

struct ScopedToken : SqlToken
{
    enum class Clause { Other, Select, From, Order };

    qsizetype scope = 0;
    Clause clause = Clause::Other;
    /// The brackets that are open within its scope.
    int depth = 0;
    /// Whether it is part of an object's name after FROM, JOIN, INTO or UPDATE.
    bool namesObject = false;
};

/// SQL without its comments, with what the names in each part of it can stand for.
struct ScopedSql
{
    QList<ScopedToken> tokens;
    QList<SqlScope> scopes;
};

/// It accepts any text.
ScopedSql scopedSql(const QString &sql);

} // namespace starwright
