#include "engine/star/survey.h"

#include "engine/relations/keynames.h"
#include "engine/sql/workspace.h"
#include "engine/star/vocabulary.h"
#include "model/lineage.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// The aggregates that `surveyed` reads: filled, least, greatest and one that depends on the type.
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
    const bool hasRange = column.type.isNumber() || column.type.isTemporal();
    return {sql("count(%1)", value), hasRange ? sql("min(%1)", value) : "0",
            hasRange ? sql("max(%1)", value) : "0", particular};
}

ColumnSurvey surveyed(const Column &column, const Record &values)
{
    ColumnSurvey survey{column.name, column.type, values[0].toLongLong()};
    if (column.type.isTemporal()) {
        survey.firstDay = values[1].left(10);
        survey.lastDay = values[2].left(10);
        survey.hasTimeOfDay = values[3] == "1";
    } else if (column.type.isNumber()) {
        survey.least = values[1].toDouble();
        survey.greatest = values[2].toDouble();
        if (column.type.kind != TypeKind::Real)
            survey.scale = column.type.scale;
        else if (!values[3].isNull())
            survey.scale = std::max(values[3].toInt(), 2);
    }
    return survey;
}

qint64 countDistinct(Workspace &space, const QString &rows, const ColumnSurvey &column, const SourceKey &key)
{
    if (!column.type.isNumber() && column.type.kind != TypeKind::Text)
        return 0;
    if (key.columns == Names{column.name})
        return key.distinct;
    const QString values =
        sql("%1 FROM %2 AS t WHERE %1 IS NOT NULL", space.dialect.quoted(column.name), rows);
    return space.database.count(
        isNamedAs(NameSense::Identifier, column.name)
            ? sql("(SELECT %1 GROUP BY 1)", values)
            : sql("(SELECT DISTINCT %1 LIMIT %2)", values, ColumnSurvey::mostCounted + 1));
}

/// Systems without a date type write 20250131, and 0 or -1 for none.
void findDayNumbers(Workspace &space, const QString &rows, ColumnSurvey &column)
{
    constexpr qint64 earliest = 1900'01'01;
    constexpr qint64 latest = 9999'12'31;
    if (column.type.kind != TypeKind::Integer || column.least < -1 || column.greatest < earliest
        || column.greatest > latest || !isNamedAs(NameSense::Day, column.name))
        return;
    ColumnSurvey days = column;
    days.filled = 0;
    for (const Record &each :
         space.database.records(sql("SELECT %1, count(*) FROM %2 AS t WHERE %1 > 0 GROUP BY 1 ORDER BY 1",
                                    space.dialect.quoted(column.name), rows))) {
        const QDate day = QDate::fromString(each[0], "yyyyMMdd");
        if (!day.isValid() || each[0].toLongLong() < earliest)
            return;
        days.lastDay = day.toString(Qt::ISODate);
        if (days.filled == 0)
            days.firstDay = days.lastDay;
        days.filled += each[1].toLongLong();
    }
    days.isDayNumber = true;
    column = days;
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
        if (!column.type.isNumber() || column.distinct < 2 || column.isDayNumber
            || isNamedAs(NameSense::Identifier, column.name))
            continue;
        const QString groups = sql("(SELECT min(%1) <> max(%1) AS varies, count(%1) - 1 AS repeats FROM %2 "
                                   "AS t WHERE %1 IS NOT NULL AND %3 IS NOT NULL GROUP BY %3)",
                                   space.dialect.quoted(column.name), rows, key);
        // Most vary within the first few groups.
        if (!space.database.hasRows(groups, "varies")
            && space.database.number(sql("SELECT sum(repeats) FROM %1 AS t", groups)) >= leastRepeats)
            column.repeatsWith = header->name;
    }
}

QList<ColumnSurvey> surveyColumns(Workspace &space, const SourceKey &key, Job &job)
{
    // One scan serves so many, well within the most columns that a result may have.
    constexpr qsizetype columnsPerScan = 100;
    const QString rows = space.resolver.open(key.name, job).relation;
    job.beginStep(Tr::tr("Looking at the values of %1").arg(key.name.text()));
    const Columns &all = space.project.source(key.name)->columns;
    QList<ColumnSurvey> columns;
    while (columns.size() < all.size()) {
        const Columns some = all.mid(columns.size(), columnsPerScan);
        QStringList aggregates;
        for (const Column &column : some)
            aggregates += surveyAggregates(space.dialect, column);
        const Record values =
            space.database.records(sql("SELECT %1 FROM %2 AS t", commas(aggregates), rows)).first();
        const qsizetype each = values.size() / some.size();
        for (qsizetype i = 0; i < some.size(); ++i)
            columns.append(surveyed(some[i], values.mid(i * each, each)));
    }
    for (ColumnSurvey &column : columns) {
        column.distinct = countDistinct(space, rows, column, key);
        findDayNumbers(space, rows, column);
    }
    findRepeatedAmounts(space, rows, columns);
    return columns;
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

Result<StarSurvey> surveySources(const Project &project, const Names &sources, Job &job,
                                 const QList<SourceRelation> &stated)
{
    return attempt([&] {
        Workspace space(project, openEmptyWarehouse(project), Access::Read);
        const Database::Watch watch(space.database, &job);
        StarSurvey survey{.found = findRelationsIn(space, sources, stated, job),
                          .personal = personalOrigins(project)};
        for (const SourceKey &key : std::as_const(survey.found.keys))
            survey.columns.insert(key.name, surveyColumns(space, key, job));
        return survey;
    });
}

} // namespace starwright
