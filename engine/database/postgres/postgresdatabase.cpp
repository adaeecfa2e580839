#include "engine/database/postgres/postgresdatabase.h"

#include "engine/database/catalogue.h"
#include "engine/database/odbcconnection.h"
#include "engine/database/postgres/binaryrows.h"
#include "engine/database/postgres/permissions.h"
#include "engine/database/postgres/postgresconnection.h"
#include "engine/database/postgres/postgresdialect.h"
#include "engine/database/postgres/postgresindexes.h"
#include "engine/database/postgres/postgreslogin.h"
#include "engine/database/postgres/postgresswap.h"
#include "model/tr.h"

#include <QCryptographicHash>

namespace starwright {
namespace {

QString advisoryKey(const QString &key)
{
    return sql("hashtextextended(%1, 0)", literal("starwright " + key));
}

class PostgresDatabase final : public Database
{
public:
    PostgresDatabase(const Connection &connection, const QTimeZone &zone);

    const Dialect &dialect() const override { return *m_dialect; }
    ValueRules valueRules() const override { return {m_zone, DecimalForm::Text}; }
    bool enforcesTypes() const override { return true; }

    void query(const QString &select, const RowHandler &handle) override
    {
        ask(select, [&] { return m_connection.run(select, handle); });
    }
    ResultColumns describe(const QString &relation) override;

    bool exists(const Name &table) override
    {
        return hasRows("pg_class, pg_namespace", sql("t.oid = relnamespace AND (nspname, relname) = (%1)",
                                                     postgresCatalogueName(table)));
    }

    bool isCustomised(const Name &table, qsizetype ownIndexes) override
    {
        return hasRows(
            "pg_class",
            sql("t.oid = to_regclass(%1) AND (relacl IS NOT NULL OR relhastriggers OR "
                "relrowsecurity OR relchecks > 0 OR "
                "(SELECT count(*) FROM pg_index WHERE indrelid = t.oid) > %2 OR "
                "EXISTS (SELECT 1 FROM pg_depend JOIN pg_rewrite r ON r.oid = objid WHERE refobjid = t.oid "
                "AND classid = CAST('pg_rewrite' AS regclass) AND strpos(CAST(ev_action AS text), %3) = 0))",
                literal(dialect().table(table)), ownIndexes, literal(WarehouseCatalogue::markPrefix)));
    }

    qint64 bytesOf(const Name &table) override
    {
        return number(
            sql("SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE oid = to_regclass(%1) OR oid IN "
                "(SELECT inhrelid FROM pg_inherits WHERE inhparent = to_regclass(%1))",
                literal(dialect().table(table))));
    }

    qint64 scratchBytes() override
    {
        return number(
            "SELECT sum(pg_relation_size(oid)) FROM pg_class WHERE relnamespace = pg_my_temp_schema()");
    }

    void useTokenKey(const QByteArray &key) override;

    void limit(const QueryLimits &limits) override
    {
        execute(sql("SET work_mem = '%1MB'; SET maintenance_work_mem = '%2MB'; SET "
                    "max_parallel_workers_per_gather = %3; "
                    "SET max_parallel_maintenance_workers = %3; SET lock_timeout = '%4s'",
                    limits.memoryMb / 4, limits.memoryMb / 2, limits.threads - 1, limits.lockWaitSeconds));
    }

    Swap withoutIndexes(const Name &table) override { return postgresWithoutIndexes(*this, table); }

    Swap swap(const Name &table, Replacement how) override
    {
        if (m_connection.isInTransaction())
            execute(sql("LOCK TABLE %1 IN SHARE ROW EXCLUSIVE MODE", dialect().table(table)));
        return postgresSwap(*this, table, how);
    }

    qint64 materialise(const QString &table, const ResultColumns &columns, const QString &select,
                       const QStringList &order) override;
    void fill(const QString &table, const Columns &columns, std::unique_ptr<RowReader> reader) override;

    QString stream(const Columns &columns, std::unique_ptr<RowReader> reader) override
    {
        QString table = createSourceTable(columns);
        fill(table, columns, std::move(reader));
        return table;
    }

    Lookup lookUp(const QString &dimension, const QString &sourceSystem, const QString &sourceId,
                  const QString &alias) override
    {
        return {sql(" LEFT JOIN %1 AS %2 ON %2.source_id = %3 AND %2.source_system_id = %4", dimension, alias,
                    sourceId, literal(sourceSystem)),
                alias + ".surrogate_key"};
    }

    bool tryLock(const QString &key) override
    {
        return number(sql("SELECT CAST(pg_try_advisory_lock(%1) AS integer)", advisoryKey(key))) == 1;
    }

