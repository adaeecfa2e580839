#include "engine/database/sqlite/native/ordinaryrows.h"

#include "engine/database/sqlite/keyjoiner.h"
#include "engine/database/sqlite/sqlitedigests.h"

namespace starwright {
namespace {

using Operands = std::span<const Value>;

bool isNullValue(const Value &value)
{
    return std::holds_alternative<Null>(value);
}

bool assignIfAny(Value &result, const std::optional<Value> &value)
{
    if (value)
        result = *value;
    return value.has_value();
}

/// Wraps a function of one text, for which NULL gives NULL.
template<class Function>
auto ofText(Function function)
{
    return [function](Operands operands, Value &result) mutable {
        result = Null();
        const auto *text = std::get_if<std::string_view>(operands.data());
        return text ? assignIfAny(result, function(*text)) : isNullValue(operands[0]);
    };
}

} // namespace

OrdinaryRows::OrdinaryRows(const RowRecipe::Program &program, const Tools &tools)
    : m_resultPlaces(program.results.begin(), program.results.end()), m_values(program.steps.size()),
      m_results(program.results.size())
{
    for (int place = 0; place < program.steps.size(); ++place) {
        const auto &[operation, operands] = program.steps[place];
        if (const auto *read = std::get_if<RowRecipe::Read>(&operation)) {
            m_inputs.append(read->column);
        } else if (const auto *constant = std::get_if<RowRecipe::Constant>(&operation)) {
            m_values[place] = constant->value ? Value(*constant->value) : Null();
        } else {
            m_steps.push_back({functionFor(operation, tools), {operands.begin(), operands.end()}, place});
            m_operands.resize(std::max<size_t>(m_operands.size(), operands.size()));
            Step &step = m_steps.back();
            step.isProbe = std::holds_alternative<RowRecipe::Probe>(operation);
            if (std::holds_alternative<RowRecipe::LookUp>(operation))
                step.members = m_members.back().get();
            if (step.members && operands[0] < m_inputs.size())
                m_directLookUps.emplace_back(operands[0], step.members);
        }
    }
    for (const auto &[place, demand] : program.demands) {
        if (demand != RowRecipe::Demand::Fits)
            m_mustBeNull.emplace_back(place, demand == RowRecipe::Demand::IsNull);
    }
}

OrdinaryRows::Function OrdinaryRows::functionFor(const RowRecipe::Operation &operation, const Tools &tools)
{
    if (const auto *convert = std::get_if<RowRecipe::Convert>(&operation)) {
        return [conversion = Conversion{convert->from, convert->to, convert->loss, tools.rules},
                buffer = std::string()](Operands operands, Value &result) mutable {
            return assignIfAny(result, conversion(operands[0], buffer));
        };
    }
    if (const auto *spell = std::get_if<RowRecipe::Spell>(&operation)) {
        return [type = spell->type, buffer = std::string()](Operands operands, Value &result) mutable {
            result = isNullValue(operands[0]) ? Value() : spelling(operands[0], type, buffer);
            return true;
        };
    }
    if (const auto *join = std::get_if<RowRecipe::Join>(&operation)) {
        return [joiner = KeyJoiner(join->types, Joining::Key)](Operands operands, Value &result) mutable {
            result = joiner(operands);
            return true;
        };
    }
    if (const auto *hash = std::get_if<RowRecipe::Hash>(&operation)) {
        return ofText([function = textHash(hash->function, tools.tokenKey),
                       whole = hash->prefix.toStdString(),
                       start = hash->prefix.toUtf8().size()](std::string_view text) mutable {
            return function(start == 0 ? text : whole.replace(start, std::string::npos, text));
        });
    }
    if (const auto *lookUp = std::get_if<RowRecipe::LookUp>(&operation)) {
        m_members.push_back(std::make_unique<MemberKeys>(tools.connection, tools.pool, lookUp->dimension,
                                                         lookUp->sourceSystem));
        return ofText([members = m_members.back().get()](std::string_view sourceId) -> std::optional<Value> {
            return members->find(sourceId);
        });
    }
    if (std::holds_alternative<RowRecipe::EndOfDay>(operation)) {
        return ofText([buffer = std::string()](std::string_view day) mutable -> std::optional<Value> {
            return buffer.assign(day).append(" 23:59:59.999999");
        });
    }
    if (const auto *probe = std::get_if<RowRecipe::Probe>(&operation)) {
        return [statement = std::make_shared<ProbeStatement>(tools.connection, "SELECT " + probe->value)](
                   Operands operands, Value &result) {
            result = Null();
            return isNullValue(operands[0]) || assignIfAny(result, statement->number(operands));
        };
    }
    if (const auto *count = std::get_if<RowRecipe::CountRounded>(&operation)) {
        return [this, scales = count->scales](Operands operands, Value &result) {
            int64_t rounded = 0;
            for (size_t i = 0; i < operands.size(); ++i)
                rounded += hasMoreDecimals(operands[i], scales[qsizetype(i)]);
            m_isNotable |= rounded > 0;
            result = rounded;
            return true;
        };
    }
    return [this](Operands operands, Value &result) {
        result = isNullValue(operands[0]) ? Value(int64_t()) : operands[0];
        m_isNotable |= result == Value(int64_t());
        return true;
    };
}

void OrdinaryRows::expect(const std::function<Value(int)> &valueFor) const
{
    for (const auto &[input, members] : m_directLookUps) {
        const Value value = valueFor(input);
        if (const auto *text = std::get_if<std::string_view>(&value))
            members->expect(*text);
    }
}

std::optional<size_t> OrdinaryRows::stepWantingOrder() const
{
    auto found = std::ranges::find_if(
        m_steps, [](const Step &step) { return step.members && step.members->isTooLarge(); });
    if (found == m_steps.end())
        found = std::ranges::find_if(m_steps, &Step::isProbe);
    return found == m_steps.end() ? std::nullopt : std::optional<size_t>(found - m_steps.begin());
}

Value OrdinaryRows::operandOf(size_t step)
{
    return take(std::span(m_steps).first(step)) ? m_values[m_steps[step].operands[0]] : Null();
}

inline bool OrdinaryRows::take(std::span<const Step> steps)
{
    for (const Step &step : steps) {
        Operands operands(&m_values[step.operands[0]], 1);
        if (step.operands.size() > 1) {
            for (size_t i = 0; i < step.operands.size(); ++i)
                m_operands[i] = m_values[step.operands[i]];
            operands = std::span(m_operands).first(step.operands.size());
        }
        if (!step.function(operands, m_values[step.result]))
            return false;
    }
    return true;
}

bool OrdinaryRows::work()
{
    m_isNotable = false;
    if (!take(m_steps))
        return false;
    for (const auto &[place, mustBeNull] : m_mustBeNull) {
        if (isNullValue(m_values[place]) != mustBeNull)
            return false;
    }
    for (size_t i = 0; i < m_results.size(); ++i)
        m_results[i] = m_values[m_resultPlaces[i]];
    return true;
}

} // namespace starwright
