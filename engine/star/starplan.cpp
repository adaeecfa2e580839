#include "engine/star/starplan.h"

#include "engine/relations/keynames.h"
#include "engine/star/starfields.h"
#include "engine/star/starobjects.h"
#include "engine/star/vocabulary.h"
#include "model/tr.h"

#include <QLocale>

namespace starwright {
namespace {

StarEvidence relationEvidence(const SourceRelation &relation, const SourceKey &key)
{
    const QLocale locale;
    const QString target = relation.to.local() + u'.' + listed(key.columns);
    if (!key.holds())
        return {Tr::tr("%1 is not unique, so a join would multiply rows").arg(target), true};
    if (relation.matched == relation.filled)
        return {Tr::tr("All %1 values found in %2").arg(locale.toString(relation.filled), target)};
    return {Tr::tr("%1 of %2 values found in %3")
                .arg(locale.toString(relation.matched), locale.toString(relation.filled), target),
            true};
}

StarEvidence grainEvidenceOf(const SourceKey &key)
{
    const QString rows = QLocale().toString(key.rows);
    if (key.holds())
        return {(key.isDeclared ? Tr::tr("%1 is its key, and unique in all %2 rows")
                                : Tr::tr("%1 is unique in all %2 rows"))
                    .arg(listed(key.columns), rows)};
    if (key.columns.isEmpty())
        return {Tr::tr("No columns tell its %1 rows apart, so they are numbered").arg(rows), true};
    return {Tr::tr("%1 has only %2 different values in %3 rows, so they are numbered")
                .arg(listed(key.columns), QLocale().toString(key.distinct), rows),
            true};
}

/// Follows relations from the events, only ever towards a key.
class LinkFollower
{
public:
    LinkFollower(const Project &project, const StarSurvey &survey, const StarChoices &choices, StarPlan &plan)
        : m_project(project), m_survey(survey), m_choices(choices), m_plan(plan)
    {}

    void follow(qsizetype parent);
    void addDimension(const Name &source, const Name &column);

private:
    bool hasEventDate(const Name &source) const;
    bool isHeader(const SourceRelation &relation) const;
    bool leadsBack(qsizetype parent, const Name &source) const;
    Name aliasFor(const SourceRelation &relation) const;

