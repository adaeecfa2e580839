#include "wizards/source/plannedsource.h"

namespace starwright {

Name headingOf(const Column &column)
{
    return column.header.isEmpty() ? column.name : Name(column.header);
}

Source withNullsSettled(Source source)
{
    // Only the default list is open to inference.
    if (source.nullValues == Source().nullValues)
        source.nullValues += Source().nullValues;
    return source;
}

Source PlannedSource::toInfer() const
{
    Source source = given.value_or(proposed.source);
    source.name = proposed.source.name;
    source.columns.clear();
    return hasOwnNullValues ? withNullsSettled(source) : source;
}

void PlannedSource::takeInferred(ProposedSource inferred)
{
    if (!given)
        given = proposed.source;
    Source &source = inferred.source;
    source.name = proposed.source.name;
    if (hasOwnNullValues)
        source.nullValues = given->nullValues;
    if (hasOwnSkipRows)
        source.skipRows = given->skipRows;
    source.columns.removeIf(
        [this](const Column &column) { return ownColumns.value(headingOf(column)).isRemoved; });
    for (Column &column : source.columns) {
        const OwnColumn own = ownColumns.value(headingOf(column));
        if (own.name && *own.name != column.name)
            column.header = headingOf(column).text();
        column.name = own.name.value_or(column.name);
        if (own.type) {
            column.type = *own.type;
            column.format = own.format;
        }
    }
    proposed = std::move(inferred);
}

void PlannedSource::takeSettings(const Source &edited)
{
    Source &shown = proposed.source;
    if (!given)
        given = shown;
    const auto take = [&](auto member) {
        const bool differs = edited.*member != shown.*member;
        if (differs)
            (*given).*member = shown.*member = edited.*member;
        return differs;
    };
    for (QString Source::*text : {&Source::file, &Source::delimiter, &Source::decimalSeparator,
                                  &Source::encoding, &Source::sheet, &Source::range})
        take(text);
    take(&Source::headerRow);
    hasOwnNullValues |= take(&Source::nullValues);
    hasOwnSkipRows |= take(&Source::skipRows);
    isUnread = true;
    proposed.questions.clear();
    proposed.notes.clear();
    failure.reset();
    profile.reset();
}

void PlannedSource::takeColumns(const Columns &edited)
{
    Columns &shown = proposed.source.columns;
    for (const Column &before : std::as_const(shown)) {
        OwnColumn &own = ownColumns[headingOf(before)];
        const auto after = std::ranges::find(edited, headingOf(before), headingOf);
        own.isRemoved = after == edited.end();
        if (own.isRemoved)
            continue;
        if (after->name.text() != before.name.text())
            own.name = after->name;
        if (after->type != before.type || after->format != before.format) {
            own.type = after->type;
            own.format = after->format;
        }
    }
    shown = edited;
    failure.reset();
    profile.reset();
}

void PlannedSource::answer(const Question::Answer &chosen)
{
    Columns columns = proposed.source.columns;
    for (Column &column : columns) {
        const auto decided = std::ranges::find(chosen.columns, headingOf(column), headingOf);
        if (decided != chosen.columns.end()) {
            column.type = decided->type;
            column.format = decided->format;
        }
    }
    takeColumns(columns);
    if (!chosen.decimalSeparator.isEmpty()) {
        if (!given)
            given = proposed.source;
        given->decimalSeparator = proposed.source.decimalSeparator = chosen.decimalSeparator;
    }
}

bool PlannedSource::hasAnswered(const Question::Answer &chosen) const
{
    if (!chosen.decimalSeparator.isEmpty())
        return proposed.source.decimalSeparator == chosen.decimalSeparator;
    return std::ranges::all_of(chosen.columns, [this](const Column &column) {
        const OwnColumn own = ownColumns.value(headingOf(column));
        return own.isRemoved || (own.type == column.type && own.format == column.format);
    });
}

bool PlannedSource::hasOpenQuestions() const
{
    return std::ranges::any_of(proposed.questions, [this](const Question &question) {
        return std::ranges::none_of(question.answers,
                                    [this](const Question::Answer &each) { return hasAnswered(each); });
    });
}

bool PlannedSource::hasOwnTypes() const
{
    return std::ranges::any_of(ownColumns, [](const OwnColumn &own) { return own.type && !own.isRemoved; });
}

} // namespace starwright
