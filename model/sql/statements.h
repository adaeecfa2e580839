#pragma once

#include "model/sql/lexer.h"

#include <QStringList>

namespace starwright {

/// One statement of a Manual load.
struct SqlStatement
{
    /// Without its semicolon.
    QString text;
    /// In upper case: its first word, or after a WITH list the first that starts a statement.
    QString verb;
    /// Where it starts, counted from 1.
    int line = 1;
    /// Whether its quotes, comments and parentheses are all closed.
    bool isClosed = true;
};

QList<SqlStatement> sqlStatements(const QString &sql);
/// Whether this token makes a statement write, even inside a WITH or a SELECT.
bool startsWrite(const QList<SqlToken> &tokens, qsizetype index);

} // namespace starwright
