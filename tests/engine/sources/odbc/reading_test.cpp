#include "engine/sources/catalogue.h"
#include "engine/sources/odbc/odbcrows.h"
#include "engine/sources/readahead.h"
#include "tests/support/sourcefolder.h"
#include "tests/support/sourceserver.h"
#include "tests/support/valuetext.h"
#include "tests/support/warehousetest.h"

#include <future>

using namespace starwright;

class OdbcReadingTest : public QObject
{
    Q_OBJECT

    QString execute(const QString &statements) const { return executeOn(m_connection, statements); }
    /// The table `t`, with the column `n` from 1 up.
    QString series(int count) const
    {
        return m_isPostgres ? sql("generate_series(1, %1) AS t (n)", count)
                            : sql("(SELECT CAST(seq AS SIGNED) AS n FROM seq_1_to_%1) AS t", count);
    }
    static Source source(const QString &tableOrQuery, const QString &columns);
    Source proposed(const QString &table);
    QString read(const QString &tableOrQuery, const QString &columns) const
    {
        return m_folder->read(source(tableOrQuery, columns));
    }
    /// The first values of the rows that the database hands over, in order of text.
    QString pushedDown(const Source &source, const RowFilter::Bounds &bounds);

    bool m_isPostgres = false;
    Connection m_connection;
    std::optional<SourceFolder> m_folder;
    Job m_job;

private slots:
    void initTestCase_data() { addServerRows(); }
    void init();

    void valuesArriveExactly();
    void valuesWithoutATypeAreBadRows();
    void longValuesArriveWhole();
    void standardCallsGiveTheSameRows();
    void everyRowComesOnce_data();
    void everyRowComesOnce();
    void sourceCanOnlyRead();
    void mistakesAreNamed();
    void boundsArePushedDown();
    void cancelStopsTheServer();
    void tablesComeWithTheirKeys();
};

Source OdbcReadingTest::source(const QString &tableOrQuery, const QString &columns)
{
    Source source = fileSource(columns);
    source.connection = "erp";
    source.file.clear();
    (tableOrQuery.contains(u' ') ? source.query : source.table) = tableOrQuery;
    return source;
}

Source OdbcReadingTest::proposed(const QString &table)
{
    const auto sources = proposeTables(m_folder->project, "erp", {{{}, table}}, m_job);
    return sources ? sources->first().source : Source{.columns = {{sources.problem().message}}};
}

QString OdbcReadingTest::pushedDown(const Source &source, const RowFilter::Bounds &bounds)
{
    const auto filter = std::make_shared<RowFilter>(
        RowFilter{.column = 1, .wants = [](const Value &) { return true; }, .bounds = bounds});
    QStringList values;
    for (const auto rows = openSource(m_folder->project, source, {}, m_job, filter, Misfits::Noted);
         rows->next();)
        values.append(valueText(rows->row()[0]));
    values.sort();
    return values.join(u' ');
}

void OdbcReadingTest::init()
{
    QFETCH_GLOBAL(const TestServer, server);
    const std::optional<Connection> connection = newSourceDatabase(server);
    if (!connection)
        QSKIP("./dev test starts the server.");
    m_isPostgres = server == TestServer::Postgres;
    m_connection = *connection;
    m_folder.emplace();
    m_folder->project.settings.setConnection(m_connection);
    m_folder->rules = {QTimeZone("Europe/Berlin"), DecimalForm::Text};
}

