#include "model/columnedits.h"

#include "model/mappedcolumns.h"
#include "model/scenario/testrenames.h"
#include "model/sql/generated.h"
#include "model/sql/renamedcolumn.h"
#include "model/sql/scopes.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// A satellite's view has its parent's columns too.
Names namesShowing(const Project &project, const Name &node)
{
    Names names = {node};
    for (const Table &table : project.tables) {
        if (table.name == node)
            names += table.allNames();
        else if (table.parent == node)
            names += table.resultNames();
    }
    return names;
}

class ColumnFollower
{
public:
    ColumnFollower(Project &project, const Name &node, const Name &old, const Name &name)
        : m_before(project), m_project(project),
          m_node(node), m_rename{namesShowing(project, node), old, name}
    {}

    Result<> follow()
    {
        // Those that hand the column on through a * show it too, and so may their readers.
        for (qsizetype known = 0; std::exchange(known, m_rename.objects.size()) != m_rename.objects.size();) {
            for (const Transformation &each : m_before.transformations) {
                if (!shows(each.name) && renamed(each.sql).renamesResult)
                    m_rename.objects.append(each.name);
            }
        }
        for (Source &source : m_project.sources)
            follow(source);
        for (Transformation &transformation : m_project.transformations) {
            if (renamed(transformation.sql).joinsNaturally)
                return refusal(transformation.name);
            follow(transformation);
        }
        for (Load &load : m_project.loads) {
            if (renamed(load.sql).joinsNaturally)
                return refusal(load.name);
            followConditions(load);
            followInput(load);
            load.sql = renamed(load.sql).sql;
        }
        for (SavedTest &test : m_project.tests)
            followHeadingRename(test, m_before, m_rename);
        return Done();
    }

private:
    bool shows(const Name &object) const { return m_rename.objects.contains(object); }

    void rename(Name &column) const
    {
        if (column == m_rename.old)
            column = m_rename.name;
    }

    void rename(Names &columns) const { std::ranges::replace(columns, m_rename.old, m_rename.name); }

    Problem refusal(const Name &reader) const
    {
        return {
            *m_before.node(m_node), "columns",
            Tr::tr("%1 has a NATURAL JOIN, which could match other rows once %2 is renamed. Write that join "
                   "with ON first.")
                .arg(reader.text(), m_rename.old.text())};
    }

    RenamedSql renamed(const QString &sql) const
    {
        return withRenamedColumn(sql, m_rename, [this](const Name &object) {
            const Transformation *transformation = m_before.transformation(object);
            return (transformation ? namesOf(transformation->columns)
                                   : namesOf(m_before.declaredColumns(object).value_or(Columns())))
                .contains(m_rename.old);
        });
    }

    /// An expression over the columns of these inputs.
    void rename(QString &expression, const QList<TransformationInput> &inputs) const
    {
        if (expression.isEmpty())
            return;
        QStringList from;
        for (const TransformationInput &input : inputs)
            from.append(sqlObjectSpelling(input.from) + " AS " + sqlSpelling(input.name.text()));
        const QString start =
            from.isEmpty() ? QString("SELECT 1 WHERE ") : "SELECT 1 FROM " + from.join(", ") + " WHERE ";
        expression = renamed(start + expression).sql.mid(start.size());
    }

    void follow(Source &source) const
    {
        if (shows(source.name))
            rename(source.key);
        for (ForeignKey &key : source.foreignKeys) {
            if (shows(source.name))
                rename(key.columns);
            if (shows(key.references))
                rename(key.referencedColumns);
        }
    }

    void follow(Transformation &reader) const
    {
        const QList<TransformationInput> inputs = reader.inputs;
        const auto renameOf = [&](const Name &input, Name &column) {
            if (const TransformationInput *found = findNamed(inputs, input); found && shows(found->from))
                rename(column);
        };
        for (TransformationInput &input : reader.inputs) {
            for (JoinCondition &condition : input.on) {
                renameOf(input.name, condition.column);
                renameOf(condition.otherInput, condition.otherColumn);
            }
            if (reader.type != TransformationType::Union || !shows(input.from))
                continue;
            for (const OutputColumn &column : std::as_const(reader.columns)) {
                if (input.columnFor(column.name) != m_rename.old)
                    continue;
                input.mapping.removeIf([&](const UnionMapping &each) { return each.name == column.name; });
                if (column.name != m_rename.name)
                    input.mapping.append({column.name, m_rename.name});
            }
        }
        for (OutputColumn &column : reader.columns) {
            renameOf(column.input, column.column);
            for (QString *text : {&column.expression, &column.condition, &column.ifEmpty})
                rename(*text, inputs);
        }
        rename(reader.filter, inputs);
        for (CoveredColumn &covered : reader.calendar.covers) {
            if (shows(covered.from))
                rename(covered.column);
        }
        reader.sql = renamed(reader.sql).sql;
    }

