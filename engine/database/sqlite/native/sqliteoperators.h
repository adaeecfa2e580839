#pragma once

#include "engine/database/database.h"
#include "engine/database/nativeoperators.h"
#include "engine/database/sqlite/native/memberkeys.h"
#include "engine/database/sqlite/native/packedtable.h"
#include "engine/database/sqlite/native/rowsorter.h"
#include "engine/database/sqlite/sqlitestream.h"

namespace starwright {

class JoinWalk;

/// It must outlive the connection.
class SqliteOperators final : public NativeOperators
{
public:
    SqliteOperators(Database &database, StreamExchange &exchange, std::function<const Job *()> job);

    void addTo(sqlite3 *connection);
    void limit(qint64 bytes, bool mayUseThread);
    void useTokenKey(const QByteArray &key) { m_tokenKey = key; }
    qint64 bytesInUse() const { return m_pool.bytesInUse(); }

    Sorted sort(const Sort &request) override;
    std::optional<qint64> compare(const Comparison &request) override;
    QString notableRows(const QString &table) override;
    bool isSortedBy(const QString &table, const QStringList &columns) override;
    void unpack(const QString &table) override;
    void shelve(const QString &table) override;
    void forget(const QString &table) override;

private:
    using Visitor = Database::RowHandler;

    RowSorter::Means means() { return {m_pool, m_mayUseThread, m_job()}; }
    void run(const QString &statement);
    /// `rest` is what stands after the SELECT's values.
    void visitRows(const QStringList &values, const QString &rest, const Visitor &visit);
    /// Returns the table of the rows that are not ordinary, or nothing if there are none.
    QString addOrdinaryRows(const Sort &request, RowSorter &sorter);
    /// Gives the other side's rows to `first`, or half of them to `second` on another thread. That may be
    /// null.
    void walkThrough(const Comparison &request, JoinWalk &first, JoinWalk *second);
    void offer(const QString &name, PackedTable table);
    const PackedTable *find(const QString &table) const;

    Database &m_database;
    StreamExchange &m_exchange;
    const std::function<const Job *()> m_job;
    sqlite3 *m_connection = nullptr;
    BlockPool m_pool;
    PackedTables m_tables;
    LookUpFunction m_lookUp;
    QByteArray m_tokenKey;
    bool m_mayUseThread = false;
    /// That of the statement that `visitRows` is running.
    const Visitor *m_visitor = nullptr;
    std::vector<Value> m_visited;
};

} // namespace starwright
