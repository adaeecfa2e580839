#include "wizards/source/sourcechanges.h"

#include "wizards/source/plannedsource.h"

namespace starwright {

namespace {

Name plainHeading(const Column &column)
{
    return headingOf(column).text().simplified();
}

const Column *underHeading(const Columns &columns, const Name &heading)
{
    const auto found = std::ranges::find(columns, heading, plainHeading);
    return found == columns.end() ? nullptr : &*found;
}

/// A narrower type that today's rows would fit too is no change.
Result<QList<ColumnChange>> withoutHarmless(const Project &project, Source source,
                                            QList<ColumnChange> retyped, const Columns &found, Job &job)
{
    source.columns.removeIf([&](const Column &column) { return !underHeading(found, plainHeading(column)); });
    const Result<SourceProfile> profile = profileSource(project, source, job);
    if (!profile)
        return profile.problem();
    retyped.removeIf([&](const ColumnChange &change) {
        return findNamed(profile->columns, change.before.name)->misfits == 0;
    });
    return retyped;
}

} // namespace

bool SourceChanges::isNewName(const ColumnChange &added) const
{
    return added.kind == ColumnChange::Kind::Added
           && std::ranges::any_of(columns, [&](const ColumnChange &change) {
                  return change.isTicked && change.renamedTo == headingOf(added.after);
              });
}

Source SourceChanges::appliedTo(Source source) const
{
    for (const ColumnChange &change : columns) {
        if (!change.isTicked || isNewName(change))
            continue;
        const auto column = std::ranges::find(source.columns, change.before.name, &Column::name);
        if (change.kind == ColumnChange::Kind::Added) {
            Column added = change.after;
            added.name = unusedName(added.name, namesOf(source.columns));
            if (added.name != change.after.name)
                added.header = headingOf(change.after).text();
            source.columns.append(added);
        } else if (change.kind == ColumnChange::Kind::Retyped) {
            column->type = change.after.type;
            column->format = change.after.format;
        } else if (!change.renamedTo.isEmpty()) {
            column->header = change.renamedTo == column->name ? QString() : change.renamedTo.text();
        } else {
            source.columns.erase(column);
            if (source.key.contains(change.before.name))
                source.key.clear();
            source.foreignKeys.removeIf(
                [&](const ForeignKey &key) { return key.columns.contains(change.before.name); });
        }
        if (change.after.type.isNumber() && source.decimalSeparator.isEmpty())
            source.decimalSeparator = decimalSeparator;
    }
    return source;
}

Result<SourceChanges> findSourceChanges(const Project &project, const Source &source, Job &job)
{
    const Result<ProposedSource> fresh = proposeColumns(project, withNullsSettled(source), job);
    if (!fresh)
        return fresh.problem();
    const Columns &found = fresh->source.columns;
    SourceChanges changes{.decimalSeparator = fresh->source.decimalSeparator};
    QList<ColumnChange> retyped;
    for (const Column &column : source.columns) {
        const Column *now = underHeading(found, plainHeading(column));
        if (!now)
            changes.columns.append({ColumnChange::Kind::Missing, column});
        else if (column.type != Type() && (now->type != column.type || now->format != column.format))
            retyped.append({ColumnChange::Kind::Retyped, column, *now});
    }
    // A server declares its types, so its rows need not be read.
    const Connection connection =
        project.settings.connection(source.connection).value_or(project.settings.warehouse());
    if (!retyped.isEmpty() && connection.driver != Driver::Odbc) {
        const Result<QList<ColumnChange>> harmful = withoutHarmless(project, source, retyped, found, job);
        if (!harmful)
            return harmful.problem();
        retyped = *harmful;
    }
    changes.columns += retyped;
    for (const Column &column : found) {
        if (!underHeading(source.columns, plainHeading(column)))
            changes.columns.append({ColumnChange::Kind::Added, {}, column});
    }
    for (const Question &question : fresh->questions) {
        if (std::ranges::any_of(changes.columns, [&](const ColumnChange &change) {
                return question.columns.contains(change.after.name);
            }))
            changes.doubts.append(question.text);
    }
    return changes;
}

} // namespace starwright
