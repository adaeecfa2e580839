#include "engine/load/procedure.h"

#include "engine/load/chain.h"
#include "engine/run/preflight.h"
#include "engine/run/runlog.h"
#include "model/sql/lexer.h"
#include "model/sql/references.h"
#include "model/tr.h"

namespace starwright {
namespace {

QString legendOf(const LoadContext &context)
{
    QStringList lines = {
        Tr::tr("The input is staged, compared with the table, and the differences are written."),
        Tr::tr("sw_mark is 1 for an Insert, 2 for an Update and 4 for a Delete."),
        Tr::tr("The staged value and the old one are, for each column:")};
    for (const Field &field : context.shape.fields)
        lines.append(sql("  %1, %2: %3", field.staged, field.old, field.column.name.text().simplified()));
    return "-- " + lines.join("\n-- ") + "\n\n";
}

QString statementsOf(const RunContext &run, const Load &load)
{
    LoadReport report;
    LoadContext context(run, load, report);
    context.takesNoShortcuts = true;
    LoadRows rows;
    runChain(context, false, rows);

    QStringList statements;
    for (const StepReport &step : std::as_const(report.steps)) {
        QStringList own = step.seconds ? step.statements : QStringList();
        own.removeIf([](const QString &statement) { return statement.startsWith("SELECT"); });
        if (step.step == ChainStep::FinalLoader)
            own = QStringList{"BEGIN"} + own + QStringList{"COMMIT"};
        if (!own.isEmpty())
            statements.append(sql("-- %1\n%2;\n", labelOf(step.step), own.join(";\n\n")));
    }
    return legendOf(context) + statements.join(u'\n');
}

} // namespace

Result<QString> procedureOf(const Project &project, const Name &name, Job &job)
{
    return attempt([&] {
        const Load &load = *project.load(name);
        if (const Problems errors = errorsOf(project, involvedIn(project, {}, {load})); !errors.isEmpty())
            throw Failure(errors.first());
        Workspace space(project, Access::Read);
        const Database::Watch watch(space.database, &job);
        space.tables.emptyAll();
        space.resolver.sample(0);
        const RunOptions options{.triesChecks = true};
        const RunContext run{space, job, options, nextProcessId(space.database),
                             QDateTime::currentDateTimeUtc()};
        if (const Problems errors = preflightErrors(run, {load}); !errors.isEmpty())
            throw Failure(errors.first());

        // The first time sets up the stand-ins, which are no part of a run.
        statementsOf(run, load);
        return space.tables.withRealNames(statementsOf(run, load));
    });
}

QString manualStartingText(const Project &project, const Load &load)
{
    const Table *table = project.table(load.into);
    QStringList columns;
    Names inputs;
    for (const Column &column : table ? table->columns : Columns()) {
        if (const Names mapped = load.mappingOf(column.name).columns;
            !mapped.isEmpty() && !column.isReference()) {
            columns.append(sqlSpelling(column.name.text()));
            inputs.append(mapped.first());
        }
    }
    const Names keys = load.pattern == Pattern::Manual ? Names() : matchingInputs(load, inputs);
    QStringList values;
    QStringList sameKey;
    QStringList assignments;
    for (qsizetype i = 0; i < inputs.size(); ++i) {
        values.append("s." + sqlSpelling(inputs[i].text()));
        if (keys.contains(inputs[i]))
            sameKey.append(sql("t.%1 = %2", columns[i], values[i]));
        else
            assignments.append(sql("%1 = %2", columns[i], values[i]));
    }
    const QString target = sqlObjectSpelling(load.into);
    const QString input = sqlObjectSpelling(load.input());
    const QString into = sql("INSERT INTO %1 (%2)\n", target, commas(columns));
    const QString insert = sql("%1SELECT %2\nFROM %3 AS s", into, commas(values), input);
    const QString same = sameKey.join(" AND ");
    const QString isNew = sql("NOT EXISTS (SELECT 1 FROM %1 AS t WHERE %2)", target, same);

    if (scopeOf(load) == Scope::Watermark) {
        const qsizetype range = inputs.indexOf(load.incrementalColumn);
        const auto isRecent = [&](const QStringList &row) {
            return range < 0 ? QString("TRUE")
                             : sql("coalesce(%1 >= (SELECT max(%2) FROM %3), TRUE)", row[range],
                                   columns[range], target);
        };
        if (!sameKey.isEmpty())
            return sql("%1\nWHERE %2\n  AND %3;\n", insert, isRecent(values), isNew);
        // Numbering equal rows keeps EXCEPT from taking repeats for one row.
        const auto numbered = [&](const QStringList &row, const QString &relation) {
            return sql("    SELECT %1, row_number() OVER (PARTITION BY %1) AS sw_repeat\n    FROM %2 AS s "
                       "WHERE %3\n",
                       commas(row), relation, isRecent(row));
        };
        QStringList selected;
        for (const Name &name : inputs)
            selected.append(sqlSpelling(name.text()));
        return sql("%1SELECT %2 FROM (\n%3    EXCEPT\n%4) AS added;\n", into, commas(selected),
                   numbered(values, input), numbered(columns, target));
    }
    if (sameKey.isEmpty())
        return sql("DELETE FROM %1;\n\n%2;\n", target, insert);

    QString text;
    if (load.pattern == Pattern::Merge)
        text += sql("DELETE FROM %1 AS t\nWHERE NOT EXISTS (SELECT 1 FROM %2 AS s WHERE %3);\n\n", target,
                    input, same);
    if (!assignments.isEmpty())
        text += sql("UPDATE %1 AS t SET %2\nFROM %3 AS s WHERE %4;\n\n", target, commas(assignments), input,
                    same);
    return text + sql("%1\nWHERE %2;\n", insert, isNew);
}

} // namespace starwright
