#include "engine/star/survey.h"

#include "engine/relations/keynames.h"
#include "engine/sql/workspace.h"
#include "engine/star/vocabulary.h"
#include "model/lineage.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// The aggregates that `surveyed` reads: filled, distinct, least, greatest and one that depends on the type.
QStringList surveyAggregates(const Dialect &dialect, const Column &column)
{
    constexpr int mostDecimals = 6;
    const QString value = dialect.quoted(column.name);
    QString particular = "0";
    if (column.type.kind == TypeKind::Real) {
        QString cases;
        for (int scale = 0; scale <= mostDecimals; ++scale)
            cases += sql(" WHEN NOT %1 THEN %2", dialect.hasMoreDecimals({value, column.type}, scale), scale);
        particular = sql("nullif(max(CASE WHEN %1 IS NULL THEN 0%2 ELSE 99 END), 99)", value, cases);
    } else if (column.type.isTemporal()) {
        particular = sql("max(substr(%1, 12) NOT IN ('', '00:00:00'))", value);
    }
    const bool isCounted = column.type.isNumber() || column.type.kind == TypeKind::Text;
    const bool hasRange = column.type.isNumber() || column.type.isTemporal();
    return {sql("count(%1)", value), isCounted ? sql("count(DISTINCT %1)", value) : "0",
            hasRange ? sql("min(%1)", value) : "0", hasRange ? sql("max(%1)", value) : "0", particular};
}

ColumnSurvey surveyed(const Column &column, const Record &values)
{
    ColumnSurvey survey{column.name, column.type, values[0].toLongLong(), values[1].toLongLong()};
    if (column.type.isTemporal()) {
        survey.firstDay = values[2].left(10);
        survey.lastDay = values[3].left(10);
        survey.hasTimeOfDay = values[4] == "1";
    } else if (column.type.isNumber()) {
        survey.least = values[2].toDouble();
        survey.greatest = values[3].toDouble();
        if (column.type.kind != TypeKind::Real)
            survey.scale = column.type.scale;
        else if (!values[4].isNull())
            survey.scale = std::max(values[4].toInt(), 2);
    }
    return survey;
}

/// A flat export repeats an order's freight or total on each of its lines.
void findRepeatedAmounts(Workspace &space, const QString &rows, QList<ColumnSurvey> &columns)
{
    constexpr qint64 leastRepeats = 3;
    const auto header = std::ranges::find_if(columns, [](const ColumnSurvey &column) {
        return isNamedAs(NameSense::Header, withoutKeyEnding(column.name)) && column.distinct > 0
               && (column.type.kind == TypeKind::Text || isNamedAs(NameSense::Identifier, column.name))
               && column.filled - column.distinct >= leastRepeats;
    });
    if (header == columns.end())
        return;
    const QString key = space.dialect.quoted(header->name);
    for (ColumnSurvey &column : columns) {
        if (!column.type.isNumber() || column.distinct < 2 || isNamedAs(NameSense::Identifier, column.name))
            continue;
        const QList<qint64> counts = space.database.numbers(sql(
            "SELECT sum(varies), sum(repeats) FROM (SELECT min(%1) <> max(%1) AS varies, count(%1) - 1 AS "
            "repeats FROM %2 AS t WHERE %1 IS NOT NULL AND %3 IS NOT NULL GROUP BY %3) AS t",
            space.dialect.quoted(column.name), rows, key));
        if (counts[0] == 0 && counts[1] >= leastRepeats)
            column.repeatsWith = header->name;
    }
}

QHash<Name, Names> personalOrigins(const Project &project)
{
    QList<ObjectColumn> open;
    for (const Table &table : project.tables) {
        for (const Column &column : table.columns) {
            if (column.pii)
                open.append({table.name, column.name});
        }
    }
    if (open.isEmpty())
        return {};
    const Lineage lineage(project);
    QHash<Name, Names> personal;
    while (!open.isEmpty()) {
        for (const ColumnFlow &flow : lineage.flowsInto(open.takeLast())) {
            if (!flow.isLookup && !personal[flow.from.object].contains(flow.from.column)) {
                personal[flow.from.object].append(flow.from.column);
                open.append(flow.from);
            }
        }
    }
    return personal;
}

} // namespace

Names sourcesBeside(const Project &project, const Name &source)
{
    const Source *own = project.source(source);
    Names names;
    for (const Source &other : project.sources) {
        if (own && (other.connection == own->connection || (!other.file.isEmpty() && !own->file.isEmpty())))
            names.append(other.name);
    }
    return names;
}

Result<StarSurvey> surveySources(const Project &project, const Names &sources, Job &job)
{
    const Result<SourceRelations> found = findRelations(project, sources, job);
    if (!found)
        return found.problem();
    return attempt([&] {
        StarSurvey survey{.found = *found, .personal = personalOrigins(project)};
        for (const Name &name : sources) {
            // One for each, so that scratch space holds one Source at a time.
            Workspace space(project, openEmptyWarehouse(project), Access::Read);
            const Database::Watch watch(space.database, &job);
            const QString rows = space.resolver.open(name, job).relation;
            job.beginStep(Tr::tr("Looking at the values of %1").arg(name.text()));
            QList<ColumnSurvey> &columns = survey.columns[name];
            for (const Column &column : project.source(name)->columns) {
                const QString select =
                    sql("SELECT %1 FROM %2 AS t", commas(surveyAggregates(space.dialect, column)), rows);
                columns.append(surveyed(column, space.database.records(select).first()));
            }
            findRepeatedAmounts(space, rows, columns);
        }
        return survey;
    });
}

} // namespace starwright
