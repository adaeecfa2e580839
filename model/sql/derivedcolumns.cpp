#include "model/sql/derivedcolumns.h"

#include "model/sql/lexer.h"

#include <QScopedValueRollback>

namespace starwright {

namespace {

/// The tokens from `begin` to before `end`.
struct TokenSpan
{
    qsizetype begin = 0;
    qsizetype end = 0;
};

struct NamedRelation
{
    Name name;
    DerivedColumns columns;
};

/// What names can stand for at a place. The innermost come first.
struct NameScope
{
    QList<NamedRelation> withs;
    QList<NamedRelation> inputs;
};

using Words = std::initializer_list<const char *>;

void addOrigins(DerivedColumn &column, const QList<ObjectColumn> &origins)
{
    for (const ObjectColumn &origin : origins) {
        if (!column.origins.contains(origin))
            column.origins.append(origin);
    }
}

class SelectTracer
{
public:
    SelectTracer(const QString &sql, const ColumnsOfObject &columnsOf)
        : m_sql(sql), m_tokens(tokenize(sql)), m_columnsOf(columnsOf)
    {
        m_tokens.removeIf([](const SqlToken &token) { return token.kind == TokenKind::Comment; });
        QList<qsizetype> open;
        for (qsizetype i = 0; i < m_tokens.size(); ++i) {
            m_closers.append(at(i).is("(") ? m_tokens.size() : i);
            if (at(i).is("("))
                open.append(i);
            else if (at(i).is(")") && !open.isEmpty())
                m_closers[open.takeLast()] = i;
        }
    }

    DerivedColumns trace()
    {
        for (const TokenSpan statement : split({0, m_tokens.size()}, {";"})) {
            if (DerivedColumns columns = query(statement, {}); !columns.isEmpty())
                return columns;
        }
        return {};
    }

private:
    /// Of brackets; what lies deeper is not traced.
    static constexpr int deepest = 50;

    const SqlToken &at(qsizetype index) const
    {
        static const SqlToken none;
        return index >= 0 && index < m_tokens.size() ? m_tokens[index] : none;
    }

    bool isAny(qsizetype index, Words words) const
    {
        return !at(index - 1).is(".")
               && std::ranges::any_of(words, [&](const char *word) { return at(index).is(word); });
    }
    bool isFreeName(qsizetype index) const
    {
        return at(index).kind == TokenKind::QuotedName || (at(index).isName() && !isKeyword(at(index).value));
    }
    bool opensQuery(qsizetype index) const
    {
        return at(index).is("(") && isAny(index + 1, {"SELECT", "WITH"});
    }
    /// The next token, or the one after the closing bracket.
    qsizetype after(qsizetype index) const { return m_closers.value(index, index) + 1; }
    TokenSpan inside(qsizetype bracket) const { return {bracket + 1, after(bracket) - 1}; }

    /// The first of these words outside brackets, or the end.
    qsizetype find(TokenSpan span, Words words) const
    {
        for (qsizetype i = span.begin; i < span.end; i = after(i)) {
            const bool compares = at(i).is("FROM") && at(i - 1).is("DISTINCT");
            if (isAny(i, words) && !compares && !at(i - 1).is("WITHIN"))
                return i;
        }
        return span.end;
    }

    QList<TokenSpan> split(TokenSpan span, Words words) const
    {
        QList<TokenSpan> parts;
        while (span.begin < span.end) {
            parts.append({span.begin, find(span, words)});
            span.begin = parts.last().end + 1;
        }
        return parts;
    }

    /// The parts of `a.b.c`. `index` ends on the last.
    QStringList readChain(qsizetype &index) const
    {
        QStringList parts{at(index).value};
        for (; at(index + 1).is(".") && at(index + 2).isName(); index += 2)
            parts.append(at(index + 2).value);
        return parts;
    }

    /// With the names that are listed in the brackets at `index`, if there are any.
    DerivedColumns renamed(DerivedColumns columns, qsizetype index) const
    {
        if (!at(index).is("(") || opensQuery(index))
            return columns;
        const QList<TokenSpan> names = split(inside(index), {","});
        for (qsizetype i = 0; i < std::min(names.size(), columns.size()); ++i)
            columns[i].name = at(names[i].begin).value;
        return columns;
    }

    DerivedColumns query(TokenSpan span, NameScope scope)
    {
        const QScopedValueRollback nesting(m_depth, m_depth + 1);
        if (m_depth > deepest)
            return {};
        if (at(span.begin).is("WITH")) {
            const qsizetype body = find(span, {"SELECT", "INSERT"});
            for (TokenSpan with : split({span.begin + 1, body}, {","})) {
                with.begin += int(at(with.begin).is("RECURSIVE"));
                const qsizetype bracket = find({find(with, {"AS"}), with.end}, {"("});
                scope.withs.prepend(
                    {at(with.begin).value, renamed(query(inside(bracket), scope), with.begin + 1)});
            }
            span.begin = body;
        }
        if (at(span.begin).is("INSERT")) {
            const qsizetype source = find(span, {"SELECT", "WITH"});
            const qsizetype names = find({span.begin, source}, {"("});
            return names < source ? renamed(query({source, span.end}, scope), names) : DerivedColumns();
        }

        DerivedColumns columns;
        for (TokenSpan part : split(span, {"UNION", "INTERSECT", "EXCEPT"})) {
            if (at(part.begin - 1).is("EXCEPT"))
                continue;
            part.begin += int(isAny(part.begin, {"ALL", "DISTINCT"}));
            unite(columns, at(part.begin).is("(") ? query(inside(part.begin), scope) : select(part, scope));
        }
        return columns;
    }