    void unlock(const QString &key) override
    {
        execute(sql("SELECT pg_advisory_unlock(%1)", advisoryKey(key)));
    }
    void begin() override { m_connection.run("BEGIN"); }
    void commit() override { m_connection.commit(); }
    void rollBack() noexcept override { m_connection.rollBack(); }

protected:
    qint64 run(const QString &statement) override
    {
        return ask(statement, [&] { return m_connection.run(statement); });
    }

    std::function<void()> interrupter() override
    {
        return [this] { m_connection.cancel(); };
    }

private:
    qint64 ask(const QString &statement, const std::function<qint64()> &send);

    QTimeZone m_zone;
    std::unique_ptr<Dialect> m_dialect;
    PostgresConnection m_connection;
};

PostgresDatabase::PostgresDatabase(const Connection &connection, const QTimeZone &zone)
    : m_zone(zone), m_dialect(postgresDialect(zone)), m_connection(connection)
{
    m_connection.run(postgresSessionStatements().join(u';'));
    limit({});
}

qint64 PostgresDatabase::ask(const QString &statement, const std::function<qint64()> &send)
{
    stopIfCancelled();
    try {
        return send();
    } catch (const DatabaseFailure &failure) {
        stopIfCancelled();
        if (failure.cause == DatabaseFailure::Cause::Denied)
            throw DatabaseFailure(failure.cause, requiredPermission(failure.reason, statement), statement);
        throw;
    }
}

void PostgresDatabase::useTokenKey(const QByteArray &key)
{
    constexpr qsizetype blockSize = 64;
    const QByteArray block =
        (key.size() > blockSize ? QCryptographicHash::hash(key, QCryptographicHash::Sha256) : key)
            .leftJustified(blockSize, '\0');
    const auto padded = [&](char pad) {
        QByteArray result = block;
        for (char &byte : result)
            byte = char(byte ^ pad);
        return result.toHex();
    };
    const QString table = dialect().scratchTable(postgresKeyTable);
    run(sql("CREATE TABLE IF NOT EXISTS %1 (inner_pad bytea, outer_pad bytea)", table));
    run("DELETE FROM " + table);
    const QString insert = sql("INSERT INTO %1 VALUES (decode($1, 'hex'), decode($2, 'hex'))", table);
    ask(insert, [&] { return m_connection.run(insert, {}, {padded(0x36), padded(0x5c)}); });
}

ResultColumns PostgresDatabase::describe(const QString &relation)
{
    // The driver reports a guess for the precision of a numeric, and the catalogue does not.
    const QString table = newScratchTable("described");
    execute(sql("CREATE TABLE %1 AS SELECT * FROM %2 AS t WITH NO DATA", table, relation));
    ResultColumns columns;
    for (const Record &record :
         records(sql("SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute "
                     "WHERE attrelid = to_regclass(%1) AND attnum > 0 ORDER BY attnum",
                     literal(table))))
        columns.append({record[0], typeOfPostgresDeclaration(record[1])});
    execute("DROP TABLE " + table);
    return columns;
}

qint64 PostgresDatabase::materialise(const QString &table, const ResultColumns &, const QString &select,
                                     const QStringList &order)
{
    const qint64 rows =
        execute(sql("CREATE TABLE %1 AS SELECT row_number() OVER (%2) AS sw_position, s.* FROM (%3) AS s",
                    table, order.isEmpty() ? QString() : "ORDER BY " + commas(order), select));
    executeAll(dialect().analyse(table));
    return rows;
}

void PostgresDatabase::fill(const QString &table, const Columns &columns, std::unique_ptr<RowReader> reader)
{
    const QString copy = sql("COPY %1 FROM STDIN (FORMAT binary)", table);
    BinaryRows rows(columns, *reader);
    ask(copy, [&] { return m_connection.copy(copy, [&] { return stopIfCancelled(), rows.next(); }); });
    executeAll(dialect().analyse(table));
}

} // namespace

std::unique_ptr<Database> openPostgres(const Connection &connection, const QTimeZone &zone, Access access)
{
    const ConnectionString settings(connection.connectionString);
    // Opening it tells best what it is instead, or what is missing.
    if (odbcDriverFamily(settings) != OdbcFamily::Postgres)
        OdbcConnection(connection).requireWarehouse();
    if (access == Access::Write && isReadOnlyLogin(settings)) {
        throw Failure(
            {.field = "connections.warehouse",
             .message = Tr::tr("The warehouse connection, or its DSN, is set to ReadOnly. Take that "
                               "setting out to write to the warehouse.")});
    }
    return std::make_unique<PostgresDatabase>(connection, zone);
}

} // namespace starwright