    /// Before a load, a name means the Table's column if the input fills that, and else the input's.
    void followConditions(Load &load) const
    {
        const Table *table = m_before.table(load.into);
        const auto filledFrom = [&](const Name &name) {
            const Column *column = table ? findNamed(table->columns, name) : nullptr;
            return column && !column->isReference() ? load.mappingOf(name).columns : Names();
        };
        const bool isOfTable = load.into == m_node;
        const bool isOfInput =
            std::ranges::any_of(load.from, [this](const Name &input) { return shows(input); })
            && (filledFrom(m_rename.name).isEmpty() || filledFrom(m_rename.name) == Names{m_rename.old});
        const auto renameIn = [&](QString &condition, CheckTime when) {
            const bool meansTable = when == CheckTime::After || !filledFrom(m_rename.old).isEmpty();
            rename(condition, (meansTable ? isOfTable : isOfInput)
                                  ? QList<TransformationInput>{{"sw_rows", m_node}}
                                  : QList<TransformationInput>());
        };
        for (Check &check : load.checks)
            renameIn(check.condition, check.when);
        renameIn(load.deleteDetection.indicator, CheckTime::Before);
    }

    void followInput(Load &load) const
    {
        if (std::ranges::none_of(load.from, [this](const Name &input) { return shows(input); }))
            return;
        rename(load.sourceId);
        rename(load.deduplicate.by);
        for (Name *column : {&load.snapshot, &load.incrementalColumn, &load.validFrom})
            rename(*column);
        const Table *table = m_before.table(load.into);
        for (const Column &column : table ? mappedColumns(*table) : Columns()) {
            Mapping mapping = load.mappingOf(column.name);
            rename(mapping.columns);
            rename(mapping.asOf);
            if (mapping != load.mappingOf(column.name))
                load.setMapping(mapping);
        }
    }

    const Project m_before;
    Project &m_project;
    const Name m_node;
    ColumnRename m_rename;
};

/// Each result column, under its name, with what it is made of as its expression.
QList<OutputColumn> resultDefinitions(const Transformation &transformation)
{
    QList<OutputColumn> results;
    for (const OutputColumn &column : transformation.columns) {
        QStringList parts = {expressionOf(column)};
        for (const TransformationInput &input : transformation.inputs) {
            if (transformation.type == TransformationType::Union)
                parts.append(input.columnFor(column.name).text());
        }
        results.append({.name = column.name, .expression = parts.join(u'\n')});
    }

    const ScopedSql sql = scopedSql(transformation.sql);
    const auto first = std::ranges::find_if(sql.tokens, [&](const ScopedToken &token) {
        return token.is("SELECT") && sql.scopes[token.scope].parent < 0;
    });
    QStringList item;
    for (qsizetype index = first - sql.tokens.begin() + 1; index <= sql.tokens.size(); ++index) {
        const ScopedToken token = sql.tokens.value(index);
        const bool isOutermost = token.scope == first->scope && token.depth == 0;
        const bool isLast =
            index == sql.tokens.size() || (isOutermost && token.clause != ScopedToken::Clause::Select);
        if (!isLast && !(isOutermost && token.is(","))) {
            if (!(isOutermost && token.is("DISTINCT")))
                item.append(token.value);
            continue;
        }
        const bool hasAlias = item.size() > 2 && sql.tokens[index - 2].is("AS");
        if (hasAlias
            || (sql.tokens[index - 1].isName() && (item.size() == 1 || sql.tokens[index - 2].is("."))))
            results.append({.name = item.last(),
                            .expression = item.first(item.size() - (hasAlias ? 2 : 0)).join(u'\n')});
        item.clear();
        if (isLast)
            break;
    }
    return results;
}

} // namespace

Result<> followColumnRename(Project &project, const Name &node, const Name &old, const Name &name)
{
    return ColumnFollower(project, node, old, name).follow();
}

QList<std::pair<Name, Name>> renamedResults(const Transformation &before, const Transformation &after)
{
    const QList<OutputColumn> old = resultDefinitions(before);
    const QList<OutputColumn> now = resultDefinitions(after);
    QList<std::pair<Name, Name>> renames;
    for (const OutputColumn &gone : old) {
        const auto successor = std::ranges::find_if(now, [&](const OutputColumn &column) {
            return column.expression == gone.expression && !findNamed(old, column.name);
        });
        if (!findNamed(now, gone.name) && successor != now.end())
            renames.append({gone.name, successor->name});
    }
    return renames;
}

} // namespace starwright
