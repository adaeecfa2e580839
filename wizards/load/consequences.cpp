#include "wizards/load/consequences.h"

#include "model/tr.h"
#include "ui/document/figures.h"

namespace starwright {

namespace {

int inputDayCount(const FactDays &days)
{
    QSet<QDate> seen;
    for (const MarkedDay &each : days.marked) {
        if (each.mark != Mark::Delete)
            seen.insert(each.day);
    }
    return int(seen.size());
}

} // namespace

QString leftOutSentence(const LoadPlan &plan, const QList<Pattern> &offered)
{
    QStringList labels;
    for (const Pattern pattern : patternsFor(plan.table.kind)) {
        if (!offered.contains(pattern))
            labels.append(traits(pattern).label);
    }
    if (labels.isEmpty())
        return {};
    if (plan.table.kind == TableKind::Fact)
        return Tr::tr("The periodic patterns are not offered, because %1 has no snapshot date.")
            .arg(plan.table.name.local());
    return Tr::tr("Not offered until %1 has another Load for the source system “%2”: %3.")
        .arg(plan.table.name.local(), plan.load.sourceSystem, QLocale().createSeparatedList(labels));
}

QString leftUndoneSentences(const LoadPlan &plan, const LoadEffect &effect)
{
    const PatternTraits &pattern = traits(plan.load.pattern);
    std::optional<DayForecast> forecast;
    if (effect.days)
        forecast.emplace(effect, plan.load, plan.table.snapshot);
    const MarkCounts reached = forecast ? forecast->reachedBy(pattern.pattern) : effect.counts;
    const auto ignored = [&](Mark mark) {
        return pluralCount(effect.counts.value(mark) - countOf(reached, mark & pattern.writes));
    };

    QStringList sentences;
    if (const int n = ignored(Mark::Insert))
        sentences << Tr::tr("%Ln new row(s) would not be added.", nullptr, n);
    if (const int n = ignored(Mark::Update))
        sentences << Tr::tr("%Ln changed row(s) would not be updated.", nullptr, n);
    if (const int n = ignored(Mark::Delete)) {
        sentences << (plan.table.kind == TableKind::Fact
                          ? Tr::tr("%Ln row(s) gone from the source would stay in the Table.", nullptr, n)
                          : Tr::tr("%Ln row(s) gone from the source would stay active.", nullptr, n));
    }
    if (forecast && pattern.scope == Scope::Window && forecast->latestDay().isValid()
        && forecast->latestDay() < forecast->usualWindow().first) {
        sentences
            << Tr::tr("The rows end on %1, before the window, so later nights would miss any change to them.")
                   .arg(fullDayText(forecast->latestDay()));
    }
    return sentences.join(u' ');
}

const Load *loadOfSameSystem(const LoadPlan &plan)
{
    const auto found = std::ranges::find(plan.otherLoads, plan.load.sourceSystem, &Load::sourceSystem);
    return found == plan.otherLoads.end() ? nullptr : &*found;
}

QString sourceSystemSentence(const LoadPlan &plan)
{
    if (plan.otherLoads.isEmpty())
        return {};
    if (const Load *other = loadOfSameSystem(plan))
        return Tr::tr("Works on the same rows as %1.").arg(other->name.text());
    return Tr::tr(
               "“%1” is a new source system for %2. Its rows are added beside those of “%3”, so a row that "
               "both have would be there twice.")
        .arg(plan.load.sourceSystem, plan.table.name.local(), plan.otherLoads.first().sourceSystem);
}

bool proposeOneRowPerSourceId(const FactDays &days)
{
    return !days.hasSourceIdOnSeveralDays && inputDayCount(days) > 1;
}

QString grainEvidence(const FactDays &days)
{
    if (days.hasSourceIdOnSeveralDays)
        return Tr::tr("In your rows a Source ID comes on several days.");
    return inputDayCount(days) > 1
               ? Tr::tr("No Source ID comes twice in your %Ln day(s).", nullptr, inputDayCount(days))
               : Tr::tr("Your rows are of one day at most, which does not tell.");
}

} // namespace starwright
