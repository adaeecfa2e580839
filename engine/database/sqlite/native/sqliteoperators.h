#pragma once

#include "engine/database/database.h"
#include "engine/database/nativeoperators.h"
#include "engine/database/sqlite/native/memberkeys.h"
#include "engine/database/sqlite/native/packedtable.h"
#include "engine/database/sqlite/sqlitestream.h"

namespace starwright {

class RowSorter;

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
    void forget(const QString &table) override { m_tables.byName.erase(table); }

private:
    /// It says whether to go on.
    using Visitor = std::function<bool(std::span<const Value>)>;

    void run(const QString &statement);
    /// `rest` is what stands after the SELECT's values. Returns false if the visitor stopped it.
    bool visitRows(const QStringList &values, const QString &rest, const Visitor &visit);
    /// Sorts by so many of the first values.
    std::pair<std::unique_ptr<PackedRows>, qint64> sortedRows(const QStringList &values, const QString &rest,
                                                              qsizetype keys);
    /// Returns the table of the rows that are not ordinary, or nothing if there are none.
    QString addOrdinaryRows(const Sort &request, RowSorter &sorter);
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
