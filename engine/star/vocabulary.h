#pragma once

#include "model/name.h"

namespace starwright {

/// What the words of a name say about a Source or a column.
enum class NameSense {
    /// A document that has lines, such as an order.
    Header,
    /// A number that names or places something, and so cannot be added up.
    Identifier,
    UnitPrice,
    /// A price other than the one that was charged.
    OtherPrice,
    Quantity,
    Discount,
    Percentage,
    /// Money for the whole row.
    Total,
    /// A rate, a score or a level, whose sum means nothing.
    Ratio,
    /// A date in the life of a person, a thing or a record, rather than that of an event.
    SideDate,
    /// Something that may be a date, whatever its type.
    Day,
};

bool isNamedAs(NameSense sense, const Name &name);
/// Whether `lines` is called after `header`, as `InvoiceLine` is after `Invoice`.
bool isNamedAsLinesOf(const Name &lines, const Name &header);

/// `Order_Details` for `STG.Order Details`, and `Orders` for `STG.raw_orders`.
QString starSubjectOf(const Name &source);
/// `SupplierCity` or `supplier_city`, in the manner of `column`. One that starts with `role` stays as it is.
Name prefixedName(const QString &role, const Name &column);
/// `input.column` as it is written in an expression.
QString qualifiedSpelling(const Name &input, const Name &column);

} // namespace starwright
