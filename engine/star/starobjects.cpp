#include "engine/star/starobjects.h"

#include "engine/database/sqltext.h"
#include "engine/star/vocabulary.h"
#include "model/calendar.h"
#include "model/tr.h"
#include "model/validation.h"

namespace starwright {
namespace {

Name viewNameFor(const Project &project, const Name &table)
{
    const QString schema =
        project.transformations.isEmpty() ? QString("DWH") : project.transformations.first().name.schema();
    return unusedName(schema + ".V_" + starSubjectOf(table), project.nodeNames() + Names{table});
}

Load starLoad(const Project &project, const Name &from, const Name &table, Pattern pattern)
{
    const auto sibling = std::ranges::find_if(project.loads, [&](const Load &load) {
        const Table *filled = project.table(load.into);
        return filled && filled->isKeyed() && !load.package.isEmpty();
    });
    return {.name = unusedName(starSubjectOf(table) + "_load", namesOf(project.loads)),
            .from = {from},
            .into = table,
            .package = sibling == project.loads.end() ? QString("STAR") : sibling->package,
            .pattern = pattern};
}

/// The Load that fills a Dimension with a Calendar's days; null if the project has none.
const Load *calendarLoadOf(const Project &project)
{
    const auto found = std::ranges::find_if(project.loads, [&](const Load &load) {
        const Transformation *input = project.transformation(load.input());
        const Table *table = project.table(load.into);
        return input && input->type == TransformationType::Calendar && table && !load.draft
               && table->kind == TableKind::Dimension && load.sourceId == Names{"date"};
    });
    return found == project.loads.end() ? nullptr : &*found;
}

/// The name under which a Regular Transformation gives a column of an input, which is added if need be.
Name outputFor(Transformation &view, const Name &input, const Name &column, const Name &wanted)
{
    for (const OutputColumn &each : std::as_const(view.columns)) {
        if (each.input == input && each.column == column)
            return each.name;
    }
    const Names taken = namesOf(view.columns) + ownColumnNames();
    const Name name = taken.contains(wanted) ? prefixedName(input.text(), wanted) : wanted;
    view.columns.append({.name = unusedName(name, taken), .input = input, .column = column});
    return view.columns.last().name;
}

/// The text of the date that a whole number such as 20250131 stands for.
QString dayOfNumber(const QString &number)
{
    return sql(
        "CASE WHEN %1 > 0 THEN substr(%2, 1, 4) || '-' || substr(%2, 5, 2) || '-' || substr(%2, 7, 2) END",
        number, sql("CAST(%1 AS TEXT)", number));
}

class StarBuilder
{
public:
    StarBuilder(Project project, const StarPlan &plan) : m_project(std::move(project)), m_plan(plan) {}

    void addDimension(const StarDimension &dimension);
    void addCalendar();
    void addFact();

    Objects made;

private:
    void add(const Object &object);
    Type typeOf(const Name &source, const Name &column) const;
    TransformationInput joined(const StarLink &link) const;
    void flatten(qsizetype link, Transformation &view, Table &table) const;
    void refer(const Name &role, const Name &dimension, const Names &columns);
    void addReferences();
    void addGrain();

