#include "model/sql/lexer.h"

#include <QRegularExpression>
#include <QSet>

namespace starwright {

namespace {

bool startsWord(QChar character)
{
    return character.isLetter() || character == u'_' || (character.unicode() > 127 && !character.isSpace());
}

bool isAsciiDigit(QChar character)
{
    return character >= u'0' && character <= u'9';
}

class Lexer
{
public:
    explicit Lexer(const QString &sql) : m_sql(sql) {}

    QList<SqlToken> tokens()
    {
        QList<SqlToken> all;
        while (m_position < m_sql.size()) {
            if (peek().isSpace()) {
                ++m_position;
                continue;
            }
            m_token = {.start = m_position};
            m_token.kind = scan();
            m_token.length = m_position - m_token.start;
            if (m_token.kind != TokenKind::QuotedName)
                m_token.value = m_sql.mid(m_token.start, m_token.length);
            if (m_token.kind != TokenKind::Comment)
                m_previous = m_token;
            all.append(m_token);
        }
        return all;
    }

private:
    QChar peek(qsizetype ahead = 0) const
    {
        return m_position + ahead < m_sql.size() ? m_sql[m_position + ahead] : QChar();
    }

    bool skip(QStringView text)
    {
        const bool isThere = QStringView(m_sql).mid(m_position).startsWith(text);
        m_position += isThere ? text.size() : 0;
        return isThere;
    }

    void skipPast(QStringView closing)
    {
        const qsizetype found = m_sql.indexOf(closing, m_position);
        m_token.isClosed = found >= 0;
        m_position = found >= 0 ? found + closing.size() : m_sql.size();
    }

    TokenKind scan()
    {
        const QChar first = peek();
        if (skip(u"--")) {
            while (m_position < m_sql.size() && peek() != u'\n')
                ++m_position;
            return TokenKind::Comment;
        }
        if (skip(u"/*"))
            return scanBlockComment();
        if (first == u'\'' || (peek(1) == u'\'' && QStringView(u"eExXbBnN").contains(first))) {
            m_position += first == u'\'' ? 0 : 1;
            scanQuoted(first.toLower() == u'e');
            return TokenKind::String;
        }
        if (first == u'"' || first == u'`') {
            m_token.value = scanQuoted(false);
            return TokenKind::QuotedName;
        }
        if (first == u'[' && bracketOpensName()) {
            skipPast(u"]");
            m_token.value = m_sql.mid(m_token.start + 1, m_position - m_token.start - 1 - m_token.isClosed);
            return TokenKind::QuotedName;
        }
        if (first == u'$' && scanDollarString())
            return TokenKind::String;
        if (isAsciiDigit(first) || (first == u'.' && isAsciiDigit(peek(1))))
            return scanNumber();
        if (startsWord(first)) {
            while (startsWord(peek()) || isAsciiDigit(peek()) || peek() == u'$')
                ++m_position;
            return TokenKind::Word;
        }
        return scanSymbol();
    }

    /// PostgreSQL nests these comments and SQLite does not, so one is nested only if that closes it.
    TokenKind scanBlockComment()
    {
        const qsizetype inside = m_position;
        int depth = 1;
        while (m_commentsMayNest && depth > 0 && m_position < m_sql.size()) {
            if (skip(u"*/"))
                --depth;
            else if (skip(u"/*"))
                ++depth;
            else
                ++m_position;
        }
        if (depth > 0) {
            m_commentsMayNest = false;
            m_position = inside;
            skipPast(u"*/");
        }
        return TokenKind::Comment;
    }

    /// Returns what stands between the quotes, in which a doubled quote is one.
    QString scanQuoted(bool backslashEscapes)
    {
        const QChar quote = m_sql[m_position++];
        QString content;
        while (m_position < m_sql.size()) {
            const QChar character = m_sql[m_position++];
            if (character == quote && peek() != quote)
                return content;
            if ((character == quote || (backslashEscapes && character == u'\\')) && m_position < m_sql.size())
                ++m_position;
            content += character;
        }
        m_token.isClosed = false;
        return content;
    }

