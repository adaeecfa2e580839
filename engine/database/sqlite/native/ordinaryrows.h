#pragma once

#include "engine/database/rowrecipe.h"
#include "engine/database/sqlite/native/memberkeys.h"

#include <span>

namespace starwright {

/// Follows a `RowRecipe`, one row at a time.
class OrdinaryRows
{
public:
    struct Tools
    {
        sqlite3 *connection;
        BlockPool &pool;
        const ValueRules &rules;
        const QByteArray &tokenKey;
    };

    OrdinaryRows(const RowRecipe::Program &program, const Tools &tools);

    /// The columns that it reads, and where the caller puts a row's values.
    const Names &inputs() const { return m_inputs; }
    std::span<Value> input() { return std::span(m_values).first(m_inputs.size()); }
    /// Tells it of a row that is about to come, whose value for an input this gives.
    void expect(const std::function<Value(int input)> &valueFor) const;
    bool looksAhead() const { return !m_directLookUps.empty(); }

    /// A step that goes to an index all over, unless rows come in the order of `operandOf` it.
    std::optional<size_t> stepWantingOrder() const;
    Value operandOf(size_t step);

    /// False if the row is not ordinary.
    bool work();
    std::span<const Value> results() const { return m_results; }
    /// Whether the row had a value rounded or references the unknown member.
    bool isNotable() const { return m_isNotable; }

private:
    /// It says false if the row is not ordinary.
    using Function = std::function<bool(std::span<const Value> operands, Value &result)>;
    struct Step
    {
        Function function;
        std::vector<int> operands;
        int result = 0;
        const MemberKeys *members = nullptr;
        bool isProbe = false;
    };

    bool take(std::span<const Step> steps);
    Function functionFor(const RowRecipe::Operation &operation, const Tools &tools);

    Names m_inputs;
    std::vector<Step> m_steps;
    std::vector<std::pair<int, bool>> m_mustBeNull;
    std::vector<int> m_resultPlaces;
    std::vector<std::unique_ptr<MemberKeys>> m_members;
    /// Those that are asked for an input as it stands.
    std::vector<std::pair<int, const MemberKeys *>> m_directLookUps;
    std::vector<Value> m_values;
    std::vector<Value> m_operands;
    std::vector<Value> m_results;
    bool m_isNotable = false;
};

} // namespace starwright
