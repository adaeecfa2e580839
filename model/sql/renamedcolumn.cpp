#include "model/sql/renamedcolumn.h"

#include "model/sql/scopes.h"

namespace starwright {
namespace {

class ColumnRewriter
{
    using Clause = ScopedToken::Clause;

public:
    ColumnRewriter(const QString &sql, const ColumnRename &rename,
                   const std::function<bool(const Name &)> &isKnownToHave)
        : m_sql(scopedSql(sql)), m_rename(rename), m_isKnownToHave(isKnownToHave)
    {}

    RenamedSql rewritten(const QString &original) const
    {
        RenamedSql result{original};
        // Where the new name is in use for something else, a rewritten one could be taken for that.
        const bool isTaken =
            any([&](qsizetype i) { return isColumn(i, m_rename.name) && !at(i - 1).is("."); });
        // From the end, so that the positions still to come stay right.
        for (qsizetype i = m_sql.tokens.size() - 1; i >= 0; --i) {
            const ScopedToken &token = at(i);
            const SqlScope &scope = m_sql.scopes[token.scope];
            if (token.is("NATURAL") && (readsObject(scope) || scope.readsMore))
                result.joinsNaturally = std::ranges::any_of(
                    m_sql.scopes, [&](const SqlScope &each) { return readsObject(each); });
            if (token.is("*") && isWholeItem(i, Clause::Select) && scope.parent < 0 && !scope.isContinuation)
                result.renamesResult |= at(i - 1).is(".") ? qualifiesObject(i) : readsObject(scope);
            if (isTaken || !isColumn(i, m_rename.old)
                || !(at(i - 1).is(".") ? qualifiesObject(i) : meansObject(i)))
                continue;
            const QString kept = " AS " + original.mid(token.start, token.length);
            result.sql.replace(token.start, token.length,
                               sqlSpelling(m_rename.name.text())
                                   + (isWholeItem(i, Clause::Select) ? kept : QString()));
        }
        return result;
    }

private:
    const ScopedToken &at(qsizetype index) const
    {
        static const ScopedToken none;
        return index >= 0 && index < m_sql.tokens.size() ? m_sql.tokens[index] : none;
    }

    bool any(const std::function<bool(qsizetype)> &test) const
    {
        for (qsizetype index = 0; index < m_sql.tokens.size(); ++index) {
            if (test(index))
                return true;
        }
        return false;
    }

    bool spells(qsizetype i, const Name &name) const
    {
        return at(i).isName() && name == at(i).value && !at(i).namesObject && !at(i + 1).is(".")
               && !at(i + 1).is("(");
    }

    /// Whether the name is given here, with AS or without, or is that of a type.
    bool isAlias(qsizetype i) const
    {
        const ScopedToken &before = at(i - 1);
        return before.is("AS") || before.is("END") || before.is(")") || before.is(":") || before.is("::")
               || (before.kind != TokenKind::Symbol
                   && (before.kind != TokenKind::Word || !isKeyword(before.value)));
    }

    bool isColumn(qsizetype i, const Name &name) const
    {
        // Such as DATE '2026-01-01', EXTRACT(year FROM …) and WITH orders AS (…).
        return spells(i, name) && !isAlias(i) && at(i + 1).kind != TokenKind::String
               && !at(i - 2).is("EXTRACT") && !(at(i + 1).is("AS") && at(i + 2).is("("));
    }

    bool isWholeItem(qsizetype i, Clause clause) const
    {
        qsizetype first = i;
        while (at(first - 1).is("."))
            first -= 2;
        const ScopedToken &before = at(first - 1);
        const ScopedToken &after = at(i + 1);
        return at(i).clause == clause && at(i).depth == 0
               && (before.is(",") || before.is("SELECT") || before.is("BY") || before.is("ALL")
                   || (before.is("DISTINCT") && at(first - 2).is("SELECT")))
               && (after.is(",") || after.is("ASC") || after.is("DESC") || after.is("NULLS")
                   || after.clause != clause || after.scope != at(i).scope);
    }

    bool isObject(const ScopeInput &input) const { return m_rename.objects.contains(input.object); }
    bool readsObject(const SqlScope &scope) const
    {
        return std::ranges::any_of(scope.inputs, [&](const ScopeInput &input) { return isObject(input); });
    }

    bool givesName(qsizetype scope, const Name &name, Clause clause) const
    {
        return any([&](qsizetype i) {
            return at(i).scope == scope && at(i).clause == clause && at(i).depth == 0 && spells(i, name)
                   && (isAlias(i)
                       || (clause == Clause::From
                           && (at(i - 1).is("FROM") || at(i - 1).is("JOIN") || at(i - 1).is(","))));
        });
    }

    bool qualifiesObject(qsizetype i) const
    {
        const Name qualifier = at(i - 2).value;
        if (at(i - 3).is("."))
            return m_rename.objects.contains(Name(at(i - 4).value + u'.' + qualifier.text()));
        for (qsizetype scope = at(i).scope; scope >= 0; scope = m_sql.scopes[scope].parent) {
            if (const ScopeInput *input = findNamed(m_sql.scopes[scope].inputs, qualifier))
                return isObject(*input);
            if (givesName(scope, qualifier, Clause::From))
                break;
        }
        return false;
    }

    bool joinsUsingColumn(qsizetype scope) const
    {
        return any([&](qsizetype i) {
            if (at(i).scope != scope || !at(i).is("USING") || !at(i + 1).is("("))
                return false;
            for (qsizetype next = i + 2; at(next).depth > at(i).depth; ++next) {
                if (spells(next, m_rename.old))
                    return true;
            }
            return false;
        });
    }

    bool meansObject(qsizetype i) const
    {
        const qsizetype own = at(i).scope;
        // There a name means a result column before it means an input's.
        if (isWholeItem(i, Clause::Order)
            && (m_sql.scopes[own].isContinuation || givesName(own, m_rename.old, Clause::Select)
                || givesName(own, m_rename.name, Clause::Select)))
            return false;
        for (qsizetype index = own; index >= 0; index = m_sql.scopes[index].parent) {
            const SqlScope &scope = m_sql.scopes[index];
            if (std::ranges::any_of(scope.inputs, [&](const ScopeInput &input) {
                    return !isObject(input) && m_isKnownToHave(input.object);
                }))
                return false;
            if (readsObject(scope))
                return !joinsUsingColumn(index);
            if (scope.readsMore || !scope.inputs.isEmpty())
                return false;
        }
        return false;
    }

    const ScopedSql m_sql;
    const ColumnRename &m_rename;
    const std::function<bool(const Name &)> &m_isKnownToHave;
};

} // namespace

RenamedSql withRenamedColumn(const QString &sql, const ColumnRename &rename,
                             const std::function<bool(const Name &object)> &isKnownToHave)
{
    return ColumnRewriter(sql, rename, isKnownToHave).rewritten(sql);
}

} // namespace starwright