    bool scanDollarString()
    {
        qsizetype length = 1;
        while (startsWord(peek(length)) || (length > 1 && isAsciiDigit(peek(length))))
            ++length;
        if (peek(length) != u'$')
            return false;
        const QStringView tag = QStringView(m_sql).mid(m_position, length + 1);
        m_position += tag.size();
        skipPast(tag);
        return true;
    }

    /// A subscript touches its value or starts with a digit; `Orders [o]` is an alias.
    bool bracketOpensName() const
    {
        if (m_openBrackets > 0 || m_previous.is("ARRAY") || peek(1) == u']')
            return false;
        const bool followsValue = m_previous.isName() || m_previous.is(")") || m_previous.is("]");
        const bool touches = m_previous.end() == m_position;
        if (m_previous.kind == TokenKind::Word && isKeyword(m_previous.value))
            return !(touches && isAsciiDigit(peek(1)));
        return !(followsValue && (touches || isAsciiDigit(peek(1))));
    }

    TokenKind scanNumber()
    {
        const bool isHexadecimal = peek(1).toLower() == u'x';
        while (peek().isLetterOrNumber() || peek() == u'.') {
            const bool hasSign =
                !isHexadecimal && peek().toLower() == u'e' && (peek(1) == u'+' || peek(1) == u'-');
            m_position += hasSign && isAsciiDigit(peek(2)) ? 2 : 1;
        }
        return TokenKind::Number;
    }

    TokenKind scanSymbol()
    {
        for (const QStringView symbol : {u"->>", u"->", u"::", u"<=", u">=", u"<>", u"!=", u"==", u"||"}) {
            if (skip(symbol))
                return TokenKind::Symbol;
        }
        if (peek() == u'[')
            ++m_openBrackets;
        else if (peek() == u']' && m_openBrackets > 0)
            --m_openBrackets;
        ++m_position;
        return TokenKind::Symbol;
    }

    const QString &m_sql;
    qsizetype m_position = 0;
    SqlToken m_token;
    SqlToken m_previous;
    int m_openBrackets = 0;
    bool m_commentsMayNest = true;
};

} // namespace

bool SqlToken::is(const char *keywordOrSymbol) const
{
    const QLatin1StringView wanted(keywordOrSymbol);
    return (kind == TokenKind::Word || kind == TokenKind::Symbol) && value.size() == wanted.size()
           && value.compare(wanted, Qt::CaseInsensitive) == 0;
}

QList<SqlToken> tokenize(const QString &sql)
{
    return Lexer(sql).tokens();
}

bool isKeyword(const QString &word)
{
    // It holds every word that either database refuses as a bare column name.
    static const QStringList words =
        QString(
            "add all alter analyse analyze and any array as asc asymmetric authorization autoincrement "
            "between binary both by case cast check collate collation column commit concurrently constraint "
            "create cross current_catalog current_date current_role current_schema current_time "
            "current_timestamp current_user default deferrable delete desc distinct do drop else end escape "
            "except exists false fetch filter for foreign freeze from full glob grant group having ilike in "
            "index indexed initially inner insert intersect interval into is isnull join lateral leading "
            "left "
            "like limit localtime localtimestamp natural not nothing notnull null nulls offset on only or "
            "order outer over overlaps partition placing primary raise recursive references returning right "
            "select session_user set similar some symmetric table tablesample then to trailing transaction "
            "true union unique update user using values variadic verbose when where window with")
            .split(u' ');
    static const QSet<QString> keywords(words.begin(), words.end());
    return keywords.contains(word.toLower());
}

QString sqlSpelling(const QString &name)
{
    static const QRegularExpression plain(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    if (plain.match(name).hasMatch() && !isKeyword(name))
        return name;
    return u'"' + QString(name).replace(u'"', "\"\"") + u'"';
}

} // namespace starwright
