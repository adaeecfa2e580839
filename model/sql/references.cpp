#include "model/sql/references.h"

#include "model/sql/lexer.h"

#include <QSet>

namespace starwright {

namespace {

/// What is known of the text between one pair of brackets.
struct Nesting
{
    enum class Clause { Other, With, From, Target };

    Clause clause = Clause::Other;
    /// Whether the clause's next item starts here.
    bool expectsItem = false;
    /// Without a SELECT, a FROM belongs to a function such as EXTRACT.
    bool hasSelect = false;
    Names withNames;

    void begin(Clause next)
    {
        clause = next;
        expectsItem = next != Clause::Other;
    }
};

class ReferenceFinder
{
public:
    explicit ReferenceFinder(const QString &sql) : m_tokens(tokenize(sql))
    {
        m_tokens.removeIf([](const SqlToken &token) { return token.kind == TokenKind::Comment; });
    }

    QList<SqlReference> references()
    {
        for (m_index = 0; m_index < m_tokens.size(); ++m_index) {
            if (at(0).kind == TokenKind::Symbol)
                readSymbol();
            else if (at(0).isName() && !at(-1).is(".") && (at(1).is(".") || !readKeyword()))
                readName();
        }
        m_found.removeIf([this](const SqlReference &each) { return !m_tableNames.contains(each.name); });
        return m_found;
    }

private:
    const SqlToken &at(qsizetype offset) const
    {
        static const SqlToken none;
        const qsizetype index = m_index + offset;
        return index >= 0 && index < m_tokens.size() ? m_tokens[index] : none;
    }

    void readSymbol()
    {
        const SqlToken &token = at(0);
        Nesting &current = m_nestings.last();
        if (token.is("(") || token.is("[")) {
            Nesting inner;
            if (std::exchange(current.expectsItem, false) && current.clause == Nesting::Clause::From)
                inner.begin(Nesting::Clause::From);
            m_nestings.append(inner);
        } else if ((token.is(")") || token.is("]")) && m_nestings.size() > 1) {
            m_nestings.removeLast();
        } else if (token.is(",")) {
            current.begin(current.clause);
        } else if (token.is(";")) {
            m_nestings = {Nesting()};
        }
    }

    /// False if the word does not shape the statement.
    bool readKeyword()
    {
        static constexpr std::array clauseStarts = {
            "SELECT", "VALUES", "WHERE", "GROUP", "HAVING",    "WINDOW", "ORDER",     "LIMIT",
            "OFFSET", "FETCH",  "FOR",   "SET",   "RETURNING", "UNION",  "INTERSECT", "EXCEPT"};
        const SqlToken &token = at(0);
        Nesting &current = m_nestings.last();
        if (token.is("WITH") && (m_index == 0 || at(-1).is("(") || at(-1).is(";"))) {
            current.begin(Nesting::Clause::With);
        } else if (token.is("INTO") || (token.is("FROM") && at(-1).is("DELETE")) || startsUpdate()) {
            current.begin(Nesting::Clause::Target);
            current.hasSelect = true;
        } else if (token.is("FROM")) {
            const bool compares = at(-1).is("DISTINCT") && (at(-2).is("IS") || at(-2).is("NOT"));
            if (current.hasSelect && !compares && current.clause != Nesting::Clause::From)
                current.begin(Nesting::Clause::From);
        } else if (token.is("JOIN") || token.is("TABLE")
                   || (token.is("USING") && current.clause == Nesting::Clause::Target)) {
            current.begin(Nesting::Clause::From);
        } else if (std::ranges::any_of(clauseStarts, [&](const char *word) { return token.is(word); })) {
            current.begin(Nesting::Clause::Other);
            current.hasSelect |= token.is("SELECT");
        } else {
            return token.is("RECURSIVE") || token.is("LATERAL") || token.is("ONLY");
        }
        return true;
    }

    bool startsUpdate() const
    {
        return at(0).is("UPDATE") && (m_index == 0 || at(-1).is(";") || at(-1).is(")"));
    }

    void readName()
    {
        Nesting &current = m_nestings.last();
        const bool isItem = std::exchange(current.expectsItem, false);
        const qsizetype first = m_index;
        while (at(1).is(".") && (at(2).isName() || at(2).is("*")))
            m_index += 2;

        if (!isItem) {
            if (m_index > first)
                m_found.append(reference(first, m_index - 2, SqlReference::Use::ColumnQualifier));
        } else if (current.clause == Nesting::Clause::With) {
            current.withNames.append(at(0).value);
        } else if (current.clause == Nesting::Clause::Target
                   || (!at(1).is("(") && !at(1).is("FROM")
                       && (m_index > first || !isWithName(at(0).value)))) {
            const bool hasAlias = at(1).is("AS") || at(1).kind == TokenKind::QuotedName
                                  || (at(1).kind == TokenKind::Word && !isKeyword(at(1).value));
            m_found.append(reference(first, m_index,
                                     hasAlias ? SqlReference::Use::AliasedTable : SqlReference::Use::Table));
            m_tableNames.insert(m_found.last().name);
        }
    }

    bool isWithName(const Name &name) const
    {
        return std::ranges::any_of(m_nestings,
                                   [&](const Nesting &each) { return each.withNames.contains(name); });
    }

    SqlReference reference(qsizetype first, qsizetype last, SqlReference::Use use) const
    {
        QStringList parts;
        for (qsizetype index = first; index <= last; index += 2)
            parts.append(m_tokens[index].value);
        const qsizetype start = m_tokens[first].start;
        return {parts.join(u'.'), start, m_tokens[last].end() - start, use};
    }

    QList<SqlToken> m_tokens;
    qsizetype m_index = 0;
    QList<Nesting> m_nestings = {Nesting()};
    QList<SqlReference> m_found;
    QSet<Name> m_tableNames;
};

} // namespace

QList<SqlReference> sqlReferences(const QString &sql)
{
    QList<SqlReference> found = ReferenceFinder(sql).references();
    found.removeIf([](const SqlReference &each) {
        return each.use == SqlReference::Use::ColumnQualifier && each.name.schema().isEmpty();
    });
    return found;
}

QString sqlObjectSpelling(const Name &name)
{
    const QString local = sqlSpelling(name.local());
    return name.schema().isEmpty() ? local : sqlSpelling(name.schema()) + u'.' + local;
}

} // namespace starwright
