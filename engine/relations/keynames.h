#pragma once

#include "model/name.h"

namespace starwright {

/// `Customer ID`, `customer_id` and `CustomerID` are one name to a reader.
QString comparable(const Name &name);
/// The first of `names` that reads like `wanted`; empty if none does.
Name alikeAmong(const Names &names, const Name &wanted);
/// `Customer` for `CustomerID` or `customer_id`, and empty for a bare `id`. `paid` stays as it is.
QString withoutKeyEnding(const Name &column);
/// The one of `columns` that is called as if it held the `key` of `subject`; empty if none is. A bare `id` is
/// the rows' own key, so the subject has to stand before it.
Name columnHolding(const Name &key, const QString &subject, const Names &columns);
/// Whether a column's name points to `subject` more loosely: `cust_no` or `user_id` to customers, `ShipVia`
/// to shippers.
bool hintsAt(const Name &column, const QString &subject);

} // namespace starwright
