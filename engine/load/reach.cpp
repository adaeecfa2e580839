#include "engine/load/reach.h"

#include "engine/load/guards.h"
#include "model/graph.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

constexpr qsizetype mostDaysNamed = 10;

/// The order of two stored values of one type, where that order is the type's own.
bool isBefore(const Value &a, const Value &b)
{
    return std::visit(
        [&]<class T>(const T &value) {
            if constexpr (std::totally_ordered<T>)
                return std::holds_alternative<T>(b) && value < std::get<T>(b);
            else
                return false;
        },
        a);
}

/// The days on which a source has another number of rows than a table, in order. Loading from the first to
/// the last clears the days between that the source lacks. So where it lacks half of the table's days, and is
/// plainly no full extract, those do not count, and the list ends before the first of them.
QStringList differingDays(const DayCounts &source, const DayCounts &table)
{
    const auto lacked =
        std::ranges::count_if(table, [&](const auto &day) { return !source.contains(day.first); });
    const bool isFullExtract = 2 * size_t(lacked) < table.size();
    DayCounts surplus = source;
    for (const auto &[day, count] : table)
        surplus[day] -= count;

    QStringList days;
    for (const auto &[day, count] : surplus) {
        if (!isFullExtract && !source.contains(day) && !days.isEmpty())
            break;
        if (count != 0 && (isFullExtract || source.contains(day)))
            days.append(QString::fromStdString(day));
    }
    return days;
}

void subtract(DayCounts &counts, const DayCounts &less)
{
    for (const auto &[day, count] : less) {
        counts[day] -= count;
        if (counts[day] <= 0)
            counts.erase(day);
    }
}

QString shellWord(QString word)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern(R"([\w./-]+)"));
    return plain.match(word).hasMatch() ? word : u'\'' + word.replace(u'\'', R"('\'')") + u'\'';
}

} // namespace

Reach::Reach(const LoadContext &context)
    : m_context(context), m_isPartitionEmpty(!context.database.hasRows(context.target(), context.ownsRow()))
{
    m_state = readLoadState(context);
    if (!context.shape.range)
        return;
    if (traits(context.load.pattern).scope == Scope::Watermark) {
        if (m_isPartitionEmpty)
            m_state = {};
        if (m_state.firstColumns.isEmpty()) {
            for (const Field &field : context.shape.fields)
                m_state.firstColumns.append(field.column.name);
        }
        if (!context.options.reread)
            m_low = m_state.watermark;
        return;
    }
    const QDate today = context.clock.toTimeZone(context.space.project.timeZone()).date();
    const Result<Window> window =
        windowOf(context.load, context.table.snapshot, context.options, today,
                 {m_state.lastNight, m_state.unfinishedFrom, m_state.unfinishedTo, m_isPartitionEmpty});
    if (!window)
        throw Failure(window.problem());
    m_window = *window;
    m_low = window->first.toString(Qt::ISODate);
    m_high = window->last.toString(Qt::ISODate);
}

QString Reach::holds(const QString &value) const
{
    QStringList conditions;
    const auto bound = [&](const char *comparison, const QString &text) {
        if (!text.isEmpty())
            conditions.append(value + comparison
                              + m_context.dialect.constant(text, *m_context.shape.range->type));
    };
    bound(" >= ", m_low);
    bound(" <= ", m_high);
    if (m_window && m_window->gapFirst.isValid()) {
        conditions.append(sql("%1 NOT BETWEEN %2 AND %3", value,
                              literal(m_window->gapFirst.toString(Qt::ISODate)),
                              literal(m_window->gapLast.toString(Qt::ISODate))));
    }
    return allOf(conditions);
}

QString Reach::admits(const QString &value) const
{
    return m_low.isEmpty() && m_high.isEmpty() ? QString("TRUE") : anyOf({holds(value), value + " IS NULL"});
}

QString Reach::replaces(const QString &stage) const
{
    QStringList conditions;
    if (m_context.table.isKeyed())
        conditions.append(m_context.ownsRow());
    if (m_context.table.kind == TableKind::Dimension)
        conditions.append("NOT t.delete_flag");
    if (m_window)
        conditions.append(replacesDay(stage));
    return allOf(conditions);
}

QString Reach::replacesDay(const QString &stage) const
{
    QStringList conditions = {holds("t.snapshot_date")};
    if (m_window->first != m_window->firstRegular) {
        conditions.append(sql("(t.snapshot_date >= %1 OR t.snapshot_date IN (SELECT %2 FROM %3))",
                              literal(m_window->firstRegular.toString(Qt::ISODate)),
                              m_context.shape.field("snapshot_date")->staged, stage));
    }
    return allOf(conditions);
}