void OdbcReadingTest::valuesArriveExactly()
{
    execute(
        m_isPostgres
            ? R"(CREATE TABLE t (i bigint, d numeric(38,10), m numeric(8,3), r double precision, f real, b boolean, s varchar(9),
                day date, wall timestamp, moment timestamptz, bin bytea);
            INSERT INTO t VALUES (-9223372036854775808, 1234567890123456789012345678.0123456789, 1.234, 0.30000000000000004,
                16777216, true, E'é😀\r\n\\', '0001-01-01', '2026-03-29 02:30:00.000001', '2026-10-25 02:30:00.999999+02', '\x00ff5c');
            INSERT INTO t (s, f, b, bin) VALUES ('', 0.1, false, ''))"
            : R"(CREATE TABLE t (i bigint, d decimal(38,10), m decimal(8,3), r double, f float, b bit(1), s varchar(9),
                day date, wall datetime(6), moment timestamp(6) NULL, bin varbinary(9));
            SET time_zone = '+02:00';
            INSERT INTO t VALUES (-9223372036854775808, 1234567890123456789012345678.0123456789, 1.234, 0.30000000000000004,
                16777216, 1, 'é😀\r\n\\', '0001-01-01', '2026-03-29 02:30:00.000001', '2026-10-25 02:30:00.999999', X'00ff5c');
            INSERT INTO t (s, f, b, bin) VALUES ('', 0.1, 0, ''))");
    if (!m_isPostgres) {
        m_folder->project.settings.connections.last().connectionString +=
            ";INITSTMT={SET time_zone = '-07:00'}";
    }
    const Source source = proposed("t");
    QCOMPARE(columnsText(source.columns),
             "i integer; d decimal(38,10); m decimal(8,3); r real; f real; b boolean; s text; "
             "day date; wall timestamp; moment timestamptz; bin binary");
    QCOMPARE(m_folder->read(source),
             "-9223372036854775808 '1234567890123456789012345678.0123456789' '1.234' 0.30000000000000004d "
             "16777216d 1 "
             "'é😀\r\n\\' '0001-01-01' '2026-03-29 02:30:00.000001' '2026-10-25 00:30:00.999999' x00ff5c | "
             "NULL NULL NULL NULL 0.1d 0 '' NULL NULL NULL x");
    QCOMPARE(read("t", "moment timestamp"), "'2026-10-25 02:30:00.999999' | NULL");
}

void OdbcReadingTest::valuesWithoutATypeAreBadRows()
{
    if (m_isPostgres) {
        VERIFY_CONTAINS(read("SELECT date 'infinity' AS v", "v date"), R"(column v holds "infinity")");
        VERIFY_CONTAINS(read("SELECT date '0044-03-15 BC' AS v", "v date"), R"(holds "0044-03-15 BC")");
        VERIFY_CONTAINS(read("SELECT float8 'NaN' AS v", "v real"), R"(holds "NaN")");
        execute("CREATE TABLE t AS SELECT numeric '1.234' AS n, CAST(1234.5 AS money) AS m, ARRAY[1, 2] AS "
                "a, time '10:30' AS c");
        QCOMPARE(columnsText(proposed("t").columns), "n decimal(19,3); m decimal(18,2); a text; c text");
        QCOMPARE(read("t", "n real; m real; a text; c text"), "1.234d 1234.5d '{1,2}' '10:30:00'");
        return;
    }
    execute(R"(SET sql_mode = '';
        CREATE TABLE t (day date, moment timestamp NULL, big bigint unsigned, medium int unsigned, flags bit(10), c time);
        INSERT INTO t VALUES ('0000-00-00', '0000-00-00 00:00:00', 18446744073709551615, 4294967295, 513, '-838:00:00'))");
    VERIFY_CONTAINS(read("t", "day date"), R"(column day holds "0000-00-00")");
    VERIFY_CONTAINS(read("t", "moment timestamptz"), R"(holds "0000-00-00 00:00:00")");
    VERIFY_CONTAINS(read("t", "big integer"), R"(holds "18446744073709551615")");
    QCOMPARE(read("t", "big decimal(20,0); medium integer; flags integer; c text"),
             "'18446744073709551615' 4294967295 513 '-838:00:00'");
    Source lenient = source("t", "day date");
    lenient.nullValues = QStringList{"0000-00-00"};
    QCOMPARE(m_folder->read(lenient), "NULL");
}

