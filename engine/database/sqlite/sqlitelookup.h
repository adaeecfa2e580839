#pragma once

#include <QString>

#include <sqlite3.h>

namespace starwright {

/// The look-up operator in its native form, as the function `sw_look_up`. SQLite has no hash join, so a
/// Dimension that is asked often is read into a hash table, as far as memory allows. Until then, and beyond,
/// its index answers. What was read lasts for one statement.
class SqliteLookups
{
public:
    /// It must outlive the connection.
    void addTo(sqlite3 *connection);
    /// SQL for the surrogate key of the row of `dimension` that has this source system and Source ID.
    static QString call(const QString &dimension, const QString &sourceSystem, const QString &sourceId);

    /// The bytes that hash tables may still take.
    qint64 freeBytes = 0;
};

} // namespace starwright
