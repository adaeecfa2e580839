#include "model/choices.h"

#include "model/project.h"
#include "model/tr.h"

namespace starwright {

namespace {

QList<Choice<ObjectKind>> choicesOf(std::type_identity<ObjectKind>)
{
    return {
        {ObjectKind::Project, "project", Tr::tr("Project")},
        {ObjectKind::Source, "source", Tr::tr("Source")},
        {ObjectKind::Transformation, "transformation", Tr::tr("Transformation")},
        {ObjectKind::Table, "table", Tr::tr("Table")},
        {ObjectKind::Load, "load", Tr::tr("Load")},
        {ObjectKind::Test, "test", Tr::tr("Saved test")},
    };
}

QList<Choice<Severity>> choicesOf(std::type_identity<Severity>)
{
    return {
        {Severity::Error, "error", Tr::tr("Error")},
        {Severity::Warning, "warning", Tr::tr("Warning")},
    };
}

QList<Choice<TypeKind>> choicesOf(std::type_identity<TypeKind>)
{
    return {
        {TypeKind::Text, "text", Tr::tr("Text")},
        {TypeKind::Integer, "integer", Tr::tr("Integer")},
        {TypeKind::Decimal, "decimal", Tr::tr("Decimal")},
        {TypeKind::Real, "real", Tr::tr("Real")},
        {TypeKind::Boolean, "boolean", Tr::tr("Boolean")},
        {TypeKind::Date, "date", Tr::tr("Date")},
        {TypeKind::Timestamp, "timestamp", Tr::tr("Timestamp")},
        {TypeKind::TimestampTz, "timestamptz", Tr::tr("Timestamp with time zone")},
        {TypeKind::Binary, "binary", Tr::tr("Binary")},
    };
}

QList<Choice<Measure>> choicesOf(std::type_identity<Measure>)
{
    return {
        {Measure::None, "none", Tr::tr("None")},      {Measure::Sum, "sum", Tr::tr("Sum")},
        {Measure::Average, "avg", Tr::tr("Average")}, {Measure::Minimum, "min", Tr::tr("Minimum")},
        {Measure::Maximum, "max", Tr::tr("Maximum")}, {Measure::Count, "count", Tr::tr("Count")},
    };
}

QList<Choice<OnChange>> choicesOf(std::type_identity<OnChange>)
{
    return {
        {OnChange::Version, "version", Tr::tr("New version")},
        {OnChange::Overwrite, "overwrite", Tr::tr("Overwrite")},
        {OnChange::Ignore, "ignore", Tr::tr("Ignore")},
    };
}

QList<Choice<Driver>> choicesOf(std::type_identity<Driver>)
{
    return {
        {Driver::Sqlite, "sqlite", Tr::tr("SQLite")},
        {Driver::Files, "files", Tr::tr("Folder of files")},
        {Driver::Odbc, "odbc", Tr::tr("ODBC")},
    };
}

QList<Choice<TransformationType>> choicesOf(std::type_identity<TransformationType>)
{
    return {
        {TransformationType::Manual, "manual", Tr::tr("Manual")},
        {TransformationType::Regular, "regular", Tr::tr("Regular")},
        {TransformationType::Union, "union", Tr::tr("Union")},
        {TransformationType::Calendar, "calendar", Tr::tr("Calendar")},
    };
}

QList<Choice<JoinKind>> choicesOf(std::type_identity<JoinKind>)
{
    return {
        {JoinKind::Left, "left", Tr::tr("Left")},
        {JoinKind::Inner, "inner", Tr::tr("Inner")},
        {JoinKind::Full, "full", Tr::tr("Full")},
    };
}

QList<Choice<Aggregate>> choicesOf(std::type_identity<Aggregate>)
{
    return {
        {Aggregate::None, "none", Tr::tr("None")},
        {Aggregate::Sum, "sum", Tr::tr("Sum")},
        {Aggregate::Count, "count", Tr::tr("Count")},
        {Aggregate::CountDistinct, "count-distinct", Tr::tr("Count distinct")},
        {Aggregate::Average, "avg", Tr::tr("Average")},
        {Aggregate::Minimum, "min", Tr::tr("Minimum")},
        {Aggregate::Maximum, "max", Tr::tr("Maximum")},
    };
}

QList<Choice<TableKind>> choicesOf(std::type_identity<TableKind>)
{
    return {
        {TableKind::Plain, "plain", Tr::tr("Plain")},
        {TableKind::Dimension, "dimension", Tr::tr("Dimension")},
        {TableKind::Fact, "fact", Tr::tr("Fact")},
        {TableKind::Hub, "hub", Tr::tr("Hub")},
        {TableKind::Link, "link", Tr::tr("Link")},
        {TableKind::Satellite, "satellite", Tr::tr("Satellite")},
    };
}

QList<Choice<Keys>> choicesOf(std::type_identity<Keys>)
{
    return {
        {Keys::Sequence, "sequence", Tr::tr("Sequence")},
        {Keys::Derived, "derived", Tr::tr("Derived")},
        {Keys::Mapped, "mapped", Tr::tr("Mapped")},
    };
}

QList<Choice<Snapshot>> choicesOf(std::type_identity<Snapshot>)
{
    return {
        {Snapshot::Day, "day", Tr::tr("Day")},
        {Snapshot::Month, "month", Tr::tr("Month")},
        {Snapshot::Year, "year", Tr::tr("Year")},
        {Snapshot::None, "none", Tr::tr("None")},
    };
}

QList<Choice<HashAlgorithm>> choicesOf(std::type_identity<HashAlgorithm>)
{
    return {
        {HashAlgorithm::Sha256, "sha256", Tr::tr("SHA-256")},
        {HashAlgorithm::Md5, "md5", Tr::tr("MD5")},
    };
}

QList<Choice<Mark>> choicesOf(std::type_identity<Mark>)
{
    return {
        {Mark::Insert, "insert", Tr::tr("Insert")},
        {Mark::Update, "update", Tr::tr("Update")},
        {Mark::Delete, "delete", Tr::tr("Delete")},
        {Mark::Unchanged, "unchanged", Tr::tr("Unchanged")},
    };
}

QList<Choice<Scope>> choicesOf(std::type_identity<Scope>)
{
    return {
        {Scope::All, "all", Tr::tr("All rows")},
        {Scope::Window, "window", Tr::tr("A window of days")},
        {Scope::Watermark, "watermark", Tr::tr("From the watermark")},
    };
}

QList<Choice<Replacement>> choicesOf(std::type_identity<Replacement>)
{
    return {
        {Replacement::Truncate, "truncate", Tr::tr("No partition switching")},
        {Replacement::PartitionSwitching, "partition-switching", Tr::tr("Partition switching")},
        {Replacement::Renaming, "renaming", Tr::tr("Renaming")},
    };
}

QList<Choice<Orphans>> choicesOf(std::type_identity<Orphans>)
{
    return {
        {Orphans::Unknown, "unknown", Tr::tr("Unknown member")},
        {Orphans::Quarantine, "quarantine", Tr::tr("Quarantine")},
        {Orphans::Fail, "fail", Tr::tr("Fail")},
        {Orphans::Infer, "infer", Tr::tr("Infer")},
    };
}

QList<Choice<BadRows>> choicesOf(std::type_identity<BadRows>)
{
    return {
        {BadRows::Fail, "fail", Tr::tr("Fail")},
        {BadRows::Quarantine, "quarantine", Tr::tr("Quarantine")},
    };
}

QList<Choice<DeduplicationMethod>> choicesOf(std::type_identity<DeduplicationMethod>)
{
    return {
        {DeduplicationMethod::None, "none", Tr::tr("None")},
        {DeduplicationMethod::Distinct, "distinct", Tr::tr("Distinct")},
        {DeduplicationMethod::Latest, "latest", Tr::tr("Latest")},
    };
}

QList<Choice<CheckTime>> choicesOf(std::type_identity<CheckTime>)
{
    return {
        {CheckTime::Before, "before", Tr::tr("Before")},
        {CheckTime::After, "after", Tr::tr("After")},
    };
}

QList<Choice<CheckAction>> choicesOf(std::type_identity<CheckAction>)
{
    return {
        {CheckAction::Fail, "fail", Tr::tr("Fail")},
        {CheckAction::Quarantine, "quarantine", Tr::tr("Quarantine")},
        {CheckAction::Warn, "warn", Tr::tr("Warn")},
    };
}

QList<Choice<Preset>> choicesOf(std::type_identity<Preset>)
{
    return {
        {Preset::Balanced, "balanced", Tr::tr("Balanced")},
        {Preset::Turbo, "turbo", Tr::tr("Turbo")},
        {Preset::Eco, "eco", Tr::tr("Eco")},
    };
}

QList<Choice<LookBackUnit>> choicesOf(std::type_identity<LookBackUnit>)
{
    return {
        {LookBackUnit::OfColumn, "", Tr::tr("Units of the column")},
        {LookBackUnit::Seconds, "seconds", Tr::tr("Seconds")},
        {LookBackUnit::Minutes, "minutes", Tr::tr("Minutes")},
        {LookBackUnit::Hours, "hours", Tr::tr("Hours")},
        {LookBackUnit::Days, "days", Tr::tr("Days")},
    };
}

QList<Choice<Pattern>> choicesOf(std::type_identity<Pattern>)
{
    QList<Choice<Pattern>> all;
    for (const PatternTraits &row : allPatterns())
        all.append({row.pattern, row.key, row.label});
    return all;
}

} // namespace

template<class Enum>
QList<Choice<Enum>> choices()
{
    static const QList<Choice<Enum>> all = choicesOf(std::type_identity<Enum>());
    return all;
}

template QList<Choice<ObjectKind>> choices();
template QList<Choice<Severity>> choices();
template QList<Choice<TypeKind>> choices();
template QList<Choice<Measure>> choices();
template QList<Choice<OnChange>> choices();
template QList<Choice<Driver>> choices();
template QList<Choice<TransformationType>> choices();
template QList<Choice<JoinKind>> choices();
template QList<Choice<Aggregate>> choices();
template QList<Choice<TableKind>> choices();
template QList<Choice<Keys>> choices();
template QList<Choice<Snapshot>> choices();
template QList<Choice<HashAlgorithm>> choices();
template QList<Choice<Mark>> choices();
template QList<Choice<Scope>> choices();
template QList<Choice<Replacement>> choices();
template QList<Choice<Orphans>> choices();
template QList<Choice<BadRows>> choices();
template QList<Choice<DeduplicationMethod>> choices();
template QList<Choice<CheckTime>> choices();
template QList<Choice<CheckAction>> choices();
template QList<Choice<Preset>> choices();
template QList<Choice<LookBackUnit>> choices();
template QList<Choice<Pattern>> choices();

} // namespace starwright
