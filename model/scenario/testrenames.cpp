#include "model/scenario/testrenames.h"

#include "model/scenario/directive.h"

namespace starwright {
namespace {

void changeDirectives(SavedTest &test, const std::function<void(Directive &)> &change)
{
    QList<Directive> changed;
    for (const Directive &original : parseScenario({}, test.text)) {
        Directive directive = original;
        change(directive);
        if (directive.lines() != original.lines())
            changed.append(directive);
    }
    test.text = withDirectives(test.text, changed);
}

void followNames(SavedTest &test, const QHash<Name, Name> &newNames, const QList<DirectiveKind> &kinds)
{
    changeDirectives(test, [&](Directive &directive) {
        if (kinds.contains(directive.kind()) && newNames.contains(directive.subject()))
            directive.setSubject(newNames.value(directive.subject()));
        QStringList words =
            directive.kind() == DirectiveKind::Run ? runWords(directive.argument) : QStringList();
        for (const qsizetype place : placesOfNames(words)) {
            if (newNames.contains(words[place])) {
                words[place] = newNames.value(words[place]).text();
                directive.argument = runArgument(words);
            }
        }
    });
}

} // namespace

void followObjectRenames(SavedTest &test, const QHash<Name, Name> &newNames)
{
    followNames(test, newNames, {DirectiveKind::Given, DirectiveKind::ExpectRows});
}

void followLoadRename(SavedTest &test, const Name &old, const Name &name)
{
    followNames(test, {{old, name}}, {DirectiveKind::ExpectCounts, DirectiveKind::ExpectSteps});
}

void followHeadingRename(SavedTest &test, const Project &project, const ColumnRename &rename)
{
    changeDirectives(test, [&](Directive &directive) {
        if (directive.kind() != DirectiveKind::Given && directive.kind() != DirectiveKind::ExpectRows)
            return;
        const auto renamed = [&](const Name &object, const Name &column) {
            return column == rename.old && rename.objects.contains(object) ? rename.name : column;
        };
        ScenarioRows stated = ScenarioRows::of(directive);
        const Names before = stated.heading;
        for (Name &heading : stated.heading) {
            if (const auto via = referencedHeading(project, directive.subject(), heading)) {
                heading = renamed(directive.subject(), via->reference.name).text() + u'.'
                          + renamed(via->reference.references, via->column).text();
            } else {
                heading = renamed(directive.subject(), heading);
            }
        }
        if (stated.heading != before)
            directive.body = stated.body();
    });
}

std::optional<ReferencedHeading> referencedHeading(const Project &project, const Name &object,
                                                   const Name &heading)
{
    const Table *table = project.tableBehind(object);
    if (!table || findNamed(table->columns, heading))
        return {};
    for (const Column &column : table->columns) {
        if (column.isReference() && heading.text().startsWith(column.name.text() + u'.', Qt::CaseInsensitive))
            return ReferencedHeading{column, heading.text().mid(column.name.text().size() + 1)};
    }
    return {};
}

} // namespace starwright
