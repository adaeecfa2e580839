#include "engine/explore/questions.h"

#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

void addAxes(QList<FactAxis> &axes, const Name &reference, const QString &owner, const Column &column)
{
    if (column.isReference() || column.pii || column.measure != Measure::None
        || column.type.kind == TypeKind::Binary)
        return;
    const QString label = owner.isEmpty() ? column.name.text() : owner + " · " + column.name.text();
    if (column.type.kind != TypeKind::Date && column.type.kind != TypeKind::Timestamp) {
        axes.append({reference, column, DateLevel::None, label});
        return;
    }
    axes.append({reference, column, DateLevel::Year, Tr::tr("%1 by year").arg(label)});
    axes.append({reference, column, DateLevel::Quarter, Tr::tr("%1 by quarter").arg(label)});
    axes.append({reference, column, DateLevel::Month, Tr::tr("%1 by month").arg(label)});
    axes.append({reference, column, DateLevel::Day, Tr::tr("%1 by day").arg(label)});
}

int promiseOf(const FactAxis &axis)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression category("(category|genre)[_ ]?(name)?$", anyCase);
    static const QRegularExpression grouping(
        "(segment|type|group|class|brand|channel|status|country|region)[_ ]?(name)?$", anyCase);
    if (axis.level == DateLevel::Month)
        return 2;
    if (axis.column.type.kind != TypeKind::Text)
        return 0;
    const QString &name = axis.column.name.text();
    return name.contains(category) ? 4 : name.contains(grouping) ? 3 : 1;
}

} // namespace

QString FactMeasure::label() const
{
    const QString &name = column.name.text();
    switch (column.measure) {
    case Measure::Sum: return Tr::tr("Sum of %1").arg(name);
    case Measure::Average: return Tr::tr("Average of %1").arg(name);
    case Measure::Minimum: return Tr::tr("Minimum of %1").arg(name);
    case Measure::Maximum: return Tr::tr("Maximum of %1").arg(name);
    default: return name.isEmpty() ? Tr::tr("Number of rows") : Tr::tr("Count of %1").arg(name);
    }
}

QList<FactMeasure> measuresOf(const Table &fact)
{
    QList<FactMeasure> measures;
    for (const Column &column : fact.columns) {
        if (column.measure == Measure::Count || (column.measure != Measure::None && column.type.isNumber()))
            measures.append({column});
    }
    // Money says more than pieces.
    std::ranges::stable_sort(measures, {}, [](const FactMeasure &each) {
        return std::pair(each.column.measure != Measure::Sum, each.column.type.kind == TypeKind::Integer);
    });
    return measures << FactMeasure();
}

QList<FactAxis> axesOf(const Project &project, const Table &fact)
{
    QList<FactAxis> axes;
    if (fact.hasSnapshotDate())
        addAxes(axes, {}, {}, {"snapshot_date", {TypeKind::Date}});
    for (const Column &reference : fact.columns) {
        const Table *dimension = project.tableBehind(reference.references);
        if (!dimension || dimension->kind != TableKind::Dimension)
            continue;
        const bool hasRoles =
            std::ranges::count_if(
                fact.columns,
                [&](const Column &each) { return project.tableBehind(each.references) == dimension; })
            > 1;
        const QString owner = hasRoles ? reference.name.text() : dimension->name.local();
        for (const Column &column : dimension->columns + Columns{{"source_id"}})
            addAxes(axes, reference.name, owner, column);
    }
    for (const Column &column : fact.columns + Columns{{"source_system_id"}})
        addAxes(axes, {}, {}, column);
    return axes;
}

qsizetype likeliestAxis(const QList<FactAxis> &axes)
{
    return std::ranges::max_element(axes, {}, promiseOf) - axes.begin();
}

} // namespace starwright
