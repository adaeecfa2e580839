#include "engine/load/sieve.h"

#include "engine/load/checks.h"
#include "engine/load/hashing.h"
#include "engine/load/knownrows.h"
#include "engine/load/placeholders.h"
#include "model/personaldata.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// Where the Dimension's row `t` has the values of the Source's columns. The Source ID's come first.
struct StoredInputs
{
    std::vector<KnownRows::Part> parts;
    QStringList values;
    /// Whether loading those values again would leave the row as it is.
    QStringList areSettled;
};

/// Whether an unchanged row would only pass through the chain and be counted.
bool needsOnlyChanges(const LoadContext &context)
{
    const Load &load = context.load;
    const Shape &shape = context.shape;
    return !context.isTest() && context.database.enforcesTypes() && context.table.kind == TableKind::Dimension
           && load.from.size() == 1 && scopeOf(load) == Scope::All && context.writes(Mark::Delete)
           && load.deleteDetection == DeleteDetection() && shape.versions == Versions::One
           && shape.deduplication.method == DeduplicationMethod::None && load.badRows == BadRows::Fail
           && !hasChecks(load, CheckTime::Before) && shape.personal.isEmpty() && shape.mappedKey.isEmpty()
           && load.querySettings.emptySourceOutput;
}

/// Nothing unless the Dimension keeps, unconverted, each value that the Load takes.
std::optional<StoredInputs> storedInputsOf(const LoadContext &context, const Source &source)
{
    const Shape &shape = context.shape;
    StoredInputs stored{.areSettled = {"NOT " + placeholderCondition(context)}};
    const auto add = [&](const TypedInput &input, const QString &value) {
        const qsizetype column = namesOf(source.columns).indexOf(input.name);
        if (column < 0 || input.type != source.columns[column].type)
            return false;
        stored.parts.push_back({column, input.type->kind});
        stored.values.append(value);
        return true;
    };

    QList<Expression> key;
    for (const TypedInput &part : shape.sourceId) {
        const bool isSpelledAsIs =
            shape.sourceId.size() == 1
            && (part.type == Type{TypeKind::Text} || part.type == Type{TypeKind::Integer});
        const Column *column = columnTaking(context.table, context.load, part.name);
        if (!isSpelledAsIs && (!column || column->type != part.type))
            return {};
        if (!add(part, isSpelledAsIs ? QString("t.source_id") : "t." + context.dialect.quoted(column->name)))
            return {};
        if (!isSpelledAsIs)
            key.append({stored.values.last(), part.type});
    }
    // Other columns may have made the Source ID when the row was loaded.
    if (!key.isEmpty())
        stored.areSettled.append("t.source_id = " + sourceIdOf(context.dialect, key));

    for (const Field &field : shape.fields) {
        if (field.origin == Field::Origin::SourceId)
            continue;
        const QString value = "t." + context.dialect.quoted(field.column.name);
        if (field.origin != Field::Origin::Input || field.input.type != field.column.type
            || !add(field.input, value))
            return {};
        if (field.column.required)
            stored.areSettled.append(value + " IS NOT NULL");
    }
    return stored;
}

/// False if there are none, or too many.
bool readKnownRows(const LoadContext &context, const StoredInputs &stored, KnownRows &known)
{
    // Other Loads may be running beside this one.
    const QueryLimits limits = *queryLimits(context.load.querySettings);
    const qint64 most =
        (qint64(limits.memoryMb) << 20) / std::max(limits.threads, 2) / KnownRows::bytesPerRow;
    QStringList values = stored.values;
    values.first() = sql("CASE WHEN %1 THEN %2 END", allOf(stored.areSettled), values.first());
    const QString select =
        sql("SELECT t.surrogate_key, %1\nFROM %2 AS t WHERE %3 AND NOT t.delete_flag LIMIT %4",
            commas(values), context.target(), context.ownsRow(), most);
    context.job.beginStep(Tr::tr("Reading %1").arg(context.table.name.text()));
    context.database.transcribe(select);
    context.database.query(select, [&](std::span<const Value> row) {
        known.add(QByteArrayView(std::get<std::string_view>(row[0])).toLongLong(), row.subspan(1));
    });
    return known.size() > 0 && known.size() < most;
}

/// The duplicate check must see each row of a key.
void takeBackMatches(const LoadContext &context, const Source &source, const StoredInputs &stored,
                     const QString &rest, const QString &unmatched)
{
    QStringList values(source.columns.size(), "NULL");
    for (size_t i = 0; i < stored.parts.size(); ++i)
        values[stored.parts[i].column] = stored.values[qsizetype(i)];
    for (qsizetype i = 0; i < values.size(); ++i)
        values[i] = context.dialect.typed(values[i], source.columns[i].type);
    context.database.execute(sql(
        "INSERT INTO %1 SELECT u.sw_line, %2 FROM %3 AS u JOIN %4 AS t ON t.surrogate_key = u.sw_key WHERE "
        "u.sw_line > 0",
        rest, commas(values), unmatched, context.target()));
}

} // namespace

std::optional<SievedInput> openSieved(LoadContext &context)
{
    const Project &project = context.space.project;
    const Source *source = needsOnlyChanges(context) ? project.source(context.load.input()) : nullptr;
    const std::optional<StoredInputs> stored = source ? storedInputsOf(context, *source) : std::nullopt;
    if (!stored)
        return {};
    KnownRows known(stored->parts, context.shape.sourceId.size());
    if (!readKnownRows(context, *stored, known))
        return {};

    Database &database = context.database;
    context.job.beginStep(Tr::tr("Reading %1").arg(source->name.text()));
    const QString rest = database.createSourceTable(source->columns);
    database.fill(rest, source->columns,
                  known.without(openSource(project, withPersonalMarks(project, *source),
                                           database.valueRules(), context.job)));
    const Columns keyColumn = {{"sw_key", {TypeKind::Integer}}};
    const QString unmatched = database.createSourceTable(keyColumn);
    database.fill(unmatched, keyColumn, known.unmatchedKeys());
    if (known.takenBack() > 0)
        takeBackMatches(context, *source, *stored, rest, unmatched);
    return SievedInput{
        {.name = source->name, .relation = rest, .columns = resultColumns(source->columns), .hasLines = true},
        known.matched(),
        sql("t.surrogate_key IN (SELECT sw_key FROM %1)", unmatched)};
}

} // namespace starwright
