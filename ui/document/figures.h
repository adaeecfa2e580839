#pragma once

#include <QDateTime>

namespace starwright {

/// A count, grouped by locale.
QString countText(qint64 count);
/// "1 row" or "1,254 rows".
QString rowsText(qint64 count);
/// "4 ms", "0.8 s", "3 min 20 s" or "1 h 5 min".
QString durationText(double seconds);
/// "1.5 MB".
QString sizeText(qint64 bytes);
/// "3 Aug 2025".
QString dayText(QDate day);
/// The time of day if it is today, else "Yesterday" or the date.
QString startText(const QDateTime &start);
/// A count as the `n` of a plural form, which is an `int`.
int pluralCount(qint64 count);

} // namespace starwright
