#include "engine/explore/totals.h"

#include "engine/database/database.h"
#include "engine/explore/tally.h"
#include "model/tr.h"

#include <cmath>

namespace starwright {
namespace {

constexpr qsizetype mostChartedMembers = 12;
constexpr qsizetype mostListedMembers = 1000;
constexpr qsizetype mostListedPeriods = 20'000;

/// The SQL for a sum that loses no digit. Where decimals are stored as doubles, whole numbers are added.
QStringList exactSumOf(Database &database, const QString &table, const Expression &value)
{
    const Type type = *value.type;
    if (type.kind == TypeKind::Real || database.valueRules().decimals == DecimalForm::Text)
        return {sql("sum(%1)", value.text)};
    const double bound =
        database.records(sql("SELECT total(abs(1.0 * %1)) FROM %2 AS f", value.text, table))[0][0].toDouble();
    if (bound * std::pow(10, type.scale) < 1e15 && type.scale < 15) {
        return {type.scale == 0
                    ? sql("sum(%1)", value.text)
                    : sql("sum(round(%1 * %2)) / %2", value.text, u'1' + QString(type.scale, u'0'))};
    }
    const QString digits =
        sql("replace(ltrim(%1, '-'), '.', '')", database.dialect().spelled(value, Spelling::Shown));
    constexpr int width = MeasureTally::partDigits;
    QStringList parts;
    for (int end = width; end < Type::maxPrecision + width; end += width) {
        parts.append(sql("sum(CAST(substr(%1, -%2, %3) AS INTEGER) * CASE WHEN %4 < 0 THEN -1 ELSE 1 END)",
                         digits, end, width, value.text));
    }
    return parts;
}

QString memberSql(const Dialect &dialect, const FactAxis &axis)
{
    QString column = (axis.reference.isEmpty() ? "f." : "d.") + dialect.quoted(axis.column.name);
    const auto part = [&](int first, int length) {
        return sql("substr(CAST(%1 AS text), %2, %3)", column, first, length);
    };
    switch (axis.level) {
    case DateLevel::Year: return part(1, 4);
    case DateLevel::Quarter:
        return sql("(%1 || '-Q' || ((CAST(%2 AS integer) + 2) / 3))", part(1, 4), part(6, 2));
    case DateLevel::Month: return part(1, 7);
    case DateLevel::Day: return part(1, 10);
    case DateLevel::None: break;
    }
    if (axis.column.type.kind == TypeKind::Text)
        return column;
    return dialect.spelled({column, axis.column.type}, Spelling::Fixed);
}

/// Each row has the member, whether it is the unknown one, the measure's figures, and the two counts.
QString groupingSql(const Project &project, Database &database, const Table &fact, const Column &measure,
                    const FactAxis &axis)
{
    const Dialect &dialect = database.dialect();
    QString from = dialect.table(fact.name) + " AS f";
    QString isUnknown = "0";
    if (const Column *reference = findNamed(fact.columns, axis.reference)) {
        const Table *dimension = project.tableBehind(reference->references);
        const bool isByVersion = dimension && reference->references == dimension->historyName();
        from += sql("\nLEFT JOIN %1 AS d ON d.%2 = f.%3", dialect.table(reference->references),
                    isByVersion ? "version_key" : "surrogate_key", dialect.quoted(reference->name));
        isUnknown = "CASE WHEN d.surrogate_key <> 0 THEN 0 ELSE 1 END";
    }

    const QString value = measure.name.isEmpty() ? QString("*") : "f." + dialect.quoted(measure.name);
    QStringList figures;
    if (measure.measure == Measure::Sum || measure.measure == Measure::Average)
        figures = exactSumOf(database, dialect.table(fact.name), {value, measure.type});
    else if (measure.measure != Measure::Count)
        figures = {sql("%1(%2)", measure.measure == Measure::Minimum ? "min" : "max", value)};
    const QString size = measure.measure == Measure::Average ? sql("avg(%1)", value)
                         : figures.size() > 1                ? sql("total(%1)", value)
                                                             : QString("3");
    if (figures.size() == 1)
        figures.first() += " AS " + dialect.quoted(measure.name);

    const QString member = memberSql(dialect, axis) + dialect.byteOrder();
    const QStringList selected =
        QStringList{member + " AS member", isUnknown + " AS is_unknown"} + figures
        + QStringList{sql("count(%1) AS value_count", value), "count(*) AS row_count"};
    return sql("SELECT %1\nFROM %2\nGROUP BY 1, 2\nORDER BY %3", selected.join(",\n    "), from,
               axis.level == DateLevel::None ? size + " DESC NULLS LAST, 1" : QString("1"));
}

/// Lists the first members that it is given, and gathers all other rows in a few groups.
class GroupList
{
public:
    GroupList(const Column &measure, qsizetype mostMembers)
        : m_blank(measure), m_rest(measure), m_null(measure), m_unknown(measure), m_most(mostMembers)
    {}