void OdbcReadingTest::longValuesArriveWhole()
{
    const QList<int> lengths = {0, 1020, 1021, 1022, 1023, 1024, 1025, 1, 8191, 300'000, 2};
    execute(sql("CREATE TABLE t (id integer PRIMARY KEY, s %1, bin %2)",
                QString(m_isPostgres ? "text" : "longtext"), QString(m_isPostgres ? "bytea" : "longblob")));
    QStringList expected;
    for (const int length : lengths) {
        execute(
            sql("INSERT INTO t VALUES (%1, concat(repeat('a', %2), 'é'), %3)", expected.size(), length,
                sql(m_isPostgres ? "decode(repeat('00', %1), 'hex')" : "unhex(repeat('00', %1))", length)));
        expected.append(sql("'%1é' x%2", QString(length, u'a'), QString(2 * qsizetype(length), u'0')));
    }
    QVERIFY(read("t", "s text; bin binary") == expected.join(" | "));
}

void OdbcReadingTest::standardCallsGiveTheSameRows()
{
    execute(sql(
        R"(CREATE TABLE t (id integer, day date, s varchar(9), d decimal(20,4), r double precision, note text);
        INSERT INTO t VALUES (1, '2026-03-04', 'é😀', 1234567890123456.7891, 0.5, concat(repeat('é', %1), 'z')), (2, NULL, NULL, NULL, NULL, NULL),
            (3, '2020-01-01', '', 0, 0, ''))",
        9000));
    const auto readByStandard = [&](const Source &source, const std::shared_ptr<RowFilter> &filter = {}) {
        const PartOpener open = [&](const Job &job) {
            return openOdbcRows(m_connection, source, filter.get(), job, OdbcFamily::Other);
        };
        QStringList values;
        for (const auto rows = readAhead({open}, source, m_folder->rules, m_job, filter, Misfits::Fail);
             rows->next();)
            std::ranges::transform(rows->row(), std::back_inserter(values), valueText);
        return values.join(u' ');
    };
    const QString columns = "id integer; day date; s text; d text; r real";
    const auto filter =
        std::make_shared<RowFilter>(RowFilter{.column = 1,
                                              .wants = [](const Value &) { return true; },
                                              .bounds = {{{TypeKind::Date}, "2026-03-04", "2026-03-04"}}});
    QCOMPARE(readByStandard(source("t", columns), filter),
             "1 '2026-03-04' 'é😀' '1234567890123456.7891' 0.5d 2 NULL NULL NULL NULL");
    QCOMPARE(readByStandard(source("SELECT r, note FROM t ORDER BY id DESC", "note text; r real")),
             "'' 0d NULL NULL '" + QString(9000, u'é') + "z' 0.5d");
}

void OdbcReadingTest::everyRowComesOnce_data()
{
    QTest::addColumn<QString>("key");
    QTest::addColumn<int>("padding");
    QTest::newRow("key of two integers") << "a, n" << 1;
    QTest::newRow("key of text") << "code" << 1;
    QTest::newRow("no key, over 100 MB") << "" << 4000;
}

