#include "wizards/additions.h"

#include "model/validation.h"

#include <QSet>

namespace starwright {

Problems problemsOfAdding(const Project &project, const Objects &added)
{
    Project planned = project;
    QSet<ObjectRef> refs;
    for (const Object &object : added) {
        // Putting it in would replace the one that has its name, and so hide the clash.
        if (const ObjectRef ref = refOf(object); planned.object(ref))
            return {*validateNewName(planned, ref)};
        planned.put(object);
        refs.insert(refOf(object));
    }
    Problems problems = validate(planned);
    problems.removeIf([&](const Problem &problem) { return !refs.contains(problem.object); });
    for (Problem &problem : problems) {
        if (problem.object.kind == ObjectKind::Load)
            problem.object = {ObjectKind::Table, planned.load(problem.object.name)->into};
    }
    return problems;
}

} // namespace starwright
