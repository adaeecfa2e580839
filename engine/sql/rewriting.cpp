#include "engine/sql/rewriting.h"

#include "model/sql/lexer.h"
#include "model/sql/references.h"

namespace starwright {
namespace {

QList<SqlToken> significantTokens(const QString &text)
{
    QList<SqlToken> tokens = tokenize(text);
    tokens.removeIf([](const SqlToken &token) { return token.kind == TokenKind::Comment; });
    while (!tokens.isEmpty() && tokens.last().is(";"))
        tokens.removeLast();
    return tokens;
}

bool isAsciiWord(const QString &word)
{
    return std::ranges::all_of(word, [](QChar c) { return c.unicode() < 128; });
}

} // namespace

QString rewritten(const QString &text, const Dialect &dialect, QSet<Name> &spellings,
                  const std::function<QString(const Name &)> &relationOf)
{
    const auto identifier = [&](const Name &name) { return dialect.quoted(*spellings.insert(name)); };
    const QList<SqlReference> references = sqlReferences(text);
    auto reference = references.begin();
    QString result;
    qsizetype end = 0;
    for (const SqlToken &token : significantTokens(text)) {
        if (token.start < end)
            continue;
        if (token.start > end && !result.isEmpty()) {
            const QStringView gap = QStringView(text).sliced(end, token.start - end);
            result += gap.contains(u'\n') ? u'\n' : u' ';
        }
        end = token.end();
        if (reference != references.end() && reference->start == token.start) {
            const QString alias = identifier(reference->name.local());
            if (reference->use == SqlReference::Use::ColumnQualifier)
                result += alias;
            else
                result += u' ' + relationOf(reference->name) + u' ';
            if (reference->use == SqlReference::Use::Table)
                result += "AS " + alias;
            end = reference->start + reference->length;
            ++reference;
        } else if (token.kind == TokenKind::QuotedName || (token.isName() && !isAsciiWord(token.value))) {
            result += identifier(token.value);
        } else {
            if (token.isName())
                spellings.insert(token.value);
            result += QStringView(text).sliced(token.start, token.length);
        }
    }
    return result;
}

QString withExtremesByBytes(const QString &text, const Dialect &dialect)
{
    if (dialect.byteOrder().isEmpty())
        return text;
    // The argument's type is not known here. A NULL takes any type, and keeps a collation only as text.
    const QString closing = ", NULL" + dialect.byteOrder() + u')';
    const QList<SqlToken> tokens = tokenize(text);
    QList<bool> openBrackets;
    QString result;
    qsizetype copied = 0;
    const auto insert = [&](qsizetype place, const QString &piece) {
        result += text.sliced(copied, place - copied) + piece;
        copied = place;
    };
    for (qsizetype i = 0; i < tokens.size(); ++i) {
        if (tokens[i].is("(")) {
            const SqlToken next = tokens.value(i + 1);
            openBrackets.append(tokens.value(i - 1).is("min") || tokens.value(i - 1).is("max"));
            if (openBrackets.last())
                insert(next.is("DISTINCT") || next.is("ALL") ? next.end() : tokens[i].end(), " coalesce(");
        } else if (tokens[i].is(")") && !openBrackets.isEmpty() && openBrackets.takeLast()) {
            insert(tokens[i].start, closing);
        }
    }
    return result + text.sliced(copied);
}

} // namespace starwright
