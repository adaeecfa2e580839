#include "engine/sql/joineffects.h"

#include "engine/run/preflight.h"
#include "engine/sql/workspace.h"
#include "model/sql/generated.h"

namespace starwright {
namespace {

/// The joined rows, and those of them in which the last input has a part.
QList<qint64> joinedCounts(Workspace &space, QList<TransformationInput> inputs, JoinKind lastJoin)
{
    TransformationInput &last = inputs.last();
    last.join = lastJoin;
    Transformation probe{.type = TransformationType::Regular, .inputs = inputs};
    probe.columns = {{.name = "joined", .aggregate = Aggregate::Count},
                     {.name = "paired",
                      .input = last.name,
                      .column = last.on.value(0).column,
                      .aggregate = Aggregate::Count}};
    return space.database.numbers(space.resolver.statement(selectOf(probe), {}, {}));
}

} // namespace

Result<QList<JoinEffect>> joinEffects(const Project &project, const QList<TransformationInput> &inputs,
                                      Job &job)
{
    Names objects;
    for (const TransformationInput &input : inputs) {
        if (!project.node(input.from) || (!objects.isEmpty() && input.on.isEmpty()))
            break;
        objects.append(input.from);
    }
    if (objects.size() < 2)
        return QList<JoinEffect>();
    if (const Problems errors = errorsOf(project, involvedIn(project, objects, {})); !errors.isEmpty())
        return errors.first();

    return attempt([&] {
        Workspace space(project, Access::Read);
        const Database::Watch watch(space.database, &job);
        for (const Name &object : std::as_const(objects))
            space.resolver.open(object, job);
        QList<JoinEffect> effects;
        qint64 rows = joinedCounts(space, inputs.first(1), JoinKind::Left)[0];
        for (qsizetype index = 1; index < objects.size(); ++index) {
            const QList<TransformationInput> joined = inputs.first(index + 1);
            const QList<qint64> left = joinedCounts(space, joined, JoinKind::Left);
            JoinEffect effect{.name = joined.last().name,
                              .rowsBefore = rows,
                              .unmatched = left[0] - left[1],
                              .repeated = left[0] - rows};
            if (joined.last().join == JoinKind::Inner)
                effect.lost = effect.unmatched;
            else if (joined.last().join == JoinKind::Full)
                effect.added = joinedCounts(space, joined, JoinKind::Full)[0] - left[0];
            effects.append(effect);
            rows = effect.rowsAfter();
        }
        return effects;
    });
}

} // namespace starwright