    const Project &m_project;
    const StarSurvey &m_survey;
    const StarChoices &m_choices;
    StarPlan &m_plan;
};

bool LinkFollower::hasEventDate(const Name &source) const
{
    return std::ranges::any_of(m_survey.columns.value(source), [](const ColumnSurvey &column) {
        return column.isDate() && !isNamedAs(NameSense::SideDate, column.name);
    });
}

bool LinkFollower::isHeader(const SourceRelation &relation) const
{
    const auto isCalledHeader = [](const SourceRelation &each) {
        return isNamedAs(NameSense::Header, each.to.local()) || isNamedAsLinesOf(each.from, each.to);
    };
    if (isCalledHeader(relation))
        return true;
    if (relation.from != m_plan.events || hasEventDate(relation.from))
        return false;
    // Events without a date of their own take it from the largest Source that has one.
    const SourceKey *largest = nullptr;
    for (const SourceRelation &each : m_survey.found.relations) {
        if (each.from != relation.from || !hasEventDate(each.to))
            continue;
        if (isCalledHeader(each))
            return false;
        if (const SourceKey *key = findNamed(m_survey.found.keys, each.to);
            !largest || key->rows > largest->rows)
            largest = key;
    }
    return largest && largest->name == relation.to;
}

bool LinkFollower::leadsBack(qsizetype parent, const Name &source) const
{
    return m_plan.sourceAt(parent) == source
           || (parent >= 0 && leadsBack(m_plan.links[parent].parent, source));
}

Name LinkFollower::aliasFor(const SourceRelation &relation) const
{
    Names taken = {m_plan.eventsAlias};
    for (const StarLink &link : std::as_const(m_plan.links))
        taken.append(link.alias);
    const QString stem =
        relation.columns.size() == 1 ? withoutKeyEnding(relation.columns.first()) : QString();
    return unusedName(stem.isEmpty() ? starSubjectOf(relation.to) : stem, taken);
}

void LinkFollower::follow(qsizetype parent)
{
    // Past these, a richly related database would give a Dimension hundreds of columns.
    constexpr qsizetype deepestFlattening = 5;
    constexpr qsizetype mostLinks = 200;
    const bool isInFact = parent < 0 || m_plan.links[parent].role == StarRole::Header;
    const QString parentPath = parent < 0 ? QString() : m_plan.links[parent].path;
    for (const SourceRelation &relation : m_survey.found.relations) {
        if (relation.from != m_plan.sourceAt(parent) || leadsBack(parent, relation.to))
            continue;
        const SourceKey &key = *findNamed(m_survey.found.keys, relation.to);
        StarLink link{.path = parentPath + u'\n' + listed(relation.columns) + u'\t' + relation.to.text(),
                      .parent = parent,
                      .relation = relation,
                      .key = key.columns,
                      .alias = aliasFor(relation),
                      .offered = {StarRole::LeftOut},
                      .evidence = relationEvidence(relation, key)};
        if (key.holds() && isInFact) {
            link.offered = {StarRole::Header, StarRole::Dimension, StarRole::LeftOut};
            link.role = isHeader(relation) ? StarRole::Header : StarRole::Dimension;
        } else if (key.holds()) {
            link.offered = {StarRole::Flattened, StarRole::LeftOut};
            if (link.path.count(u'\n') <= deepestFlattening && m_plan.links.size() < mostLinks)
                link.role = StarRole::Flattened;
        }
        if (const StarRole chosen = m_choices.roles.value(link.path, link.role);
            link.offered.contains(chosen))
            link.role = chosen;
        m_plan.links.append(link);

        bool goesOn = link.role == StarRole::Header || link.role == StarRole::Flattened;
        if (link.role == StarRole::Dimension && !m_plan.dimensionOf(relation.to)) {
            addDimension(relation.to, {});
            goesOn = m_plan.dimensions.last().existingLoad.isEmpty();
        }
        if (goesOn)
            follow(m_plan.links.size() - 1);
    }
}

void LinkFollower::addDimension(const Name &source, const Name &column)
{
    StarDimension dimension{
        .path = source.text() + u'\t' + column.text(), .source = source, .column = column};
    const Names key = column.isEmpty() ? findNamed(m_survey.found.keys, source)->columns : Names{column};
    for (const Load &load : m_project.loads) {
        const Table *table = m_project.table(load.into);
        if (!table || table->kind != TableKind::Dimension || load.draft || load.sourceId != key
            || firstSourceOf(m_project, load) != source)
            continue;
        dimension.table = table->name;
        dimension.existingLoad = load.name;
        dimension.hasHistory = table->hasHistory();
        m_plan.dimensions.append(dimension);
        return;
    }
    Names taken = m_project.nodeNames();
    for (const StarDimension &other : std::as_const(m_plan.dimensions))
        taken.append(other.table);
    const QString subject = starSubjectOf(column.isEmpty() ? source : Name(QString(u'.' + column.text())));
    dimension.table =
        m_choices.names.value(dimension.path, unusedName(starSchemaOf(m_project) + ".DIM_" + subject, taken));
    dimension.hasHistory = m_choices.histories.contains(dimension.path);
    m_plan.dimensions.append(dimension);
}

} // namespace

QString starRoleText(StarRole role)
{
    return QStringList{Tr::tr("Header"), Tr::tr("Dimension"), Tr::tr("Flattened"),
                       Tr::tr("Left out")}[int(role)];
}

QString starUseText(StarUse use)
{
    return QStringList{
        Tr::tr("Sum"),  Tr::tr("Average"),   Tr::tr("Minimum"),   Tr::tr("Maximum"),
        Tr::tr("Date"), Tr::tr("Dimension"), Tr::tr("Attribute"), Tr::tr("Left out")}[int(use)];
}

Measure measureFor(StarUse use)
{
    return QList{Measure::Sum, Measure::Average, Measure::Minimum, Measure::Maximum}.value(int(use),
                                                                                           Measure::None);
}

const StarDimension *StarPlan::dimensionOf(const Name &source, const Name &column) const
{
    const auto found = std::ranges::find_if(dimensions, [&](const StarDimension &each) {
        return each.source == source && each.column == column;
    });
    return found == dimensions.end() ? nullptr : &*found;
}

StarPlan proposeStar(const Project &project, const StarSurvey &survey, const Name &events,
                     const StarChoices &choices)
{
    const SourceKey &grain = *findNamed(survey.found.keys, events);
    const QString subject = starSubjectOf(grain.name);
    StarPlan plan{.events = grain.name,
                  .eventsAlias = subject,
                  .fact = choices.fact.isEmpty()
                              ? unusedName(starSchemaOf(project) + ".FACT_" + subject, project.nodeNames())
                              : choices.fact,
                  .grain = grain,
                  .grainEvidence = grainEvidenceOf(grain),
                  .personal = survey.personal};
    LinkFollower follower(project, survey, choices, plan);
    follower.follow(-1);
    proposeStarFields(survey, choices, plan);
    for (const StarField &field : std::as_const(plan.fields)) {
        if (field.use == StarUse::Dimension && !plan.dimensionOf(plan.sourceAt(field.link), field.column))
            follower.addDimension(plan.sourceAt(field.link), field.column);
    }
    return plan;
}

Name likeliestEvents(const Project &project, const StarSurvey &survey, const Name &preferred)
{
    Name best;
    std::tuple<bool, bool, bool, bool, qint64> bestRank;
    for (const SourceKey &key : survey.found.keys) {
        const StarPlan plan = proposeStar(project, survey, key.name);
        const bool hasSum = std::ranges::count(plan.fields, StarUse::Sum, &StarField::use) > 0;
        const std::tuple rank(hasSum && plan.day >= 0, key.name == preferred,
                              !loadAround(project, key.name, TableKind::Fact), hasSum || plan.day >= 0,
                              key.rows);
        if (best.isEmpty() || rank > bestRank) {
            best = key.name;
            bestRank = rank;
        }
    }
    return best;
}

const Load *loadAround(const Project &project, const Name &source, TableKind kind)
{
    const auto found = std::ranges::find_if(project.loads, [&](const Load &load) {
        const Table *table = project.table(load.into);
        return table && table->kind == kind && firstSourceOf(project, load) == source;
    });
    return found == project.loads.end() ? nullptr : &*found;
}

} // namespace starwright
