#include "engine/database/sqlite/sqlitefunctions.h"

#include "engine/database/dialect.h"

#include <span>

namespace starwright {
namespace {

/// What a call's constant arguments say. SQLite keeps it from row to row.
struct CallSite
{
    Conversion conversion;
    std::string buffer;
};

template<class Use>
void withCallSite(sqlite3_context *context, int count, sqlite3_value **arguments, const Use &use)
{
    if (auto *known = static_cast<CallSite *>(sqlite3_get_auxdata(context, 1))) {
        use(*known);
        return;
    }
    auto site = std::make_unique<CallSite>();
    site->conversion.from = Type::parse(textOf(arguments[1]));
    site->conversion.rules = *static_cast<const ValueRules *>(sqlite3_user_data(context));
    if (count == 4) {
        site->conversion.to = Type::parse(textOf(arguments[2])).value_or(Type());
        site->conversion.loss = Loss(sqlite3_value_int(arguments[3]));
    }
    use(*site);
    sqlite3_set_auxdata(context, 1, site.release(), [](void *old) { delete static_cast<CallSite *>(old); });
}

void convertFunction(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL)
        return;
    withCallSite(context, count, arguments, [&](CallSite &site) {
        if (const std::optional<Value> result = site.conversion(valueOf(arguments[0]), site.buffer))
            setResult(context, *result, SQLITE_TRANSIENT);
    });
}

std::string withScale(std::string_view number, int scale)
{
    std::string result(number);
    if (result.find('.') == std::string::npos)
        result += '.';
    result.resize(std::max(result.size(), result.find('.') + 1 + scale), '0');
    return result;
}

void spellFunction(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL)
        return;
    withCallSite(context, count, arguments, [&](CallSite &site) {
        const Value value = valueOf(arguments[0]);
        const std::optional<Type> type = site.conversion.from;
        const std::string_view text = spelling(value, type, site.buffer);
        const bool isNumber = std::holds_alternative<double>(value) || std::holds_alternative<int64_t>(value);
        if (isNumber && type && type->scale > 0
            && Spelling(sqlite3_value_int(arguments[2])) == Spelling::Shown)
            setResult(context, std::string_view(withScale(text, type->scale)), SQLITE_TRANSIENT);
        else
            setResult(context, text, SQLITE_TRANSIENT);
    });
}

void moreDecimalsFunction(sqlite3_context *context, int, sqlite3_value **arguments)
{
    sqlite3_result_int(context, hasMoreDecimals(valueOf(arguments[0]), sqlite3_value_int(arguments[1])));
}

void containsFunction(sqlite3_context *context, int, sqlite3_value **arguments)
{
    sqlite3_result_int(context, textOf(arguments[0]).contains(textOf(arguments[1]), Qt::CaseInsensitive));
}

/// Counts the rows that equal the one before, which is all the repeats if rows come in order.
struct Repeats
{
    std::string previous;
    std::string current;
    std::string buffer;
    qint64 count = 0;
};

void repeatsStep(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    auto **slot = static_cast<Repeats **>(sqlite3_aggregate_context(context, sizeof(void *)));
    if (!slot) {
        sqlite3_result_error_nomem(context);
        return;
    }
    if (!*slot)
        *slot = new Repeats;
    Repeats &state = **slot;
    state.current.clear();
    for (sqlite3_value *argument : std::span(arguments, count)) {
        const Value value = valueOf(argument);
        if (!std::holds_alternative<Null>(value))
            state.current += spelling(value, {}, state.buffer);
        state.current += '\0';
    }
    state.count += state.current == state.previous;
    state.previous.swap(state.current);
}

void repeatsFinal(sqlite3_context *context)
{
    auto **slot = static_cast<Repeats **>(sqlite3_aggregate_context(context, 0));
    const std::unique_ptr<Repeats> state(slot ? *slot : nullptr);
    sqlite3_result_int64(context, state ? state->count : 0);
}

} // namespace

void addSqliteFunctions(sqlite3 *connection, ValueRules *rules)
{
    constexpr int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    const auto add = [&](const char *name, int count,
                         void (*function)(sqlite3_context *, int, sqlite3_value **)) {
        sqlite3_create_function(connection, name, count, flags, rules, function, nullptr, nullptr);
    };
    add("sw_convert", 4, convertFunction);
    add("sw_spell", 3, spellFunction);
    add("sw_has_more_decimals", 2, moreDecimalsFunction);
    add("sw_contains", 2, containsFunction);
    sqlite3_create_function(connection, "sw_repeats", -1, flags, nullptr, nullptr, repeatsStep, repeatsFinal);
}

QString textOf(sqlite3_value *value)
{
    return QString::fromUtf8(reinterpret_cast<const char *>(sqlite3_value_text(value)));
}

} // namespace starwright
