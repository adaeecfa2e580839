#include "ui/transformations/sqlassist.h"

#include "model/sql/references.h"
#include "model/sql/scopes.h"

#include <QRegularExpression>

namespace starwright {
namespace {

QList<SqlSpan> unpairedPlaces(const QList<SqlToken> &tokens)
{
    QList<SqlSpan> open;
    for (const SqlToken &token : tokens) {
        if (!token.isClosed || (token.is(")") && open.isEmpty()))
            return {{token.start, token.length}};
        if (token.is("("))
            open.append({token.start, token.length});
        else if (token.is(")"))
            open.removeLast();
    }
    return open;
}

/// What SQLite or PostgreSQL blames, in their own words.
QString blamedIn(const QString &message)
{
    static const QRegularExpression blame(
        R"re((?|no such (?:column|function): (.+?)\.?$|ambiguous column name: (.+?)\.?$|near "(.+?)"(?::|$)|)re"
        R"re(column (?:reference )?(.+?) (?:does not exist|is ambiguous|must appear)|function (\w+)\(|)re"
        R"re(entry for table "(.+?)"))re",
        QRegularExpression::MultilineOption);
    return blame.match(message).captured(1).remove(u'"');
}

} // namespace

Names readableObjects(const Project &project)
{
    Names names = namesOf(project.sources) + namesOf(project.transformations);
    for (const Table &table : project.tables)
        names += table.allNames();
    return names;
}

QStringList completionsAt(const QString &sql, qsizetype wordStart, const FormContext &context)
{
    const ScopedSql scoped = scopedSql(sql);
    const qsizetype next =
        std::ranges::lower_bound(scoped.tokens, wordStart, {}, &SqlToken::start) - scoped.tokens.begin();
    const ScopedToken before = scoped.tokens.value(next - 1);
    const Name qualifier = before.is(".") ? scoped.tokens.value(next - 2).value : QString();

    QStringList offered;
    const bool wantsObject = before.is("FROM") || before.is("JOIN");
    for (qsizetype scope = before.scope; scope >= 0 && !wantsObject; scope = scoped.scopes[scope].parent) {
        for (const ScopeInput &input : scoped.scopes[scope].inputs) {
            if (!context.project.node(input.object) || (!qualifier.isEmpty() && qualifier != input.name))
                continue;
            for (const Column &column : context.columnsOf(input.object))
                offered.append(sqlSpelling(column.name.text()));
        }
    }
    for (const Name &object : readableObjects(context.project)) {
        if (wantsObject || (before.is(",") && before.clause == ScopedToken::Clause::From))
            offered.append(sqlObjectSpelling(object));
        else if (qualifier == object.schema())
            offered.append(sqlSpelling(object.local()));
    }
    offered.removeDuplicates();
    return offered;
}

QList<SqlSpan> faultyPlaces(const QString &sql, const Problem &problem, const Project &project)
{
    const QList<SqlToken> tokens = tokenize(sql);
    QList<SqlSpan> places = unpairedPlaces(tokens);
    for (const SqlReference &reference : sqlReferences(sql)) {
        if (!project.node(reference.name))
            places.append({reference.start, reference.length});
    }
    const Name blamed = blamedIn(problem.message);
    if (!places.isEmpty() || blamed.isEmpty())
        return places;
    for (qsizetype first = 0; first < tokens.size(); ++first) {
        QString name = tokens[first].value;
        qsizetype last = first;
        for (; blamed != name && tokens.value(last + 1).is(".") && last + 2 < tokens.size(); last += 2)
            name += u'.' + tokens[last + 2].value;
        if (blamed == name && !tokens.value(first - 1).is("AS"))
            places.append({tokens[first].start, tokens[last].end() - tokens[first].start});
        first = last;
    }
    return places;
}

} // namespace starwright
