#include "engine/load/selectlayers.h"

namespace starwright {

QString SelectLayers::add(Layer layer, const QString &value)
{
    auto &values = m_layers[layer].values;
    const auto known = std::ranges::find(values, value, [](const auto &each) { return each.first; });
    return recipe.equate(
        "t." + (known != values.end() ? known->second : values.emplace_back(value, alias()).second), value);
}

QString SelectLayers::select(const QStringList &values, const QString &condition,
                             const QString &relation) const
{
    QString inner = relation.isEmpty() ? m_relation : relation;
    for (int layer = Read; layer < LayerCount; ++layer) {
        const Content &content = m_layers[layer];
        QStringList list = layer == Read ? QStringList() : QStringList{"t.*"};
        for (const auto &[value, name] : content.values)
            list.append(sql("%1 AS %2", value, name));
        if (!content.values.isEmpty()) {
            inner = sql("(SELECT %1\nFROM %2 AS t%3%4)", commas(list), inner, content.joins,
                        layer != Read || m_isReadFenced ? m_dialect.fence() : QString());
        }
    }
    return sql("SELECT %1\nFROM %2 AS t WHERE %3", commas(values), inner, condition);
}

} // namespace starwright
