#pragma once

#include "model/project.h"

namespace starwright {

/// What is worked out for each group of a Fact's rows.
struct FactMeasure
{
    /// Without a name, the rows are counted.
    Column column = {.measure = Measure::Count};

    /// Such as "Sum of amount".
    QString label() const;
    bool operator==(const FactMeasure &) const = default;
};

enum class DateLevel { None, Year, Quarter, Month, Day };

/// What a Fact's rows are grouped by.
struct FactAxis
{
    /// The Fact's column that leads to a Dimension; empty for a column of the Fact itself.
    Name reference;
    Column column;
    DateLevel level = DateLevel::None;
    /// Such as "DIM_Product · category".
    QString label;

    bool operator==(const FactAxis &) const = default;
};

/// The most telling one first, and the row count last.
QList<FactMeasure> measuresOf(const Table &fact);
/// The snapshot date, each Dimension's attributes, then the Fact's own. Personal data is left out.
QList<FactAxis> axesOf(const Project &project, const Table &fact);
/// The place of the one that most likely gives a chart worth seeing.
qsizetype likeliestAxis(const QList<FactAxis> &axes);

} // namespace starwright
