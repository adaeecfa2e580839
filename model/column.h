#pragma once

#include "model/name.h"
#include "model/type.h"

namespace starwright {

enum class Measure { None, Sum, Average, Minimum, Maximum, Count };
enum class OnChange { Version, Overwrite, Ignore };

/// A column of a Source or Table, or of a Transformation's result.
struct Column
{
    Name name;
    /// Integer for a reference, but text for one in a link.
    Type type;
    /// The name that it had before a rename; empty if it never had another.
    Name id;
    QString description;

    /// Of a Source: the heading in the file, where it differs from the name.
    QString header;
    /// Of a Source: how dates are spelled, such as `dd/MM/yyyy`.
    QString format;

    /// Of a Table: the Dimension, or `<Dimension>_History`, whose key it holds. In a link, the hub.
    Name references;
    Measure measure = Measure::None;
    OnChange onChange = OnChange::Version;
    bool required = false;
    bool pii = false;

    bool isReference() const { return !references.isEmpty(); }
    bool operator==(const Column &) const = default;
};

using Columns = QList<Column>;

} // namespace starwright
