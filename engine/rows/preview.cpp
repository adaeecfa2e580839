#include "engine/rows/preview.h"

#include "engine/rows/likelykey.h"
#include "engine/rows/queryrows.h"
#include "engine/rows/resulttypes.h"
#include "engine/run/preflight.h"

namespace starwright {
namespace {

constexpr qint64 sampleRows = 20'000;

std::shared_ptr<Workspace> workspaceFor(const Project &project, const Name &node)
{
    if (const Problems errors = errorsOf(project, involvedIn(project, {node}, {})); !errors.isEmpty())
        throw Failure(errors.first());
    return std::make_shared<Workspace>(project, Access::Read);
}

} // namespace

Result<SharedRows> openRows(const Project &project, const Name &node, Extent extent, Job &job)
{
    return attempt([&] {
        const std::shared_ptr<Workspace> space = workspaceFor(project, node);
        const Database::Watch watch(space->database, &job);
        if (extent == Extent::Sample)
            space->resolver.sample(sampleRows);
        const Input input = space->resolver.frozen(space->resolver.open(node, job));
        Columns columns = project.declaredColumns(node).value_or(Columns());
        if (columns.isEmpty())
            columns = inferredColumns(*space, input, std::numeric_limits<qint64>::max());
        return queryRows(space, columns, {wholeInput(*space, input, columns)}, {}, Counting::WhenAsked);
    });
}

Result<Profile> profileRows(const Project &project, const Name &node, Job &job)
{
    return attempt([&] {
        const std::shared_ptr<Workspace> space = workspaceFor(project, node);
        const Database::Watch watch(space->database, &job);
        const Input input = space->resolver.frozen(space->resolver.open(node, job));

        const FilledCounts counts = countFilled(*space, input);
        Profile profile{.columns = inferredColumns(*space, input, counts.rows),
                        .rowCount = counts.rows,
                        .columnsWithNulls = counts.columnsWithNulls};
        profile.likelyKey = likelyKeyOf(*space, input, profile.columns, counts.columnsWithNulls);
        return profile;
    });
}

} // namespace starwright
