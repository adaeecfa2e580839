#pragma once

#include "engine/database/rowrecipe.h"

#include <array>

namespace starwright {

/// Builds a SELECT as subqueries one around another, so that a value which is used in several places is
/// worked out once. A layer that gets no value is left out.
class SelectLayers
{
public:
    /// Innermost first. Each calls the one inside it `t`.
    enum Layer { Read, Typed, Tokens, Hashed, Found, LayerCount };

    SelectLayers(const Dialect &dialect, QString relation, bool isFenced)
        : m_dialect(dialect), m_relation(std::move(relation)), m_isReadFenced(isFenced)
    {}

    /// Returns the name by which outer layers find the value.
    QString add(Layer layer, const QString &value);
    void join(Layer layer, const QString &clause) { m_layers[layer].joins += clause; }
    /// An unused alias.
    QString alias() { return sql("x%1", ++m_aliasCount); }
    /// `relation` may stand in for the innermost one.
    QString select(const QStringList &values, const QString &condition, const QString &relation = {}) const;

    /// What is known of the values that the layers give.
    RowRecipe recipe;

private:
    struct Content
    {
        /// Each value and its name.
        QList<std::pair<QString, QString>> values;
        QString joins;
    };

    const Dialect &m_dialect;
    QString m_relation;
    bool m_isReadFenced;
    std::array<Content, LayerCount> m_layers;
    int m_aliasCount = 0;
};

} // namespace starwright
