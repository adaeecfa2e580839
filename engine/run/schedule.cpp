#include "engine/run/schedule.h"

#include "engine/deploy/records.h"
#include "model/graph.h"
#include "model/querylimits.h"

namespace starwright {
namespace {

struct Footprint
{
    QSet<Name> written;
    /// The Tables that are read or written.
    QSet<Name> touched;
    /// What ties it to a connection: the Tables that it writes, and what is copied to scratch space.
    QSet<Name> tied;
    bool touchesAll = false;

    bool meets(const Footprint &other) const
    {
        return touchesAll || other.touchesAll || written.intersects(other.touched)
               || other.written.intersects(touched);
    }
};

bool fillsQuarantine(const Load &load, const Table &table)
{
    return load.badRows == BadRows::Quarantine
           || std::ranges::count(load.checks, CheckAction::Quarantine, &Check::action) > 0
           || std::ranges::any_of(table.columns, [&](const Column &column) {
                  return column.isReference()
                         && load.mappingOf(column.name).orphans.value_or(load.orphans) == Orphans::Quarantine;
              });
}

Footprint footprintOf(const Project &project, const Load &load)
{
    const Names written = tablesWrittenBy(project, load);
    Footprint footprint{.written = {written.begin(), written.end()}};
    footprint.touched = footprint.tied = footprint.written;
    for (const Name &input : inputsOf(project, load) + referencesOf(project, *project.table(load.into))) {
        for (const Name &node : readsOf(project, input)) {
            const Transformation *transformation = project.transformation(node);
            if (const Table *table = project.tableBehind(node))
                footprint.touched.insert(table->name);
            else if (!transformation || transformation->type == TransformationType::Calendar)
                footprint.tied.insert(node);
        }
    }
    // An undo knows a run's rows in these by its process id, so one connection must count them all.
    if (fillsQuarantine(load, *project.table(load.into)))
        footprint.tied.insert(quarantineRecords().name);
    if (!load.validFrom.isEmpty())
        footprint.tied.insert(versionRecords().name);
    // Manual SQL may call functions that do anything, and a swap makes anew the views over other tables too.
    footprint.touchesAll = load.pattern == Pattern::Manual
                           || (load.pattern == Pattern::Full && load.replacement != Replacement::Truncate);
    return footprint;
}

void joinGroups(QList<LoadSlot> &schedule, qsizetype one, qsizetype other)
{
    const auto [kept, given] = std::minmax({one, other});
    for (qsizetype step = given; kept != given && step < schedule.size(); ++step) {
        if (schedule[step].group == given)
            schedule[step].group = kept;
    }
}

} // namespace

QList<LoadSlot> scheduleOf(const Project &project, const Selection &selection)
{
    QList<LoadSlot> schedule;
    QList<Footprint> footprints;
    for (const Load &load : selection.all) {
        const qsizetype step = schedule.size();
        // A draft is only logged as skipped, and need not be valid.
        const bool isPlayed = findNamed(selection.played, load.name);
        footprints.append(isPlayed ? footprintOf(project, load) : Footprint());
        schedule.append(
            {.group = step,
             .width = isPlayed ? queryLimits(load.querySettings)->threads : QueryLimits().threads});
        for (qsizetype earlier = 0; earlier < step; ++earlier) {
            if (footprints[step].meets(footprints[earlier]))
                schedule[step].after.append(earlier);
            if (footprints[step].tied.intersects(footprints[earlier].tied))
                joinGroups(schedule, schedule[step].group, schedule[earlier].group);
        }
    }
    return schedule;
}

Names tablesWrittenBy(const Project &project, const Load &load)
{
    Names tables = {project.table(load.into)->name};
    for (const Column &column : project.table(load.into)->columns) {
        const Table *dimension = project.tableBehind(column.references);
        const bool infers = load.mappingOf(column.name).orphans.value_or(load.orphans) == Orphans::Infer;
        if (dimension && infers && !tables.contains(dimension->name))
            tables.append(dimension->name);
    }
    std::sort(tables.begin(), tables.end());
    return tables;
}

} // namespace starwright