    /// With all that is made so far.
    Project m_project;
    const StarPlan &m_plan;
    Name m_calendar;
    Transformation m_view;
    Table m_fact;
    Load m_load;
};

void StarBuilder::add(const Object &object)
{
    made.append(object);
    m_project.put(object);
}

Type StarBuilder::typeOf(const Name &source, const Name &column) const
{
    return findNamed(m_project.source(source)->columns, column)->type;
}

TransformationInput StarBuilder::joined(const StarLink &link) const
{
    TransformationInput input{.name = link.alias, .from = link.relation.to};
    for (qsizetype part = 0; part < link.key.size(); ++part) {
        const Name &other = link.relation.columns[part];
        const Type one = typeOf(link.relation.to, link.key[part]);
        const Type two = typeOf(link.relation.from, other);
        input.on.append({link.key[part], m_plan.aliasAt(link.parent), other,
                         one.kind != two.kind && !(one.isNumber() && two.isNumber())});
    }
    return input;
}

void StarBuilder::flatten(qsizetype link, Transformation &view, Table &table) const
{
    const StarLink &own = m_plan.links[link];
    const bool isRoot = own.role == StarRole::Dimension;
    view.inputs.append(isRoot ? TransformationInput{own.alias, own.relation.to} : joined(own));
    for (const Column &column : m_project.source(own.relation.to)->columns) {
        const bool isKey = own.key.contains(column.name);
        if (isKey ? !isRoot : column.type.kind == TypeKind::Binary)
            continue;
        const Name wanted = isRoot ? column.name : prefixedName(own.alias.text(), column.name);
        table.columns.append({.name = outputFor(view, own.alias, column.name, wanted),
                              .type = column.type,
                              .pii = m_plan.isPersonal(own.relation.to, column.name)});
    }
    for (qsizetype child = link + 1; child < m_plan.links.size(); ++child) {
        if (m_plan.links[child].parent == link && m_plan.links[child].role == StarRole::Flattened)
            flatten(child, view, table);
    }
}

void StarBuilder::addDimension(const StarDimension &dimension)
{
    Table table{.name = dimension.table, .kind = TableKind::Dimension, .storeHistory = dimension.hasHistory};
    Transformation view{.name = viewNameFor(m_project, table.name), .type = TransformationType::Regular};
    Load load = starLoad(m_project, view.name, table.name, Pattern::FullReload);
    if (dimension.column.isEmpty()) {
        const auto root = std::ranges::find_if(m_plan.links, [&](const StarLink &link) {
            return link.role == StarRole::Dimension && link.relation.to == dimension.source;
        });
        flatten(root - m_plan.links.begin(), view, table);
        for (const Name &part : root->key)
            load.sourceId.append(outputFor(view, root->alias, part, part));
    } else {
        const Name alias = starSubjectOf(dimension.source);
        view.inputs = {{alias, dimension.source}};
        view.filter = qualifiedSpelling(alias, dimension.column) + " IS NOT NULL";
        view.isDistinct = true;
        load.pattern = Pattern::DiffUpsert;
        load.sourceId = {outputFor(view, alias, dimension.column, dimension.column)};
        table.columns = {{load.sourceId.first(), typeOf(dimension.source, dimension.column)}};
    }
    const bool renames =
        std::ranges::any_of(view.columns, [](const OutputColumn &each) { return each.name != each.column; });
    if (view.inputs.size() > 1 || view.isDistinct || renames)
        add(view);
    else
        load.from = {dimension.source};
    add(table);
    add(load);
}

void StarBuilder::addCalendar()
{
    const Load *existing = calendarLoadOf(m_project);
    Transformation days = existing ? *m_project.transformation(existing->input()) : Transformation();
    const Calendar before = days.calendar;
    for (const StarField &field : m_plan.fields) {
        const CoveredColumn covered{m_plan.sourceAt(field.link), field.column};
        if (field.use == StarUse::Date && !days.calendar.covers.contains(covered))
            days.calendar.covers.append(covered);
    }
    m_calendar = existing ? existing->into : proposeCalendarName(m_project);
    if (days.calendar == before)
        return;
    for (const Object &object :
         existing ? Objects{days} : calendarObjects(m_project, days.calendar, m_calendar))
        add(object);
}

void StarBuilder::refer(const Name &role, const Name &dimension, const Names &columns)
{
    const auto own = std::ranges::find(m_plan.dimensions, dimension, &StarDimension::table);
    const Load *feeder = own == m_plan.dimensions.end() ? nullptr : m_project.load(own->existingLoad);
    const bool isShared = feeder && m_project.loadsInto(dimension).size() > 1;
    const auto addColumn = [&](const char *ending, const Name &references) {
        const Name name = unusedName(role.text() + ending, namesOf(m_fact.columns) + namesOf(m_plan.fields));
        m_fact.columns.append({.name = name, .type = {TypeKind::Integer}, .references = references});
        m_load.setMapping({name, columns, isShared ? feeder->sourceSystem : QString()});
    };
    addColumn("_sk", dimension);
    if (const Table &table = *m_project.table(dimension); table.hasHistory() && m_plan.day >= 0)
        addColumn("_version", table.historyName());
}

void StarBuilder::addReferences()
{
    for (const StarLink &link : m_plan.links) {
        if (link.role != StarRole::Dimension)
            continue;
        Names columns;
        for (const Name &column : link.relation.columns)
            columns.append(outputFor(m_view, m_plan.aliasAt(link.parent), column, column));
        refer(link.alias, m_plan.dimensionOf(link.relation.to)->table, columns);
    }
    for (const StarField &field : m_plan.fields) {
        if (field.use == StarUse::Dimension)
            refer(field.name, m_plan.dimensionOf(m_plan.sourceAt(field.link), field.column)->table,
                  {field.name});
        else if (field.use == StarUse::Date)
            refer(field.name, m_calendar, {field.name});
    }
}

void StarBuilder::addGrain()
{
    Names key = m_plan.grain.holds() ? m_plan.grain.columns : Names();
    if (!key.isEmpty())
        m_fact.description = Tr::tr("One row for each %1 of %2.").arg(listed(key), m_plan.events.local());
    if (m_plan.day < 0) {
        m_fact.snapshot = Snapshot::None;
    } else {
        // Where the day is part of the key, as for stock levels, the rest of it comes again each day.
        const StarField &day = m_plan.fields[m_plan.day];
        const bool isDaily = day.link < 0 && !day.hasTimeOfDay && key.size() > 1 && key.removeOne(day.column);
        m_load.snapshot = day.name;
        if (!key.isEmpty())
            m_fact.oneRowPerSourceId = !isDaily;
    }
    for (const Name &part : std::as_const(key))
        m_load.sourceId.append(outputFor(m_view, m_plan.eventsAlias, part, part));
    if (key.isEmpty()) {
        // In the order of their values, so that the same rows get the same numbers in each run.
        QStringList order;
        for (const Column &column : m_project.source(m_plan.events)->columns)
            order.append(qualifiedSpelling(m_plan.eventsAlias, column.name) + " NULLS FIRST");
        m_load.sourceId = {unusedName("row_no", namesOf(m_view.columns))};
        m_view.columns.append({.name = m_load.sourceId.first(),
                               .expression = "row_number() OVER (ORDER BY " + order.join(", ") + u')'});
    }
}

void StarBuilder::addFact()
{
    m_fact = {.name = m_plan.fact, .kind = TableKind::Fact};
    m_view = {.name = viewNameFor(m_project, m_fact.name),
              .type = TransformationType::Regular,
              .inputs = {{m_plan.eventsAlias, m_plan.events}}};
    m_load = starLoad(m_project, m_view.name, m_fact.name, Pattern::TruncateInsertFull);
    for (qsizetype link = 0; link < m_plan.links.size(); ++link) {
        if (m_plan.links[link].role == StarRole::Header || link == m_plan.priceLink)
            m_view.inputs.append(joined(m_plan.links[link]));
    }
    Columns values;
    for (const StarField &field : m_plan.fields) {
        if (field.use == StarUse::LeftOut)
            continue;
        const Name &input = m_plan.aliasAt(field.link);
        if (field.use == StarUse::Date && field.type.kind == TypeKind::Integer)
            m_view.columns.append(
                {.name = field.name, .expression = dayOfNumber(qualifiedSpelling(input, field.column))});
        else
            m_view.columns.append(
                {field.name, field.column.isEmpty() ? Name() : input, field.column, field.expression});
        if (field.use == StarUse::Date ? field.hasTimeOfDay : field.use != StarUse::Dimension)
            values.append({.name = field.name,
                           .type = field.type,
                           .measure = measureFor(field.use),
                           .pii = m_plan.isPersonal(m_plan.sourceAt(field.link), field.column)});
    }
    std::ranges::stable_sort(values, {},
                             [](const Column &column) { return column.measure == Measure::None; });
    addReferences();
    addGrain();
    m_fact.columns += values;
    add(m_view);
    add(m_fact);
    add(m_load);
}

} // namespace

Objects starObjects(const Project &project, const StarPlan &plan)
{
    StarBuilder builder(project, plan);
    for (const StarDimension &dimension : plan.dimensions) {
        if (dimension.existingLoad.isEmpty())
            builder.addDimension(dimension);
    }
    builder.addCalendar();
    builder.addFact();
    return builder.made;
}

Problems starProblems(const Project &project, const StarPlan &plan)
{
    Project planned = project;
    QSet<ObjectRef> refs;
    for (const Object &object : starObjects(project, plan)) {
        // Only the names of Tables are chosen. Putting one in would replace its namesake, and hide the clash.
        const ObjectRef ref = refOf(object);
        if (const std::optional<Problem> clash =
                ref.kind == ObjectKind::Table ? validateNewName(planned, ref) : std::nullopt)
            return {*clash};
        planned.put(object);
        refs.insert(ref);
    }
    Problems problems = validate(planned);
    problems.removeIf([&](const Problem &problem) { return !refs.contains(problem.object); });
    return problems;
}

Objects calendarObjects(const Project &project, const Calendar &calendar, const Name &dimension)
{
    const Transformation days{
        .name = viewNameFor(project, dimension), .type = TransformationType::Calendar, .calendar = calendar};
    const Table table{.name = dimension,
                      .kind = TableKind::Dimension,
                      .keys = Keys::Mapped,
                      .columns = calendarColumns().mid(1)};
    Load load = starLoad(project, days.name, dimension, Pattern::DiffUpsert);
    load.sourceId = {"date"};
    load.setMapping({"surrogate_key", {"date_key"}});
    return {days, table, load};
}

Name proposeCalendarName(const Project &project)
{
    return unusedName(starSchemaOf(project) + ".DIM_Date", project.nodeNames());
}

QString starSchemaOf(const Project &project)
{
    const auto sibling = std::ranges::find_if(project.tables, &Table::isKeyed);
    return sibling == project.tables.end() ? QString("STAR") : sibling->name.schema();
}

Name firstSourceOf(const Project &project, const Load &load)
{
    const Transformation *view = project.transformation(load.input());
    return view && view->type == TransformationType::Regular ? view->inputs.value(0).from : load.input();
}

Names ownColumnNames()
{
    const Table dimension{.kind = TableKind::Dimension, .storeHistory = true};
    return namesOf(storedColumns(dimension) + historyColumns(dimension)
                   + storedColumns({.kind = TableKind::Fact}));
}

} // namespace starwright