    void add(const Cell &member, bool isUnknown, const QStringList &figures, qint64 values, qint64 rows)
    {
        if (isUnknown || !member) {
            (isUnknown ? m_unknown : m_null).add(figures, values, rows);
        } else if (m_members.size() < m_most) {
            MeasureTally tally = m_blank;
            tally.add(figures, values, rows);
            m_members.append({FactGroup::Kind::Member, *member, tally.value(), rows});
        } else {
            m_rest.add(figures, values, rows);
            m_lastOfRest = *member;
            ++m_restCount;
        }
    }

    QList<FactGroup> groups() const
    {
        QList<FactGroup> all = m_members;
        const auto append = [&all](FactGroup::Kind kind, const QString &label, const MeasureTally &tally) {
            if (tally.rows() > 0)
                all.append({kind, label, tally.value(), tally.rows()});
        };
        if (m_restCount == 1)
            append(FactGroup::Kind::Member, m_lastOfRest, m_rest);
        else
            append(FactGroup::Kind::Rest, Tr::tr("All %L1 others").arg(m_restCount), m_rest);
        append(FactGroup::Kind::Null, "NULL", m_null);
        append(FactGroup::Kind::Unknown, Tr::tr("Unknown member"), m_unknown);
        return all;
    }

private:
    MeasureTally m_blank;
    MeasureTally m_rest;
    MeasureTally m_null;
    MeasureTally m_unknown;
    qsizetype m_most;
    QList<FactGroup> m_members;
    QString m_lastOfRest;
    qint64 m_restCount = 0;
};

Cell cellOfGroup(const Value &value)
{
    if (std::holds_alternative<Null>(value))
        return {};
    std::string buffer;
    const std::string_view text = spelling(value, {}, buffer);
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

} // namespace

Result<FactTotals> totalFact(const Project &project, const Name &fact, const FactMeasure &measure,
                             const FactAxis &axis, Job &job)
{
    return attempt([&] {
        const Table *table = project.table(fact);
        if (!table)
            throw Failure({.message = Tr::tr("The project no longer has %1.").arg(fact.text())});
        const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
        const Database::Watch watch(*database, &job);
        if (!database->exists(fact))
            return FactTotals();
        job.beginStep(Tr::tr("Grouping the rows"));

        const bool isByDate = axis.level != DateLevel::None;
        GroupList listed(measure.column, isByDate ? mostListedPeriods : mostListedMembers);
        GroupList charted(measure.column, isByDate ? mostListedPeriods : mostChartedMembers);
        MeasureTally total(measure.column);
        const QString select = groupingSql(project, *database, *table, measure.column, axis);
        database->query(select, [&](std::span<const Value> row) {
            QStringList figures;
            for (const Value &value : row.subspan(2))
                figures.append(cellOfGroup(value).value_or(QString()));
            const qint64 rows = figures.takeLast().toLongLong();
            const qint64 values = figures.takeLast().toLongLong();
            for (GroupList *list : {&listed, &charted})
                list->add(cellOfGroup(row[0]), cellOfGroup(row[1]) == "1", figures, values, rows);
            total.add(figures, values, rows);
        });
        return FactTotals{listed.groups(),
                          charted.groups(),
                          {FactGroup::Kind::Total, Tr::tr("All rows"), total.value(), total.rows()},
                          select};
    });
}

} // namespace starwright
