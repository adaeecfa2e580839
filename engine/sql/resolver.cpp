#include "engine/sql/resolver.h"

#include "engine/deploy/resultview.h"
#include "engine/sql/calendardays.h"
#include "engine/sql/generatedtypes.h"
#include "engine/sql/rewriting.h"
#include "model/calendar.h"
#include "model/graph.h"
#include "model/personaldata.h"
#include "model/sql/generated.h"
#include "model/sql/references.h"
#include "model/tr.h"

namespace starwright {
namespace {

class SampleReader final : public RowReader
{
public:
    SampleReader(std::unique_ptr<RowReader> all, qint64 rows, bool &leftRowsOut)
        : m_all(std::move(all)), m_rowsLeft(rows), m_leftRowsOut(leftRowsOut)
    {}

    bool next() override
    {
        if (!m_all->next())
            return false;
        m_leftRowsOut = m_leftRowsOut || m_rowsLeft == 0;
        return m_rowsLeft-- > 0;
    }

    std::span<const Value> row() const override { return m_all->row(); }
    qint64 line() const override { return m_all->line(); }

private:
    std::unique_ptr<RowReader> m_all;
    qint64 m_rowsLeft;
    bool &m_leftRowsOut;
};

Failure sqlFailure(const Transformation &transformation, const QString &reason, const QString &details = {})
{
    return Failure({transformation.ref(), "sql",
                    Tr::tr("The SQL of %1 cannot run: %2").arg(transformation.name.text(), reason), details});
}

} // namespace

const Transformation *Resolver::calendar(const Name &node) const
{
    const Transformation *found = m_project.transformation(node);
    return found && found->type == TransformationType::Calendar ? found : nullptr;
}

const Transformation *Resolver::query(const Name &node) const
{
    return calendar(node) ? nullptr : m_project.transformation(node);
}

Columns Resolver::storedColumnsOf(const Name &node) const
{
    return calendar(node) ? calendarColumns() : m_project.declaredColumns(node).value_or(Columns());
}

Resolver::Spool &Resolver::spoolOf(const Name &node)
{
    Spool &spool = m_spools[node];
    if (spool.table.isEmpty())
        spool.table = m_database.createSourceTable(storedColumnsOf(node));
    return spool;
}

std::unique_ptr<RowReader> Resolver::reader(const Source &source, const std::shared_ptr<RowFilter> &filter,
                                            Job &job, Misfits misfits)
{
    job.beginStep(Tr::tr("Reading %1").arg(source.name.text()));
    std::unique_ptr<RowReader> all = openSource(m_project, withPersonalMarks(m_project, source),
                                                m_database.valueRules(), job, filter, misfits);
    if (m_sampleSize)
        return std::make_unique<SampleReader>(std::move(all), *m_sampleSize, m_isSampled);
    return all;
}

void Resolver::fill(const Source &source, Job &job)
{
    Spool &spool = spoolOf(source.name);
    if (spool.failure)
        throw Failure(*spool.failure);
    if (spool.isFilled || m_sampleSize == 0)
        return;
    try {
        m_database.fill(spool.table, source.columns, reader(source, {}, job));
        spool.isFilled = true;
    } catch (const Failure &failure) {
        spool.failure = failure.problem;
        throw;
    }
}

void Resolver::fill(const Transformation &days, Job &job)
{
    Spool &spool = spoolOf(days.name);
    if (spool.isFilled || m_sampleSize == 0)
        return;
    const Dialect &dialect = m_database.dialect();
    std::set<int> years;
    for (const CoveredColumn &covered : days.calendar.covers) {
        const Input input = open(covered.from, job);
        const ResultColumn &column = *findNamed(input.columns, covered.column);
        const Type date{TypeKind::Date};
        const Expression value{"t.sw_value", column.type};
        // A whole number is a day written as yyyymmdd.
        const QString day =
            dialect.spelled(column.type == Type{TypeKind::Integer}
                                ? value
                                : Expression{dialect.converted(value, date, Loss::TimeOfDay), date},
                            Spelling::Fixed);
        for (const Record &year : m_database.records(sql(
                 "SELECT DISTINCT substr(%1, 1, 4) FROM (SELECT DISTINCT %2 AS sw_value FROM %3 AS t) AS t",
                 day, dialect.quoted(column.name), input.relation)))
            years.insert(year[0].toInt());
    }
    years.erase(years.begin(), years.upper_bound(0));
    m_database.fill(spool.table, calendarColumns(), calendarDays(days.calendar, years));
    spool.isFilled = true;
}

QString Resolver::storedRelation(const Name &node)
{
    const bool isSpooled = m_project.source(node) || calendar(node);
    if (!isSpooled && !m_project.tableBehind(node))
        throw Failure(
            {.message = Tr::tr("The project has no Source, Transformation or Table %1.").arg(node.text())});
    if (!isSpooled && m_project.tableBehind(node)->resultNames().contains(node)) {
        return sql("(%1)",
                   resultViewSelect(m_project, m_database.dialect(), node,
                                    [this](const StoredTable &stored) { return m_tables.read(stored); }));
    }
    const QString table = isSpooled ? spoolOf(node).table : m_tables.read(storedTable(m_project, node));
    // Naming the columns hides the line, and gives the model's order to columns that were added later.
    const QStringList names = m_database.dialect().quotedAll(namesOf(storedColumnsOf(node)));
    return sql("(SELECT %1 FROM %2 AS t)", commas(names), table);
}

void Resolver::collect(const Transformation &transformation, QList<const Transformation *> &order,
                       int depth) const
{
    if (order.contains(&transformation))
        return;
    if (depth > m_project.transformations.size())
        throw sqlFailure(transformation, Tr::tr("it reads its own result."));
    for (const Name &input : inputsOf(m_project, transformation)) {
        if (const Transformation *earlier = m_project.transformation(input))
            collect(*earlier, order, depth + 1);
    }
    order.append(&transformation);
}

QString Resolver::inlined(const Transformation &transformation, QSet<Name> &spellings)
{
    for (const Name &node : readsOf(m_project, transformation.name)) {
        for (const Column &column : storedColumnsOf(node))
            spellings.insert(column.name);
    }

    // A flat WITH list, because SQLite's parser takes only some fifteen nested subqueries.
    QList<const Transformation *> order;
    collect(transformation, order, 0);
    order.removeIf([&](const Transformation *step) { return calendar(step->name); });
    const auto relationOf = [&](const Name &node) {
        const qsizetype position = order.indexOf(m_project.transformation(node));
        return position < 0 ? storedRelation(node) : sql("sw_step_%1", position + 1);
    };
    QStringList steps;
    for (const Transformation *step : order) {
        QString select = rewritten(selectOf(*step), m_database.dialect(), spellings, relationOf);
        if (step->type == TransformationType::Regular)
            select = withExtremesByBytes(select, m_database.dialect());
        steps.append(sql("%1 AS (\n%2\n)", relationOf(step->name), select));
    }
    return sql("(WITH %1 SELECT * FROM %2)", commas(steps), relationOf(transformation.name));
}

ResultColumns Resolver::describe(const Transformation &transformation)
{
    // Those that it reads come first, so that a fault is laid at the right door.
    QList<const Transformation *> order;
    collect(transformation, order, 0);
    for (const Transformation *earlier : order.first(order.size() - 1))
        columns(earlier->name);
    checkGeneratedColumns(transformation, [this](const Name &input) { return columns(input); });
    if (calendar(transformation.name))
        return resultColumns(calendarColumns());

    QSet<Name> spellings;
    ResultColumns result;
    try {
        result = m_database.describe(inlined(transformation, spellings));
    } catch (const DatabaseFailure &failure) {
        if (failure.cause != DatabaseFailure::Cause::Statement)
            throw;
        throw sqlFailure(transformation, failure.reason, failure.problem.details);
    }
    QSet<Name> seen;
    for (ResultColumn &column : result) {
        // PostgreSQL has folded it.
        if (m_database.enforcesTypes())
            column.name = *spellings.insert(column.name);
        if (seen.contains(column.name)) {
            throw sqlFailure(transformation,
                             Tr::tr("two of its columns are called %1. Rename one with AS, or "
                                    "leave it out.")
                                 .arg(column.name.text()));
        }
        seen.insert(column.name);
    }
    return result;
}

ResultColumns Resolver::columns(const Name &node)
{
    const Transformation *transformation = m_project.transformation(node);
    if (!transformation)
        return resultColumns(m_project.declaredColumns(node).value_or(Columns()));
    if (!m_described.contains(node))
        m_described.insert(node, describe(*transformation));
    return m_described.value(node);
}

QString Resolver::relation(const Name &node)
{
    QSet<Name> spellings;
    return query(node) ? inlined(*query(node), spellings) : storedRelation(node);
}

Input Resolver::open(const Name &node, Job &job)
{
    Input input{.name = node, .columns = columns(node)};
    for (const Name &read : readsOf(m_project, node)) {
        if (const Source *source = m_project.source(read))
            fill(*source, job);
        else if (const Transformation *days = calendar(read))
            fill(*days, job);
        for (const Column &column : m_project.declaredColumns(read).value_or(Columns()))
            input.readsMoments = input.readsMoments || column.type.kind == TypeKind::TimestampTz;
    }
    if (m_project.source(node)) {
        input.relation = spoolOf(node).table;
        input.hasLines = true;
    } else if (const Transformation *transformation = query(node)) {
        QSet<Name> spellings;
        input.relation = inlined(*transformation, spellings);
        input.isTyped = m_database.enforcesTypes();
        input.isComputed = true;
    } else {
        input.relation = storedRelation(node);
    }
    return input;
}

Input Resolver::openAlone(const Source &source, const std::shared_ptr<RowFilter> &filter, Scans scans,
                          Job &job, Misfits misfits)
{
    Input input{.name = source.name,
                .columns = columns(source.name),
                .hasLines = true,
                .notesMisfits = misfits == Misfits::Noted};
    const Columns read = input.notesMisfits ? source.columns + Columns{{"sw_misfits", {}}} : source.columns;
    if (scans == Scans::One) {
        input.relation = m_database.stream(read, reader(source, filter, job, misfits));
    } else {
        input.relation = m_database.createSourceTable(read);
        m_database.fill(input.relation, read, reader(source, filter, job, misfits));
    }
    return input;
}

QString Resolver::statement(const QString &text, const Name &written, const QString &table,
                            const Names &inScope)
{
    QSet<Name> spellings(inScope.begin(), inScope.end());
    for (const SqlReference &reference : sqlReferences(text)) {
        for (const ResultColumn &column : columns(reference.name))
            spellings.insert(column.name);
    }
    return rewritten(text, m_database.dialect(), spellings, [&](const Name &node) {
        const Transformation *transformation = query(node);
        return node == written  ? table
               : transformation ? inlined(*transformation, spellings)
                                : storedRelation(node);
    });
}

Input Resolver::frozen(Input input)
{
    if (!input.isComputed)
        return input;
    // Without types, SQLite keeps each value as it is.
    ResultColumns untyped = input.columns;
    for (ResultColumn &column : untyped)
        column.type.reset();
    const QString table = m_database.newScratchTable("result");
    m_database.materialise(table, untyped, sql("SELECT * FROM %1 AS t", input.relation), {});
    input.relation = table;
    input.isComputed = false;
    return input;
}

} // namespace starwright
