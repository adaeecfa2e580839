#include "wizards/source/columnuses.h"

#include "model/graph.h"
#include "model/sql/generated.h"
#include "model/sql/lexer.h"

namespace starwright {

namespace {

bool sharesAny(const Names &some, const Names &others)
{
    return std::ranges::any_of(some, [&](const Name &name) { return others.contains(name); });
}

bool mentionsAny(const QString &sql, const Names &columns)
{
    return std::ranges::any_of(tokenize(sql), [&](const SqlToken &token) {
        return token.isName() && columns.contains(token.value);
    });
}

/// The result's columns that are these columns, or are worked out from them.
Names carriedBy(const QString &sql, Names columns, const Names &results)
{
    const QList<SqlToken> tokens = tokenize(sql);
    Names carried;
    bool hasStar = false;
    // For each depth of brackets, whether the item that is being read has named one of the columns.
    QList<bool> isMentioned = {false};
    for (qsizetype i = 1; i < tokens.size(); ++i) {
        const SqlToken &token = tokens[i];
        const SqlToken &before = tokens[i - 1];
        if (token.is("(")) {
            isMentioned.append(false);
        } else if (token.is(")") && isMentioned.size() > 1) {
            isMentioned.removeLast();
        } else if (token.is(",") || token.is("FROM") || token.is("SELECT")) {
            isMentioned.last() = false;
        } else if (token.is("*")) {
            hasStar =
                hasStar || before.is("SELECT") || before.is("DISTINCT") || before.is(",") || before.is(".");
        } else if (token.isName() && before.is("AS")) {
            if (isMentioned.last())
                columns.append(token.value);
        } else if (token.isName() && columns.contains(token.value)) {
            isMentioned.fill(true);
        }
    }
    for (const Name &column : std::as_const(columns)) {
        if (hasStar || results.isEmpty() || results.contains(column))
            carried.append(column);
    }
    return hasStar || mentionsAny(sql, columns) ? carried : Names();
}

class UseFinder
{
public:
    UseFinder(const Project &project, const Analysis &analysis, const Name &source, const Name &column)
        : m_project(project), m_analysis(analysis), m_carried{{source, {column}}}
    {}

    ColumnUses find()
    {
        for (const Transformation &transformation : m_project.transformations)
            carried(transformation.name);
        for (const Load &load : m_project.loads)
            add(load);
        return m_uses;
    }

private:
    /// The columns of an object that depend on the one in question.
    Names carried(const Name &node)
    {
        const Transformation *transformation = m_project.transformation(node);
        if (!transformation || m_carried.contains(node))
            return m_carried.value(node);
        // This ends a cycle.
        m_carried.insert(node, {});
        const Names inputs = inputsOf(m_project, *transformation);
        const Names given = carriedByAll(inputs);
        const Names passed =
            carriedBy(selectOf(*transformation), given, namesOf(m_analysis.columns.value(node)));
        // One that only filters or joins by the column breaks without it, and so does all that reads it.
        if (mentionsAny(selectOf(*transformation), given) || sharesAny(inputs, m_naming))
            m_naming.append(node);
        if (!passed.isEmpty() || m_naming.contains(node))
            m_uses.transformations.append(node);
        return m_carried[node] = passed;
    }

    Names carriedByAll(const Names &nodes)
    {
        Names columns;
        for (const Name &node : nodes)
            columns += carried(node);
        return columns;
    }

    void add(const Load &load)
    {
        const Names inputs = inputsOf(m_project, load);
        const Names given = carriedByAll(inputs);
        const Names settings = load.sourceId + load.deduplicate.by
                               + Names{load.snapshot, load.incrementalColumn, load.validFrom};
        bool isUsed = sharesAny(inputs, m_naming) || sharesAny(given, settings)
                      || mentionsAny(load.sql, given) || mentionsAny(load.deleteDetection.indicator, given)
                      || std::ranges::any_of(load.checks, [&](const Check &check) {
                             return mentionsAny(check.condition, given);
                         });
        const Table *table = m_project.table(load.into);
        for (const Column &column : table ? table->columns : Columns()) {
            const Mapping mapping = load.mappingOf(column.name);
            if (!sharesAny(given, mapping.columns + Names{mapping.asOf}))
                continue;
            isUsed = true;
            if (const Name name = QString(table->name.text() + u'.' + column.name.text());
                !m_uses.tableColumns.contains(name))
                m_uses.tableColumns.append(name);
        }
        if (isUsed)
            m_uses.loads.append(load.name);
    }

    const Project &m_project;
    const Analysis &m_analysis;
    QHash<Name, Names> m_carried;
    Names m_naming;
    ColumnUses m_uses;
};

} // namespace

ColumnUses usesOfColumn(const Project &project, const Analysis &analysis, const Name &source,
                        const Name &column)
{
    return UseFinder(project, analysis, source, column).find();
}

} // namespace starwright
