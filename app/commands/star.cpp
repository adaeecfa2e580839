#include "app/commands/terminal.h"
#include "app/commands/watching.h"
#include "engine/star/starobjects.h"
#include "model/tr.h"

#include <QJsonArray>

namespace starwright::commands {

namespace {

/// The schema may be left out where only one Source has that name.
Result<Name> sourceMeant(const Project &project, const Name &typed)
{
    if (const Source *source = project.source(typed))
        return source->name;
    const Names all = namesOf(project.sources);
    Names alike = all;
    alike.removeIf([&](const Name &name) { return Name(name.local()) != typed; });
    if (alike.size() == 1)
        return alike.first();
    return Problem{.message = Tr::tr("The project has no Source %1.").arg(typed.text()),
                   .details = all.isEmpty() ? Tr::tr("Add one with add-source.")
                                            : Tr::tr("Choose one of: %1.").arg(listed(all))};
}

Result<StarChoices> historiesCalledFor(const Project &project, const StarPlan &plan, const Call &call)
{
    StarChoices choices;
    for (const QString &typed : call.value("history").split(u',', Qt::SkipEmptyParts)) {
        const Result<Name> source = sourceMeant(project, typed.trimmed());
        if (!source)
            return source.problem();
        const StarDimension *dimension = plan.dimensionOf(*source);
        if (!dimension || !dimension->existingLoad.isEmpty())
            return Problem{.message = Tr::tr("%1 gives this star no new Dimension. Take it out of --history.")
                                          .arg(source->text())};
        choices.histories.insert(dimension->path);
    }
    return choices;
}

Outcome describedStar(const StarPlan &plan, const Objects &objects, const ProjectFolder &folder)
{
    static const QStringList roleKeys = {"header", "dimension", "flattened", "left-out"};
    static const QStringList useKeys = {"sum",  "average",   "minimum",   "maximum",
                                        "date", "dimension", "attribute", "left-out"};
    Outcome outcome;
    QList<QStringList> rows;
    QJsonArray proposals;
    const auto note = [&](const QString &subject, const QString &key, const QString &label,
                          const StarEvidence &evidence) {
        rows.append(QStringList{"", label, subject, evidence.text});
        proposals.append(QJsonObject{{"name", subject}, {"use", key}, {"evidence", evidence.text}});
        if (evidence.isDoubtful)
            outcome.problems.append({.message = Tr::tr("Check %1: %2.").arg(subject, evidence.text),
                                     .severity = Severity::Warning});
    };
    note(plan.events.text(), "grain", Tr::tr("Grain"), plan.grainEvidence);
    for (const StarLink &link : plan.links)
        note(link.relation.from.local() + u'.' + listed(link.relation.columns), roleKeys[int(link.role)],
             starRoleText(link.role), link.evidence);
    for (const StarField &field : plan.fields)
        note(field.name.text(), useKeys[int(field.use)], starUseText(field.use), field.evidence);

    QJsonArray written;
    for (const Object &object : objects)
        written.append(
            QJsonObject{{"name", refOf(object).name.text()}, {"file", folder.fileOf(refOf(object))}});
    outcome.lines << Tr::tr("Built %1 around %2.").arg(plan.fact.text(), plan.events.text())
                  << alignedRows(rows, 4)
                  << Tr::tr("Wrote %n object(s). The run command loads the star.", nullptr,
                            int(objects.size()));
    outcome.json = {{"fact", plan.fact.text()},
                    {"rows", plan.grain.rows},
                    {"proposals", proposals},
                    {"objects", written}};
    return outcome;
}

Outcome buildStar(const Project &project, const Call &call, Job &job)
{
    const Result<Name> events = sourceMeant(project, call.arguments().at(1));
    if (!events)
        return {Status::Refused, {events.problem()}};
    if (const Load *load = loadAround(project, *events, TableKind::Fact)) {
        return {.lines = {Tr::tr("%1 fills %2 already. Nothing was changed.")
                              .arg(events->text(), load->into.text())},
                .json = {{"fact", load->into.text()}, {"objects", QJsonArray()}}};
    }
    const Result<StarSurvey> survey = surveySources(project, sourcesBeside(project, *events), job);
    if (!survey)
        return {Status::Failed, {survey.problem()}};
    const Result<StarChoices> choices =
        historiesCalledFor(project, proposeStar(project, *survey, *events), call);
    if (!choices)
        return {Status::Refused, {choices.problem()}};
    const StarPlan plan = proposeStar(project, *survey, *events, *choices);
    if (const Problems problems = starProblems(project, plan); hasErrors(problems))
        return {Status::Refused, problems};

    // Opened anew, because `project` has the environment's connections in force.
    Result<ProjectFolder> folder = ProjectFolder::open(project.folder);
    if (!folder)
        return {Status::Failed, {folder.problem()}};
    Project edited = folder->project();
    const Objects objects = starObjects(edited, plan);
    edited.replace(objects, objects);
    if (const Result<> saved = folder->save(edited); !saved)
        return {Status::Failed, {saved.problem()}};
    return describedStar(plan, objects, *folder);
}

} // namespace

Command starCommand()
{
    return {
        .name = "star",
        .syntax = "PROJECT SOURCE",
        .fewestArguments = 2,
        .mostArguments = 2,
        .summary = Tr::tr("Builds a star around the Source that holds the events."),
        .explanation =
            Tr::tr("It reads the Sources, accepts all that the Star wizard would propose, and leaves "
                   "the Loads finalized. It changes nothing if the Source fills a Fact already."),
        .options = {{"history", Tr::tr("Stores the history of these Sources' Dimensions."), "SOURCE,…"}},
        .examples = {"shop STG.OrderLines", "shop OrderLines --history Customers,Products"},
        .perform =
            [](const Call &call) {
                return call.onProject([&](const Project &project) {
                    return watched([&](Job &job) { return buildStar(project, call, job); });
                });
            },
    };
}

} // namespace starwright::commands
