#include "engine/run/selection.h"

#include "model/graph.h"
#include "model/tr.h"

namespace starwright {
namespace {

Problem unknownNameProblem(const Project &project, const Name &name)
{
    if (project.table(name))
        return {.message = Tr::tr("No Load fills %1.").arg(name.text())};
    Names known = namesOf(project.loads) + namesOf(project.tables);
    for (const Load &load : project.loads)
        known.append(load.package);
    QString message = Tr::tr("The project has no Load, Table or package called %1.").arg(name.text());
    if (const Name nearest = nearestName(name, known); !nearest.isEmpty())
        message += u' ' + Tr::tr("Did you mean %1?").arg(nearest.text());
    return {.message = message};
}

Problems parameterProblems(const RunOptions &options, const QList<Load> &loads)
{
    Problems problems;
    const auto report = [&](const QString &message) { problems.append({.message = message}); };
    if (options.synchronizeDays && (*options.synchronizeDays < 1 || *options.synchronizeDays > 9999))
        report(Tr::tr("For one run, Synchronize Days must be from 1 to 9999, not %1.")
                   .arg(*options.synchronizeDays));
    if (options.loopIncrement && *options.loopIncrement < 1)
        report(Tr::tr("Loop Increment Value must be at least 1, not %1.").arg(*options.loopIncrement));
    if (options.from.isValid() != options.to.isValid())
        report(Tr::tr("A window needs both its first and its last day (--from and --to)."));
    else if (options.from > options.to)
        report(Tr::tr("The window's first day, %1, is after its last, %2.")
                   .arg(options.from.toString(Qt::ISODate), options.to.toString(Qt::ISODate)));
    else if (options.from.isValid() && options.synchronizeDays)
        report(Tr::tr("Give either a window's days or Synchronize Days, not both."));

    const bool hasWindow = std::ranges::any_of(
        loads, [](const Load &load) { return traits(load.pattern).scope == Scope::Window; });
    if (!hasWindow && (options.from.isValid() || options.synchronizeDays || options.loopIncrement))
        report(Tr::tr(
            "Days were given, but none of these Loads is periodic, so all their rows would be loaded."));
    return problems;
}

} // namespace

Selection selectLoads(const Project &project, const RunOptions &options, Access access)
{
    Selection selection;
    Names names = options.names.isEmpty() ? namesOf(project.loads) : Names();
    for (const Name &name : options.names) {
        bool isKnown = false;
        for (const Load &load : project.loads) {
            if (name.isEmpty() || (load.name != name && load.into != name && Name(load.package) != name))
                continue;
            isKnown = true;
            if (!names.contains(load.name))
                names.append(load.name);
        }
        if (!isKnown)
            selection.refusals.append(unknownNameProblem(project, name));
    }
    const Names testedDrafts = access == Access::Read && !options.names.isEmpty() ? names : Names();
    for (qsizetype i = 0; options.upstream && !options.names.isEmpty() && i < names.size(); ++i) {
        for (const Name &earlier : dependenciesOf(project, *project.load(names[i]))) {
            if (!names.contains(earlier))
                names.append(earlier);
        }
    }

    selection.all = inRunOrder(project, names);
    for (const Load &load : std::as_const(selection.all)) {
        if (load.draft && !testedDrafts.contains(load.name))
            continue;
        selection.played.append(load);
    }
    if (selection.refusals.isEmpty())
        selection.refusals = parameterProblems(options, selection.played);
    return selection;
}

Names dependenciesOf(const Project &project, const Load &load)
{
    Names names = prerequisitesOf(project, load);
    names.removeIf([&](const Name &name) {
        const Load &other = *project.load(name);
        return other.into == load.into && other.sourceSystem != load.sourceSystem;
    });
    return names;
}

} // namespace starwright
