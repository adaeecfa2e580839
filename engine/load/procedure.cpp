#include "engine/load/procedure.h"

#include "engine/load/publish.h"
#include "engine/run/preflight.h"
#include "engine/run/runlog.h"
#include "model/sql/lexer.h"
#include "model/sql/references.h"
#include "model/tr.h"

namespace starwright {
namespace {

void stageAndCompare(LoadContext &context, Delta &delta)
{
    const Reach reach(context);
    const Input input = context.space.resolver.open(context.load.input(), context.job);
    const auto isWithin = [&](const QString &range, const QString &) { return reach.admits(range); };
    const Stage stage = stageRows(context, input, isWithin);
    delta =
        compare(context, stage, reach, context.writes(Mark::Delete) ? Deletes::Marked : Deletes::Unmarked);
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
        const RunOptions options;
        const RunContext run{space, job, options, nextProcessId(space.database),
                             QDateTime::currentDateTimeUtc()};
        if (const Problems errors = preflightErrors(run, {load}); !errors.isEmpty())
            throw Failure(errors.first());

        LoadReport unused;
        LoadContext context(run, load, unused);
        context.takesNoShortcuts = true;
        Delta delta;
        // The first time sets up the stand-ins, which are no part of a run.
        stageAndCompare(context, delta);
        QStringList statements;
        space.database.transcribeTo(&statements);
        stageAndCompare(context, delta);
        space.database.transcribeTo(nullptr);

        delta.inserts = delta.updates = delta.deletes = 1;
        publish(context, delta);
        statements << "BEGIN" << space.tables.heldBackStatements() << "COMMIT";
        return space.tables.withRealNames(statements.join(";\n\n") + ";\n");
    });
}

QString manualStartingText(const Project &project, const Load &load)
{
    const Table *table = project.table(load.into);
    QStringList columns;
    QStringList values;
    for (const Column &column : table ? table->columns : Columns()) {
        if (const Names inputs = load.mappingOf(column.name).columns;
            !inputs.isEmpty() && !column.isReference()) {
            columns.append(sqlSpelling(column.name.text()));
            values.append("s." + sqlSpelling(inputs.first().text()));
        }
    }
    const QString target = sqlObjectSpelling(load.into);
    const QString input = sqlObjectSpelling(load.input());
    const QString insert =
        sql("INSERT INTO %1 (%2)\nSELECT %3\nFROM %4 AS s", target, commas(columns), commas(values), input);
    if (traits(load.pattern).scope != Scope::Watermark || !table)
        return sql("DELETE FROM %1;\n\n%2;\n", target, insert);

    const Column *range = columnTaking(*table, load, load.incrementalColumn);
    const QString stored = sqlSpelling((range ? range->name : load.incrementalColumn).text());
    return sql("%1\nWHERE coalesce(s.%2 > (SELECT max(%3) FROM %4), TRUE);\n", insert,
               sqlSpelling(load.incrementalColumn.text()), stored, target);
}

} // namespace starwright
