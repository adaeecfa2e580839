#include "model/rules/review.h"
#include "model/sql/condition.h"
#include "model/sql/statements.h"
#include "model/tr.h"

namespace starwright::rules {

namespace {

/// What keeps SQL from being exactly one statement that only reads; empty if nothing does.
QString statementFault(const QString &sql, const QString &name)
{
    const auto atLine = [&](const QString &message, const SqlToken &token) {
        return message.arg(name, QString::number(QStringView(sql).left(token.start).count(u'\n') + 1));
    };
    QList<SqlToken> tokens = tokenize(sql);
    if (!tokens.isEmpty() && !tokens.last().isClosed)
        return atLine(Tr::tr("The SQL of %1 opens a quote or comment in line %2 and never closes it."),
                      tokens.last());

    tokens.removeIf([](const SqlToken &token) { return token.kind == TokenKind::Comment; });
    while (!tokens.isEmpty() && tokens.last().is(";"))
        tokens.removeLast();
    const auto first = std::ranges::find_if(tokens, [](const SqlToken &token) { return !token.is("("); });
    if (first == tokens.end())
        return Tr::tr("Transformation %1 has no SQL. Write one SELECT.").arg(name);
    if (!first->is("SELECT") && !first->is("WITH") && !first->is("VALUES"))
        return Tr::tr("The SQL of %1 must start with SELECT, WITH or VALUES, not %2.")
            .arg(name, first->value.left(40));

    QList<qsizetype> open;
    for (qsizetype index = 0; index < tokens.size(); ++index) {
        const SqlToken &token = tokens.at(index);
        if (token.is(";"))
            return atLine(
                Tr::tr("The SQL of %1 must be one statement, but it goes on after the ; in line %2."), token);
        if (startsWrite(tokens, index))
            return atLine(
                Tr::tr("The SQL of %1 may only read, but line %2 writes. Let a Load do the writing."), token);
        if (token.is(")") && open.isEmpty())
            return atLine(Tr::tr("The SQL of %1 has a ) in line %2 that closes nothing."), token);
        if (token.is("("))
            open.append(index);
        else if (token.is(")"))
            open.removeLast();
    }
    if (!open.isEmpty())
        return atLine(Tr::tr("The SQL of %1 has a ( in line %2 that is never closed."),
                      tokens.at(open.last()));
    return {};
}

void checkNamedObjects(Review &review, const QList<SqlReference> &references, const QString &field = "sql")
{
    Names unknown;
    for (const SqlReference &reference : references) {
        if (review.index().node(reference.name) || unknown.contains(reference.name))
            continue;
        unknown.append(reference.name);
        review.unknownNode(field,
                           Tr::tr("The SQL of %1 reads %2, which the project does not have.")
                               .arg(review.name(), reference.name.text()),
                           reference.name);
    }
}

} // namespace

void checkRules(Review &review, const Transformation &transformation)
{
    if (transformation.type != TransformationType::Manual) {
        checkGenerated(review, transformation);
        return;
    }
    if (const QString fault = statementFault(transformation.sql, review.name()); !fault.isEmpty()) {
        review.error("sql", fault);
        return;
    }

    checkNamedObjects(review, review.index().sqlReferencesOf(transformation));
}

void checkCondition(Review &review, const QString &field, const QString &what, const QString &condition)
{
    if (const QString fault = conditionFault(condition); !fault.isEmpty())
        review.error(field, Tr::tr("%1 cannot run. %2").arg(what, fault));
    else
        checkNamedObjects(review, sqlReferences(condition), field);
}

void checkManualSql(Review &review, const Load &load)
{
    const QList<SqlStatement> statements = sqlStatements(load.sql);
    if (statements.isEmpty())
        review.error("sql",
                     Tr::tr("Load %1 is Manual, and has no SQL. Write its procedure.").arg(review.name()));
    for (const SqlStatement &statement : statements) {
        const QString line = QString::number(statement.line);
        if (!statement.isClosed) {
            review.error(
                "sql",
                Tr::tr(
                    "The statement in line %1 of %2 has a quote, comment or parenthesis without its partner.")
                    .arg(line, review.name()));
        } else if (!QStringList{"INSERT", "UPDATE", "DELETE", "MERGE"}.contains(statement.verb)) {
            review.error(
                "sql",
                Tr::tr("The statement in line %1 of %2 is a %3. A Manual load runs in one transaction, and "
                       "takes INSERT, UPDATE, DELETE and MERGE.")
                    .arg(line, review.name(), statement.verb.left(40)));
        }
    }
    checkNamedObjects(review, sqlReferences(load.sql));
}

} // namespace starwright::rules
