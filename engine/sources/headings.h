#pragma once

#include "model/source.h"

namespace starwright {

/// The header of a file or table, as columns find themselves in it: ignoring case and surplus blanks.
/// A heading that repeats is told apart as `cost#1`, `cost#2`, and empty ones as `#1`, `#2`.
class Headings
{
public:
    explicit Headings(QStringList headings);

    /// How many of the columns have a heading here.
    qsizetype countFound(const Columns &columns) const;
    /// The field of each of the Source's columns. It throws if one is missing or could be several.
    std::vector<int> fieldsOf(const Source &source, const QString &origin) const;
    /// A text column for each field, all of different names.
    Columns columns() const;

private:
    QList<int> candidates(const Column &column) const;

    QStringList m_headings;
    QHash<QString, QList<int>> m_fields;
};

} // namespace starwright
