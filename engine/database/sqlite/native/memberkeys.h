#pragma once

#include "engine/database/sqlite/native/blockpool.h"
#include "engine/database/sqlite/probestatement.h"

#include <QString>

#include <optional>

namespace starwright {

/// The look-up operator in its native form. SQLite has no hash join, so a Dimension that is asked often is
/// read into a hash table, as far as memory allows. Until then, and beyond, its index answers. Its functions
/// throw a `Failure`.
class MemberKeys
{
public:
    MemberKeys(sqlite3 *connection, BlockPool &pool, const QString &dimension, const QString &sourceSystem);
    ~MemberKeys();
    Q_DISABLE_COPY_MOVE(MemberKeys)

    /// The surrogate key of the member with this Source ID.
    std::optional<int64_t> find(std::string_view sourceId);
    /// Says that it will soon be asked for this one.
    void expect(std::string_view sourceId) const;
    /// Whether it has found that it will not fit, and so is best asked in the order of the Source IDs.
    bool isTooLarge() const { return m_isTooLarge; }

private:
    class Table;

    void review();

    sqlite3 *m_connection;
    BlockPool &m_pool;
    QString m_dimension;
    QString m_members;
    ProbeStatement m_probe;
    /// It is left running, or each probe would take and drop the locks of a transaction.
    ProbeStatement m_reading;
    std::optional<std::string> m_lastAsked;
    std::optional<int64_t> m_lastFound;
    bool m_isTooLarge = false;
    qint64 m_probes = 0;
    qint64 m_nextReview = 256;
    std::unique_ptr<Table> m_table;
};

/// What the function `sw_look_up` needs. Each of its calls keeps what it read for one statement.
struct LookUpFunction
{
    BlockPool *pool;
    /// Where a failure is kept, because it must not unwind through SQLite.
    std::exception_ptr *thrown;

    /// It must outlive the connection.
    void addTo(sqlite3 *connection);
    /// SQL for the surrogate key of the row of `dimension` that has this source system and Source ID.
    static QString call(const QString &dimension, const QString &sourceSystem, const QString &sourceId);
};

} // namespace starwright