std::shared_ptr<RowFilter> Reach::filterFor(const Source &source)
{
    const TypedInput &range = *m_context.shape.range;
    const ValueRules rules = m_context.database.valueRules();
    auto filter = std::make_shared<RowFilter>();
    filter->column = namesOf(source.columns).indexOf(range.name);
    filter->keepsOthers = m_window && m_context.table.oneRowPerSourceId.value_or(false);
    if (m_window && !filter->keepsOthers)
        m_passedOver = std::make_shared<DayCounts>();
    // A first load counts the rows that its window leaves out.
    if (!m_window || (!filter->keepsOthers && !m_isPartitionEmpty))
        filter->bounds = {*range.type, m_low, m_high};
    // The text of a decimal does not sort as its value does.
    if (range.type->kind == TypeKind::Decimal && rules.decimals == DecimalForm::Text) {
        filter->wants = [](const Value &) { return true; };
        return filter;
    }

    struct Bound
    {
        std::string text;
        std::string buffer;
        Value value;
    };
    const auto boundAt = [&](const QString &text) {
        auto bound = std::make_shared<Bound>(text.toStdString());
        const Conversion conversion{range.type, *range.type, Loss::None, rules};
        bound->value = conversion(std::string_view(bound->text), bound->buffer).value_or(Null());
        return bound;
    };
    const Conversion conversion{source.columns[filter->column].type, *range.type,
                                m_window ? Loss::TimeOfDay : Loss::Rounding, rules};
    filter->wants = [conversion, low = boundAt(m_low), high = boundAt(m_high), counts = m_passedOver,
                     buffer = std::string()](const Value &raw) mutable {
        const std::optional<Value> value = conversion.from == conversion.to ? raw : conversion(raw, buffer);
        if (!value || (!isBefore(*value, low->value) && !isBefore(high->value, *value)))
            return true;
        if (counts) {
            const auto day = std::get<std::string_view>(*value);
            const auto known = counts->find(day);
            ++(known != counts->end() ? known : counts->emplace(day, 0).first)->second;
        }
        return false;
    };
    return filter;
}

Input Reach::open(bool isOnlyReader)
{
    Resolver &resolver = m_context.space.resolver;
    const Source *source = m_context.space.project.source(m_context.load.input());
    const bool isBounded = !m_low.isEmpty() || !m_high.isEmpty();
    if (!source || !isOnlyReader) {
        const Result<Input> shared =
            attempt([&] { return resolver.open(m_context.load.input(), m_context.job); });
        if (shared)
            return *shared;
        // The shared read may have stopped at a row that is out of this Load's reach, and so none of its
        // concern.
        if (!source || !isBounded)
            throw Failure(shared.problem());
    }
    if (isBounded)
        m_filter = filterFor(*source);
    const bool isScannedOnce = !m_context.isTest() && !(m_filter && m_filter->keepsOthers);
    return resolver.openAlone(*source, m_filter, isScannedOnce ? Scans::One : Scans::Many, m_context.job);
}

bool Reach::readsFile() const
{
    const Project &project = m_context.space.project;
    return std::ranges::any_of(readsOf(project, m_context.load.input()), [&](const Name &node) {
        return project.source(node) && !project.source(node)->file.isEmpty();
    });
}

DayCounts Reach::countByDay(const QString &relation, const QString &day, const QString &condition) const
{
    DayCounts counts;
    for (const Record &record : m_context.database.records(
             sql("SELECT %1, count(*) FROM %2 AS t WHERE %3 GROUP BY 1", day, relation, condition)))
        counts.emplace(record[0].toStdString(), record[1].toLongLong());
    return counts;
}

void Reach::warnOfDaysLeftAlone(const QString &stage) const
{
    if (m_window->first == m_window->firstRegular)
        return;
    const DayCounts staged = countByDay(stage, m_context.shape.field("snapshot_date")->staged, "TRUE");
    QStringList days;
    for (QDate day = m_window->first; day < m_window->firstRegular; day = day.addDays(1)) {
        if (day >= m_window->gapFirst && day <= m_window->gapLast)
            continue;
        if (const QString text = day.toString(Qt::ISODate); !staged.contains(text.toStdString()))
            days.append(text);
    }
    if (!days.isEmpty()) {
        m_context.warn(
            Tr::tr("The run caught up on earlier days. The source has no rows for %1, which it left alone.")
                .arg(someOf(days.mid(0, mostDaysNamed), days.size())));
    }
}