    static void unite(DerivedColumns &columns, const DerivedColumns &more)
    {
        if (columns.isEmpty())
            columns = more;
        for (qsizetype i = 0; i < std::min(columns.size(), more.size()); ++i) {
            addOrigins(columns[i], more[i].origins);
            QString &expression = columns[i].expression;
            if (!expression.contains(more[i].expression))
                expression += (expression.isEmpty() ? "" : "; ") + more[i].expression;
        }
    }

    DerivedColumns select(TokenSpan span, NameScope scope)
    {
        if (!at(span.begin++).is("SELECT"))
            return {};
        span.begin += int(isAny(span.begin, {"ALL", "DISTINCT"}));
        if (at(span.begin).is("ON"))
            span.begin = after(span.begin + 1);
        span.end = find(span, {"WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT"});
        const qsizetype from = find(span, {"FROM"});
        const QList<NamedRelation> own = inputsIn({from + 1, span.end}, scope);
        scope.inputs = own + scope.inputs;

        DerivedColumns columns;
        for (const TokenSpan item : split({span.begin, from}, {","})) {
            if (!at(item.end - 1).is("*")) {
                columns.append(columnOf(item, scope));
                continue;
            }
            for (const NamedRelation &input : own) {
                if (item.end - item.begin == 1 || input.name == at(item.end - 3).value)
                    columns += input.columns;
            }
        }
        return columns;
    }

    QList<NamedRelation> inputsIn(TokenSpan span, const NameScope &scope)
    {
        QList<NamedRelation> inputs;
        for (const TokenSpan item : split(span, {",", "JOIN"})) {
            qsizetype i = item.begin + int(isAny(item.begin, {"LATERAL", "ONLY"}));
            NamedRelation input;
            if (opensQuery(i)) {
                input.columns = query(inside(i), {scope.withs, inputs + scope.inputs});
            } else if (at(i).is("(")) {
                const QScopedValueRollback nesting(m_depth, m_depth + 1);
                if (m_depth <= deepest)
                    inputs += inputsIn(inside(i), scope);
            } else {
                const QStringList parts = readChain(i);
                const Name name = parts.join(u'.');
                const NamedRelation *with = findNamed(scope.withs, name);
                input = {parts.last(), with ? with->columns : m_columnsOf(name)};
            }
            i = after(i);
            i += int(at(i).is("AS"));
            if (i < item.end && isFreeName(i))
                input = {at(i).value, renamed(input.columns, i + 1)};
            inputs.append(input);
        }
        return inputs;
    }

    DerivedColumn columnOf(TokenSpan item, const NameScope &scope)
    {
        const qsizetype last = item.end - 1;
        const SqlToken &before = at(last - 1);
        const bool endsValue =
            before.is(")") || isAny(last - 1, {"END", "NULL", "TRUE", "FALSE"})
            || (before.kind != TokenKind::Symbol && (!before.isName() || isFreeName(last - 1)));
        if (last > item.begin && (before.is("AS") || (endsValue && isFreeName(last))))
            item.end -= before.is("AS") ? 2 : 1;

        qsizetype end = item.begin;
        const QStringList chain = readChain(end);
        const DerivedColumn *handedOn =
            end + 1 == item.end && at(end).isName() ? resolve(chain, scope) : nullptr;
        DerivedColumn column = handedOn ? *handedOn : valueOf(item, scope);
        column.name = item.end <= last || handedOn ? at(last).value : textOf(item.begin, last);
        return column;
    }

    DerivedColumn valueOf(TokenSpan span, const NameScope &scope)
    {
        DerivedColumn value;
        for (qsizetype i = span.begin; i < span.end; ++i) {
            const qsizetype first = i;
            if (i > span.begin && at(i - 1).end() < at(i).start)
                value.expression += u' ';
            if (opensQuery(i)) {
                for (const DerivedColumn &each : query(inside(i), scope))
                    addOrigins(value, each.origins);
                i = std::min(after(i), span.end) - 1;
                value.expression += textOf(first, i).simplified();
                continue;
            }
            if (at(i).isName()) {
                const QStringList chain = readChain(i);
                const bool isOther = at(i + 1).is("(") || isAny(first - 1, {"AS", "::", ":"})
                                     || (first == i && at(first - 2).is("EXTRACT"));
                if (const DerivedColumn *named = isOther ? nullptr : resolve(chain, scope))
                    addOrigins(value, named->origins);
            }
            value.expression += textOf(i, i);
        }
        return value;
    }

    static const DerivedColumn *resolve(const QStringList &chain, const NameScope &scope)
    {
        for (const NamedRelation &input : scope.inputs) {
            if (chain.size() > 1 && input.name != chain[chain.size() - 2])
                continue;
            if (const DerivedColumn *column = findNamed(input.columns, chain.last()))
                return column;
        }
        return nullptr;
    }

    QString textOf(qsizetype first, qsizetype last) const
    {
        return last < first ? QString() : m_sql.mid(at(first).start, at(last).end() - at(first).start);
    }

    const QString &m_sql;
    QList<SqlToken> m_tokens;
    /// For each opening bracket its closing one, and for any other token itself.
    QList<qsizetype> m_closers;
    const ColumnsOfObject &m_columnsOf;
    int m_depth = 0;
};

} // namespace

DerivedColumns derivedColumnsOf(const QString &sql, const ColumnsOfObject &columnsOf)
{
    return SelectTracer(sql, columnsOf).trace();
}

} // namespace starwright