void OdbcReadingTest::everyRowComesOnce()
{
    QFETCH(const QString, key);
    QFETCH(const int, padding);
    execute(sql(R"(CREATE TABLE base (a integer, n bigint, code varchar(9)%1);
        INSERT INTO base SELECT mod(n, 7) - 3, n, concat('c', n) FROM %2;
        CREATE VIEW padded AS SELECT n, repeat('x', %3) AS code FROM base)",
                key.isEmpty() ? QString() : sql(", PRIMARY KEY (%1)", key), series(30'000), padding));
    qint64 count = 0;
    QSet<qint64> seen;
    const auto rows = openSource(
        m_folder->project, source(key.isEmpty() ? "padded" : "base", "n integer; code text"), {}, m_job);
    for (; rows->next(); ++count) {
        // The rest of the read still sees the rows as they were.
        if (count == 0)
            execute("DELETE FROM base");
        seen.insert(std::get<int64_t>(rows->row()[0]));
    }
    QCOMPARE(count, 30'000);
    QCOMPARE(seen.size(), 30'000);
}

void OdbcReadingTest::sourceCanOnlyRead()
{
    execute("CREATE TABLE t (id integer);\nINSERT INTO t VALUES (1)");
    execute(m_isPostgres
                ? "CREATE FUNCTION wipe() RETURNS integer LANGUAGE sql AS 'DELETE FROM t RETURNING 1'"
                : "CREATE FUNCTION wipe() RETURNS integer BEGIN DELETE FROM t; RETURN 1; END");
    for (const char *query :
         {"DELETE FROM t RETURNING id", "SELECT 1 AS id; DELETE FROM t", "SELECT id INTO copy FROM t"})
        VERIFY_CONTAINS(read(query, "id integer"), "must be one SELECT");
    VERIFY_CONTAINS(read("SELECT 1 AS id) AS a, (SELECT 2", "id integer"), "parenthesis open");
    VERIFY_CONTAINS(read("SELECT wipe() AS id", "id integer").toLower().replace(u'-', u' '),
                    "read only transaction");
    QCOMPARE(read("-- All of them\nWITH w AS (SELECT * FROM t) SELECT id, '{d}?' AS s FROM w; -- End",
                  "id integer; s text"),
             "1 '{d}?'");
}

void OdbcReadingTest::mistakesAreNamed()
{
    execute("CREATE TABLE orders (id integer);\nINSERT INTO orders VALUES (1)");
    QCOMPARE(read("ORDERS", "ID integer"), "1");
    VERIFY_CONTAINS(read("order", "id integer"),
                    "[table] STG.Data cannot be read. Reading the table order of erp failed");
    VERIFY_CONTAINS(read("SELECT nope FROM orders", "id integer"),
                    "[query] STG.Data cannot be read. Its query failed on erp");
    VERIFY_CONTAINS(read("orders", "amount integer"), "amount");

    Connection &connection = m_folder->project.settings.connections.last();
    qputenv("STARWRIGHT_TEST_WRONG_PASSWORD", "not-the-password");
    connection.passwordVariable = "STARWRIGHT_TEST_WRONG_PASSWORD";
    VERIFY_CONTAINS(read("orders", "id integer"),
                    "[connection] STG.Data cannot be read. The connection “erp” cannot be opened");
    QVERIFY(!read("orders", "id integer").contains("not-the-password"));
}

void OdbcReadingTest::boundsArePushedDown()
{
    execute(sql(
        R"(CREATE TABLE t (id integer, version integer, day date, wall %1, moment %2, written varchar(10));
        %3;
        INSERT INTO t VALUES (1, 9, '2026-02-01', '2026-03-03 23:59:59.999999', '2026-02-01 00:00', '01.02.2026'),
            (2, 10, '2026-03-04', '2026-03-04 00:00', '2026-03-03 23:00', '04.03.2026'),
            (3, 11, '2026-03-05', '2026-03-05 23:59:59.999999', '2026-03-05 22:59:59', '25.03.2026'),
            (4, 12, '2026-03-06', '2026-03-06 00:00', '2026-04-01 00:00', '26.03.2026'), (5, NULL, NULL, NULL, NULL, NULL))",
        QString(m_isPostgres ? "timestamp" : "datetime(6)"),
        QString(m_isPostgres ? "timestamptz" : "timestamp NULL"),
        QString(m_isPostgres ? "SET TimeZone = 'UTC'" : "SET time_zone = '+00:00'")));
    const RowFilter::Bounds days{{TypeKind::Date}, "2026-03-04", "2026-03-05"};
    for (const char *from : {"t", "SELECT * FROM t"}) {
        QCOMPARE(pushedDown(source(from, "id integer; day date"), days), "2 3 5");
        QCOMPARE(pushedDown(source(from, "id integer; wall timestamp"), days), "2 3 5");
        // The window's days are those of the project's zone.
        QCOMPARE(pushedDown(source(from, "id integer; moment timestamptz"), days), "2 3 5");
        QCOMPARE(pushedDown(source(from, "id integer; version integer"), {{TypeKind::Integer}, "11"}),
                 "3 4 5");
        QCOMPARE(pushedDown(source(from, "id integer; wall timestamp"),
                            {{TypeKind::Timestamp}, "2026-03-05 23:59:59.999999"}),
                 "3 4 5");
        // The database would compare text as text.
        QCOMPARE(pushedDown(source(from, "id integer; written date dd.MM.yyyy"), days), "1 2 3 4 5");
    }
    if (!m_isPostgres) {
        execute("SET sql_mode = '';\nINSERT INTO t (id, day) VALUES (6, '0000-00-00')");
        QCOMPARE(pushedDown(source("t", "id integer; day date"), days), "2 3 5 6");
    }
}

void OdbcReadingTest::cancelStopsTheServer()
{
    const QString sleepers = m_isPostgres ? "SELECT count(*) FROM pg_stat_activity WHERE datname = "
                                            "current_database() AND wait_event = 'PgSleep'"
                                          : "SELECT count(*) FROM information_schema.processlist WHERE db = "
                                            "DATABASE() AND state = 'User sleep'";
    const Source slow =
        source(m_isPostgres ? "SELECT pg_sleep(300) AS v" : "SELECT sleep(300) AS v", "v text");
    Job job;
    auto reading = std::async(std::launch::async, [&] {
        return attempt([&] { return openSource(m_folder->project, slow, {}, job)->next(); });
    });
    const bool isAsleep = QTest::qWaitFor([&] { return execute(sleepers) == "1"; }, 60'000);
    job.cancel();
    QVERIFY(isAsleep);
    QCOMPARE(reading.get().problem().message, "Cancelled.");
    QTRY_COMPARE(execute(sleepers), "0");
}

void OdbcReadingTest::tablesComeWithTheirKeys()
{
    execute(QString(R"(CREATE TABLE "Größe.1" (code varchar(9) PRIMARY KEY);
        CREATE TABLE stock (shop integer, item integer, PRIMARY KEY (item, shop));
        CREATE TABLE moves (id integer PRIMARY KEY, size varchar(9), i1 integer, s1 integer, i2 integer, s2 integer,
            FOREIGN KEY (size) REFERENCES "Größe.1" (code), FOREIGN KEY (i1, s1) REFERENCES stock (item, shop),
            FOREIGN KEY (i2, s2) REFERENCES stock (item, shop));
        CREATE VIEW recent AS SELECT id FROM moves)")
                .replace(u'"', m_isPostgres ? u'"' : u'`'));
    Result<DatabaseTables> tables = listTables(m_folder->project, "erp", m_job);
    VERIFY_RESULT(tables);
    const QString schema = m_isPostgres ? "public" : "";
    tables->removeIf([&](const DatabaseTable &table) { return table.schema != schema; });
    QCOMPARE(*tables,
             (DatabaseTables{
                 {schema, "Größe.1"}, {schema, "moves"}, {schema, "recent", true}, {schema, "stock"}}));

    const auto sources = proposeTables(m_folder->project, "erp", *tables, m_job);
    VERIFY_RESULT(sources);
    QCOMPARE(sources->at(0).source.table, m_isPostgres ? R"(public."Größe.1")" : R"("Größe.1")");
    QCOMPARE(sources->at(3).source.key, (Names{"item", "shop"}));
    QCOMPARE(sources->at(1).source.foreignKeys,
             (QList<ForeignKey>{{{"size"}, "STG.Größe.1", {"code"}},
                                {{"i1", "s1"}, "STG.stock", {"item", "shop"}},
                                {{"i2", "s2"}, "STG.stock", {"item", "shop"}}}));
    VERIFY_CONTAINS(*testConnection(m_folder->project, m_connection),
                    m_isPostgres ? "PostgreSQL 15." : "MariaDB 10.");
}

QTEST_GUILESS_MAIN(OdbcReadingTest)
#include "reading_test.moc"
