#include "model/sql/statements.h"

namespace starwright {

bool startsWrite(const QList<SqlToken> &tokens, qsizetype index)
{
    const SqlToken before = tokens.value(index - 1);
    if (before.is(".") || before.is("AS"))
        return false;
    return tokens[index].is("INTO")
           || ((tokens[index].is("DELETE") || tokens[index].is("UPDATE"))
               && (before.is("(") || before.is(")")) && tokens.value(index + 1).isName());
}

QList<SqlStatement> sqlStatements(const QString &sql)
{
    static const QStringList verbs = {"SELECT", "VALUES", "INSERT", "UPDATE", "DELETE", "MERGE"};
    QList<SqlStatement> statements;
    qsizetype start = -1;
    int depth = 0;
    bool staysInside = true;
    for (const SqlToken &token : tokenize(sql)) {
        if (token.is(";"))
            start = -1;
        if (token.is(";") || (token.kind == TokenKind::Comment && token.isClosed))
            continue;
        const QString word = token.value.toUpper();
        if (start < 0) {
            start = token.start;
            depth = 0;
            staysInside = true;
            statements.append({.verb = word, .line = int(QStringView(sql).left(start).count(u'\n')) + 1});
        }
        SqlStatement &statement = statements.last();
        depth += int(token.is("(")) - int(token.is(")"));
        staysInside = staysInside && depth >= 0;
        if (statement.verb == "WITH" && depth == 0 && token.kind == TokenKind::Word && verbs.contains(word))
            statement.verb = word;
        statement.isClosed = staysInside && depth == 0 && token.isClosed;
        statement.text = sql.sliced(start, token.end() - start);
    }
    return statements;
}

} // namespace starwright
