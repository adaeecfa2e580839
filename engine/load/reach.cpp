#include "engine/load/reach.h"

#include "engine/load/guards.h"
#include "engine/load/loadinput.h"
#include "engine/load/quarantine.h"
#include "engine/load/stage.h"
#include "engine/values/moment.h"

#include <cmath>

namespace starwright {
namespace {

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

/// Empty if that lies before all values. A plain number before a date or time counts days.
QString lessLookBack(const LoadContext &context, const QString &watermark)
{
    const LookBack &back = context.load.lookBack;
    const Type type = *context.shape.range->type;
    if (watermark.isEmpty() || back.amount == 0)
        return watermark;
    if (type.isTemporal()) {
        const double unit = back.unit == LookBackUnit::Seconds   ? 1
                            : back.unit == LookBackUnit::Minutes ? 60
                            : back.unit == LookBackUnit::Hours   ? 3600
                                                                 : 86400;
        constexpr double allYears = 10'000 * 366 * 86400.0;
        const std::chrono::duration<double> span(std::min(back.amount * unit, allYears));
        const ClockTime low = parseIsoMoment(watermark.toStdString()).value_or(Moment()).time
                              - std::chrono::ceil<std::chrono::microseconds>(span);
        std::string buffer;
        return QString::fromUtf8((type.kind == TypeKind::Date
                                      ? writeDate(std::chrono::floor<std::chrono::days>(low), buffer)
                                      : writeTimestamp(low, buffer))
                                     .value_or(""));
    }
    const Dialect &dialect = context.dialect;
    const double amount = type.kind == TypeKind::Integer ? std::ceil(back.amount) : back.amount;
    const QString difference = sql("(%1 - %2)", dialect.constant(watermark, type),
                                   QString::number(amount, 'f', QLocale::FloatingPointShortest));
    const Expression low{
        dialect.converted({difference, type.kind == TypeKind::Decimal ? Type::decimal(0, 0) : type}, type,
                          Loss::Rounding),
        type};
    return context.database.records("SELECT " + dialect.spelled(low, Spelling::Fixed))[0][0];
}

/// What to select `sw_range` from, of the rows that a later run has to read again.
QString pendingValues(const LoadContext &context, const Stage &stage)
{
    QString rows = sql("SELECT sw_range FROM %1 WHERE %2", stage.table,
                       stage.held > 0 ? "sw_held IS NOT NULL" : "FALSE");
    for (const SetAside &aside : stage.aside) {
        if (aside.fate == SetAside::Fate::Quarantined)
            rows += " UNION ALL SELECT sw_range FROM " + aside.table;
        else if (aside.step == ChainStep::Scd)
            rows += sql(" UNION ALL SELECT sw_range FROM %1 WHERE sw_from > %2", aside.table,
                        context.clockLiteral());
    }
    return u'(' + rows + u')';
}

/// What to select `sw_range` from, of the rows that were written or found to be in the table.
QString loadedValues(const Stage &stage)
{
    QString rows =
        sql("SELECT sw_range FROM %1 WHERE %2", stage.table, stage.held > 0 ? "sw_held IS NULL" : "TRUE");
    for (const SetAside &aside : stage.aside) {
        if (aside.fate == SetAside::Fate::Announced)
            rows += " UNION ALL SELECT sw_range FROM " + aside.table;
    }
    return u'(' + rows + u')';
}

} // namespace

Reach::Reach(const LoadContext &context) : m_context(context), m_isPartitionEmpty(!context.holdsOwnRows())
{
    m_state = readLoadState(context);
    if (!context.shape.range)
        return;
    if (scopeOf(context.load) == Scope::Watermark) {
        if (m_isPartitionEmpty)
            m_state = {};
        if (m_state.firstColumns.isEmpty()) {
            for (const Field &field : context.shape.fields)
                m_state.firstColumns.append(field.column.name);
        }
        if (!context.options.reread)
            m_low = lessLookBack(context, m_state.watermark);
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
    if (m_context.flagsDeletes())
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
    for (const Name &part : m_context.load.sourceId)
        filter->keyColumns.append(namesOf(source.columns).indexOf(part));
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

    m_isLeftToReader = m_context.load.from.size() == 1 && !filter->keepsOthers
                       && !(m_window && m_window->gapFirst.isValid());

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

Input Reach::open(LoadContext &context, bool isOnlyReader)
{
    const FilterMaker makeFilter = [this](const Source &source) { return m_filter = filterFor(source); };
    return openInputs(context, m_low.isEmpty() && m_high.isEmpty() ? FilterMaker() : makeFilter,
                      isOnlyReader);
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

LoadState Reach::stateAfter(const Stage &stage) const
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
    const QString pending = pendingValues(m_context, stage);
    QStringList counts = {
        sql("sw_range <= coalesce((SELECT min(sw_range) FROM %1 AS q), sw_range)", pending)};
    // Where such a row's value is not known, any step forward might pass it.
    if (waitsForEarlierRows(m_context) || m_context.database.hasRows(pending, "sw_range IS NULL"))
        counts.append(state.watermark.isEmpty() ? QString("FALSE")
                                                : "sw_range <= " + dialect.constant(state.watermark, type));
    // Rows that were read only for the look-back do not take the watermark back.
    const auto orWatermark = [&](const QString &rows) {
        return m_low.isEmpty() ? rows
                               : sql("(SELECT sw_range FROM %1 AS s UNION ALL SELECT %2)", rows,
                                     dialect.constant(state.watermark, type));
    };
    // One mistyped year must not stop all loading, nor any value that keeps its row in the quarantine.
    QStringList isPast;
    if (type.isTemporal())
        isPast.append("sw_range <= "
                      + dialect.converted({m_context.clockLiteral(), Type{TypeKind::TimestampTz}}, type,
                                          Loss::TimeOfDay));
    if (stage.held + stage.count(SetAside::Fate::Quarantined) > 0) {
        counts.append(sql("sw_range <= (SELECT max(sw_range) FROM %1 AS l WHERE %2)",
                          orWatermark(loadedValues(stage)), allOf(isPast)));
    }
    const QString greatest = m_context.database.records(
        sql("SELECT %1 FROM %2 AS s WHERE %3", dialect.spelled({"max(sw_range)", type}, Spelling::Fixed),
            orWatermark(stage.withAside({"sw_range"})), allOf(counts + isPast)))[0][0];
    if (!greatest.isNull())
        state.watermark = greatest;
    return state;
}

} // namespace starwright
