#pragma once

#include <QList>
#include <QString>

namespace starwright {

enum class TokenKind { Word, QuotedName, String, Number, Comment, Symbol };

/// A piece of SQL text. White space lies between tokens.
struct SqlToken
{
    TokenKind kind = TokenKind::Symbol;
    qsizetype start = 0;
    qsizetype length = 0;
    /// The text; for a quoted name, the name without its quotes.
    QString value;
    /// False for a quote or comment that runs to the end of the text.
    bool isClosed = true;

    qsizetype end() const { return start + length; }
    bool isName() const { return kind == TokenKind::Word || kind == TokenKind::QuotedName; }
    /// Whether it is this keyword or symbol, ignoring case.
    bool is(const char *keywordOrSymbol) const;
};

/// Splits the SQL of either database. It accepts any text.
QList<SqlToken> tokenize(const QString &sql);

/// Whether a word is one of SQL's common keywords.
bool isKeyword(const QString &word);
/// A name as people write it in SQL: in double quotes only where it needs them.
QString sqlSpelling(const QString &name);

} // namespace starwright
