#include "engine/trace/trace.h"

#include "engine/run/preflight.h"
#include "engine/run/runlog.h"
#include "engine/trace/inputkeys.h"
#include "engine/trace/keyevents.h"
#include "model/personaldata.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

/// A Table's Loads, ready to be asked about their inputs.
class Tracing
{
public:
    Tracing(const Project &project, const Table &table, Job &job)
        : m_space(project, Access::Read), m_watch(m_space.database, &job), m_table(table), m_job(job)
    {
        for (const Load &load : project.loads) {
            if (load.into == table.name && !load.draft)
                m_loads.append(load);
        }
    }

    Trace run(const QString &given);

private:
    bool mayBePersonal() const;
    /// Asks each Load that reads the key. Returns what went wrong, by Load.
    Problems ask(const std::function<void(LoadContext &)> &question);

    Workspace m_space;
    const Database::Watch m_watch;
    const Table &m_table;
    Job &m_job;
    QList<Load> m_loads;
};

bool Tracing::mayBePersonal() const
{
    return std::ranges::any_of(m_loads, [&](const Load &load) {
        const Names personal = personalInputs(m_space.project, load);
        return std::ranges::any_of(load.sourceId,
                                   [&](const Name &input) { return personal.contains(input); });
    });
}

Problems Tracing::ask(const std::function<void(LoadContext &)> &question)
{
    const RunOptions options{.overrideGuards = true};
    const RunContext run{m_space, m_job, options, nextProcessId(m_space.database),
                         QDateTime::currentDateTimeUtc()};
    Problems problems;
    for (const Load &load : std::as_const(m_loads)) {
        const Result<Problems> errors = attempt([&] {
            Problems found = errorsOf(m_space.project, involvedIn(m_space.project, {}, {load}));
            if (found.isEmpty())
                found = preflightErrors(run, {load});
            if (found.isEmpty()) {
                LoadReport unused;
                LoadContext context(run, load, unused);
                if (readsTracedKey(context))
                    question(context);
            }
            return found;
        });
        m_job.stopIfCancelled();
        if (!errors || !errors->isEmpty()) {
            problems.append(errors ? errors->first() : errors.problem());
            problems.last().object = load.ref();
        }
    }
    return problems;
}

Trace Tracing::run(const QString &given)
{
    static const QRegularExpression digest(R"((^|\|)([0-9a-f]{32}){1,2}($|\|))");
    const bool mayBeStored = given.contains(digest) || !(m_table.isVault() || mayBePersonal());
    std::optional<Trace> trace;
    if (mayBeStored)
        trace = storedTrace(m_space, m_table, given);
    if (!trace || trace->events.isEmpty()) {
        QStringList keys;
        const Problems problems = ask([&](LoadContext &context) {
            if (const std::optional<QString> key = storedKeyFor(context, given))
                keys.append(*key);
        });
        if (!trace && keys.isEmpty()) {
            throw Failure(problems.value(0, {m_table.ref(),
                                             {},
                                             Tr::tr("That is no key of %1. Give a value of its type for each "
                                                    "column of the key, with | between them.")
                                                 .arg(m_table.name.text())}));
        }
        for (const QString &key : std::as_const(keys)) {
            if (trace
                && (!trace->events.isEmpty() || key == trace->key || (m_table.isVault() && mayBeStored)))
                continue;
            trace = storedTrace(m_space, m_table, key);
        }
    }
    if (trace->rows > 0 || !trace->absences.isEmpty())
        return *trace;

    for (const Problem &problem :
         ask([&](LoadContext &context) { trace->absences += absencesFrom(context, trace->key); })) {
        trace->absences.append({TraceAbsence::Cause::Unknown, problem.object.name,
                                Tr::tr("The input of %1 cannot be searched: %2")
                                    .arg(problem.object.name.text(), problem.message)});
    }
    if (trace->absences.isEmpty())
        trace->absences.append(
            {.sentence = Tr::tr("No Load that runs fills %1 by this key.").arg(m_table.name.text())});
    if (m_table.kind == TableKind::Fact || m_table.kind == TableKind::Plain)
        trace->notes.append(
            Tr::tr("A deleted row is known only as long as the undo records of its run are kept."));
    return *trace;
}

} // namespace

bool Trace::hasSeveralSystems() const
{
    QSet<QString> systems = {QString()};
    for (const TraceEvent &event : events)
        systems.insert(event.sourceSystem);
    return systems.size() > 2;
}

Names traceKeyColumns(const Project &project, const Table &table)
{
    if (table.kind != TableKind::Plain)
        return {table.isVault() ? "hash_key" : "source_id"};
    for (const Load &load : project.loads) {
        if (load.into != table.name)
            continue;
        Names inputs;
        for (const Column &column : table.columns)
            inputs += load.mappingOf(column.name).columns;
        const Names wanted = load.sourceId.isEmpty() ? matchingInputs(load, inputs) : load.sourceId;
        Names key;
        for (const Name &input : wanted) {
            if (const Column *column = columnTaking(table, load, input))
                key.append(column->name);
        }
        if (!key.isEmpty() && key.size() == wanted.size())
            return key;
    }
    return {};
}

std::optional<Problem> traceRefusal(const Project &project, const Name &name)
{
    const Table *table = project.tableBehind(name);
    if (!table) {
        const Name nearest = nearestName(name, namesOf(project.tables));
        return Problem{
            .message =
                nearest.isEmpty()
                    ? Tr::tr("There is no Table %1.").arg(name.text())
                    : Tr::tr("There is no Table %1. Did you mean %2?").arg(name.text(), nearest.text())};
    }
    if (traceKeyColumns(project, *table).isEmpty()) {
        return Problem{table->ref(),
                       {},
                       Tr::tr("The rows of %1 have no key to trace. Give its Load a Source ID.")
                           .arg(table->name.text())};
    }
    return {};
}

Result<Trace> traceKey(const Project &project, const Name &name, const QString &key, Job &job)
{
    if (const std::optional<Problem> refusal = traceRefusal(project, name))
        return *refusal;
    job.beginStep(Tr::tr("Tracing"));
    return attempt([&] { return Tracing(project, *project.tableBehind(name), job).run(key); });
}

} // namespace starwright
