#include "engine/database/rowrecipe.h"

namespace starwright {

QString RowRecipe::define(const QString &value, const Operation &operation, const QStringList &operands)
{
    Step step{operation};
    for (const QString &operand : operands)
        step.operands.append(m_known.value(operand, -1));
    if (!m_known.contains(value) && !step.operands.contains(-1)) {
        m_known.insert(value, int(m_steps.size()));
        m_steps.append(step);
    }
    return value;
}

QString RowRecipe::equate(const QString &value, const QString &known)
{
    if (m_known.contains(known))
        m_known.insert(value, m_known.value(known));
    return value;
}

std::optional<RowRecipe::Program> RowRecipe::programFor(const QStringList &values) const
{
    QStringList wanted = values;
    for (const auto &[value, what] : m_demands)
        wanted.append(value);
    std::vector<bool> isNeeded(m_steps.size());
    for (const QString &value : std::as_const(wanted)) {
        if (!m_known.contains(value))
            return {};
        isNeeded[m_known[value]] = true;
    }
    for (qsizetype i = m_steps.size() - 1; i >= 0; --i) {
        for (const int operand : isNeeded[i] ? m_steps[i].operands : QList<int>())
            isNeeded[operand] = true;
    }

    Program program;
    QList<int> places(m_steps.size());
    for (const bool reads : {true, false}) {
        for (qsizetype i = 0; i < m_steps.size(); ++i) {
            if (std::holds_alternative<Read>(m_steps[i].operation) != reads || !(reads || isNeeded[i]))
                continue;
            places[i] = int(program.steps.size());
            for (int &operand : program.steps.emplace_back(m_steps[i]).operands)
                operand = places[operand];
        }
    }
    for (const auto &[value, what] : m_demands)
        program.demands.append({places[m_known[value]], what});
    for (const QString &value : values)
        program.results.append(places[m_known[value]]);
    return program;
}

} // namespace starwright
