#pragma once

#include "engine/database/dialect.h"

namespace starwright {

/// A SELECT's values together with the columns that they make.
class Projection
{
public:
    explicit Projection(const Dialect &dialect) : m_dialect(dialect) {}

    /// A plain NULL gets the column's type.
    void add(const ResultColumn &column, const QString &value);
    /// The name of the column that holds a value, which is added unless one does.
    QString once(std::optional<Type> type, const QString &value);

    const ResultColumns &columns() const { return m_columns; }
    const QStringList &values() const { return m_values; }
    /// What stands after SELECT.
    QString list() const;

private:
    const Dialect &m_dialect;
    ResultColumns m_columns;
    QStringList m_values;
};

} // namespace starwright
