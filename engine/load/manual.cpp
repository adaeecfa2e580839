#include "engine/load/manual.h"

#include "engine/load/guards.h"
#include "model/graph.h"
#include "model/sql/statements.h"
#include "model/tr.h"

namespace starwright {

void checkManualSql(const LoadContext &context)
{
    const QString standIn = context.space.tables.standIn(context.stored);
    for (const SqlStatement &statement : sqlStatements(context.load.sql)) {
        try {
            context.database.execute(
                "EXPLAIN " + context.space.resolver.statement(statement.text, context.table.name, standIn));
        } catch (const DatabaseFailure &failure) {
            if (failure.cause != DatabaseFailure::Cause::Statement)
                throw;
            throw Failure(
                {context.load.ref(), "sql",
                 Tr::tr("The statement in line %1 of %2 cannot run: %3")
                     .arg(QString::number(statement.line), context.load.name.text(), failure.reason),
                 failure.problem.details});
        }
    }
}

void runManualSql(const LoadContext &context)
{
    for (const Name &node : inputsOf(context.space.project, context.load))
        context.space.resolver.open(node, context.job);
    if (context.isTest()) {
        context.warn(
            Tr::tr("The SQL of %1 is valid. A test cannot predict the rows of a Manual load, so later Loads "
                   "see %2 as it is now.")
                .arg(context.load.name.text(), context.table.name.text()));
        return;
    }

    context.job.beginStep(Tr::tr("Writing %1").arg(context.table.name.text()));
    const qint64 before = context.database.count(context.target());
    Counts counts;
    for (const SqlStatement &statement : sqlStatements(context.load.sql)) {
        const qint64 written = *context.space.tables.writeManually(
            context.stored,
            {context.space.resolver.statement(statement.text, context.table.name, context.target())});
        (statement.verb == "INSERT"   ? counts.inserted
         : statement.verb == "DELETE" ? counts.deleted
                                      : counts.updated) += written;
    }
    const qint64 after = context.database.count(context.target());
    checkGuards(context, {.resultRows = after, .lostRows = before - after, .liveRows = before});
    counts.read = counts.inserted + counts.updated;
    context.report.counts = counts;
}

} // namespace starwright
