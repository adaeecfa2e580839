#include "engine/load/projection.h"

namespace starwright {

void Projection::add(const ResultColumn &column, const QString &value)
{
    m_columns.append(column);
    m_values.append(value == "NULL" && column.type ? m_dialect.typed(value, *column.type) : value);
}

QString Projection::once(std::optional<Type> type, const QString &value)
{
    if (!m_values.contains(value))
        add({sql("w%1", m_values.size()), type}, value);
    return m_columns[m_values.indexOf(value)].name.text();
}

QString Projection::list() const
{
    QStringList list;
    for (qsizetype i = 0; i < m_values.size(); ++i)
        list.append(sql("%1 AS %2", m_values[i], m_columns[i].name.text()));
    return commas(list);
}

} // namespace starwright