void Reach::warnOfOtherDays(const Input &input, const QString &day, const QString &stage) const
{
    warnOfDaysLeftAlone(stage);
    if (!m_isPartitionEmpty && !readsFile())
        return;
    DayCounts outside = m_passedOver ? *m_passedOver : countByDay(input.relation, day, "NOT " + holds(day));
    // Days before the start date were left out on purpose.
    if (const QDate start = m_context.load.fullReloadStartDate;
        start.isValid() && m_context.load.fullReloadWhenPartitionEmpty)
        outside.erase(outside.begin(), outside.lower_bound(start.toString(Qt::ISODate).toStdString()));
    // Rows that move between days tonight will be where the source has them.
    const bool movesRows =
        m_context.table.oneRowPerSourceId.value_or(false) && m_context.writes(Mark::Update);
    if (movesRows)
        subtract(outside, countByDay(stage, m_context.shape.field("snapshot_date")->staged, "TRUE"));
    if (outside.empty())
        return;

    // A file that reaches back before the window speaks for all the days from there to the window.
    const QString firstDay = QString::fromStdString(outside.begin()->first);
    const QString lastDay = std::max(QString::fromStdString(outside.rbegin()->first), m_high);
    DayCounts held = countByDay(m_context.target(), "t.snapshot_date",
                                sql("t.snapshot_date BETWEEN %1 AND %2 AND NOT %3 AND %4",
                                    literal(std::min(firstDay, m_high)), literal(lastDay),
                                    holds("t.snapshot_date"), m_context.ownsRow()));
    if (movesRows) {
        subtract(held, countByDay(m_context.target(), "t.snapshot_date",
                                  sql("%1 AND t.source_id IN (SELECT %2 FROM %3)", m_context.ownsRow(),
                                      m_context.shape.field("source_id")->staged, stage)));
    }
    const QStringList days = differingDays(outside, held);
    if (days.isEmpty())
        return;
    qint64 rows = 0;
    for (const auto &[text, count] : outside)
        rows += count;
    const QDate from = periodStart(QDate::fromString(days.first(), Qt::ISODate), m_context.table.snapshot);
    const QDate to = periodEnd(QDate::fromString(days.last(), Qt::ISODate), m_context.table.snapshot);
    const QString environment = m_context.space.project.environment.text();
    const QString command =
        sql("starwright run %1 %2 --from %3 --to %4", shellWord(m_context.space.project.folder),
            shellWord(m_context.load.name.text())
                + (environment.isEmpty() ? "" : " --env " + shellWord(environment)),
            from.toString(Qt::ISODate), to.toString(Qt::ISODate));
    m_context.warn(
        m_isPartitionEmpty
            ? Tr::tr("%Ln row(s) outside the window were left out. To load them: %1", nullptr, int(rows))
                  .arg(command)
            : Tr::tr("Outside the window, the source and the table have different numbers of rows for %1. "
                     "To load those days: %2")
                  .arg(someOf(days.mid(0, mostDaysNamed), days.size()), command));
}

LoadState Reach::stateBefore(QDate day) const
{
    LoadState state = m_state;
    state.sourceId = keyDescription(m_context);
    const bool wasFinished = !state.unfinishedFrom.isValid();
    if (wasFinished || state.unfinishedFrom >= m_window->first)
        state.unfinishedFrom = day;
    if (!m_window->night.isValid() && (wasFinished || state.unfinishedTo.isValid()))
        state.unfinishedTo = std::max(state.unfinishedTo, m_window->last);
    else if (day > state.unfinishedTo)
        state.unfinishedTo = {};
    return state;
}

LoadState Reach::stateAfter(const QString &stage) const
{
    LoadState state = m_state;
    state.sourceId = keyDescription(m_context);
    if (!m_context.shape.range)
        return state;
    if (m_window) {
        state.lastNight = std::max(state.lastNight, m_window->night);
        if (state.unfinishedFrom >= m_window->first && state.unfinishedFrom <= m_window->last)
            state.unfinishedFrom = m_window->last.addDays(1);
        if (m_window->night.isValid()
            || (state.unfinishedTo.isValid() && state.unfinishedFrom > state.unfinishedTo))
            state.unfinishedFrom = state.unfinishedTo = {};
        return state;
    }

    const Dialect &dialect = m_context.dialect;
    const Type type = *m_context.shape.range->type;
    QStringList counts = {sql(
        "sw_range <= coalesce((SELECT min(sw_range) FROM %1 WHERE sw_held IS NOT NULL), sw_range)", stage)};
    // One mistyped year must not stop all loading.
    if (type.isTemporal())
        counts.append("sw_range <= "
                      + dialect.converted({m_context.clockLiteral(), Type{TypeKind::TimestampTz}}, type,
                                          Loss::TimeOfDay));
    const QString greatest = m_context.database.records(
        sql("SELECT %1 FROM %2 WHERE %3", dialect.spelled({"max(sw_range)", type}, Spelling::Fixed), stage,
            allOf(counts)))[0][0];
    if (!greatest.isNull())
        state.watermark = greatest;
    return state;
}

} // namespace starwright
