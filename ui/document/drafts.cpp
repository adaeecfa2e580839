#include "ui/document/drafts.h"

#include "model/rivals.h"
#include "model/tr.h"
#include "ui/document/document.h"

namespace starwright {
namespace {

Project withoutDraftsOrLayout(Project project)
{
    project.layout = {};
    project.tests = {};
    for (Load &load : project.loads)
        load.draft = false;
    return project;
}

} // namespace

Names draftsAmong(const Project &project, const Names &loads)
{
    Names drafts;
    for (const Load &load : project.loads) {
        if (load.draft && loads.contains(load.name))
            drafts.append(load.name);
    }
    return drafts;
}

void finalizeLoads(Document &document, const Names &loads)
{
    const Names drafts = draftsAmong(document.project(), loads);
    Project project = document.project();
    for (const Name &name : drafts) {
        Load load = *project.load(name);
        for (Load rival : rivalsOf(project, load)) {
            rival.draft = true;
            project.put(rival);
        }
        load.draft = false;
        project.put(load);
    }
    Objects changed;
    for (const Load &load : std::as_const(project.loads)) {
        if (load != *document.project().load(load.name))
            changed.append(load);
    }
    document.apply(drafts.size() == 1 ? Tr::tr("Finalize %1").arg(drafts.first().text())
                                      : Tr::tr("Finalize %n Load(s)", nullptr, int(drafts.size())),
                   putting(document.project(), changed));
}

bool loadsAlike(const Project &one, const Project &other)
{
    return withoutDraftsOrLayout(one) == withoutDraftsOrLayout(other);
}

} // namespace starwright
