#pragma once

#include "engine/rows/rowset.h"
#include "model/column.h"

namespace starwright {

/// A measure over some rows, in a form that can take in more rows without losing a digit.
class MeasureTally
{
public:
    /// A sum may come in parts, each of which stands for this many digits more than the one before.
    static constexpr int partDigits = 9;

    explicit MeasureTally(const Column &column) : m_measure(column.measure), m_type(column.type) {}

    /// Takes in a group of `rows` rows, of which `values` have a value. `figures` is their sum, minimum or
    /// maximum; if there are several, they are the parts of a sum without its decimal point.
    void add(const QStringList &figures, qint64 values, qint64 rows);

    Cell value() const;
    qint64 rows() const { return m_rows; }

private:
    __extension__ using Units = __int128;

    static Units unitsOf(const QString &number, int scale);
    static Units shifted(Units units, int digits, Units added = 0);
    static QString textOf(Units units, int scale);

    Measure m_measure;
    Type m_type;
    /// In units of the last decimal, unless the column is real.
    Units m_units = 0;
    double m_real = 0;
    qint64 m_values = 0;
    qint64 m_rows = 0;
};

} // namespace starwright
