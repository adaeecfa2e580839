#include "engine/database/sqlite/native/sqliteoperators.h"

#include "engine/database/sqlite/native/mergejoin.h"
#include "engine/database/sqlite/native/ordinaryrows.h"
#include "engine/database/sqlite/sqlitedatabase.h"
#include "engine/database/sqlite/sqlitefunctions.h"

#include <QScopeGuard>

namespace starwright {
namespace {

int placeOfColumn(const ResultColumns &columns, const Name &name)
{
    return int(findNamed(columns, name) - columns.constData());
}

/// Gives each of a reader's rows, whose columns these are, to `take`.
void feedRows(RowReader &reader, const Names &columns, OrdinaryRows &rows, const std::function<void()> &take)
{
    std::vector<qsizetype> places;
    for (const Name &input : rows.inputs())
        places.push_back(columns.indexOf(input));
    const std::span<Value> input = rows.input();
    std::span<const Value> later;
    const std::function<Value(int)> laterValue = [&](int i) {
        return places[i] < 0 ? Null() : later[places[i]];
    };
    while (reader.next()) {
        if (rows.looksAhead())
            later = reader.laterRow();
        if (!later.empty())
            rows.expect(laterValue);
        const std::span<const Value> row = reader.row();
        for (size_t i = 0; i < places.size(); ++i) {
            if (places[i] < 0)
                input[i].emplace<int64_t>(reader.line());
            else
                input[i] = row[places[i]];
        }
        take();
    }
}

} // namespace

SqliteOperators::SqliteOperators(Database &database, StreamExchange &exchange,
                                 std::function<const Job *()> job)
    : m_database(database), m_exchange(exchange),
      m_job(std::move(job)), m_tables{.thrown = &exchange.thrown}, m_lookUp{&m_pool, &exchange.thrown}
{}

void SqliteOperators::addTo(sqlite3 *connection)
{
    m_connection = connection;
    addPackedModule(connection, &m_tables);
    m_lookUp.addTo(connection);
    // Values reach a function in two thirds of the time that it takes to fetch them from a result row.
    const auto visit = [](sqlite3_context *context, int count, sqlite3_value **arguments) {
        auto &self = *static_cast<SqliteOperators *>(sqlite3_user_data(context));
        try {
            if (!self.m_visitor || size_t(count) != self.m_visited.size()) {
                sqlite3_result_error_code(context, SQLITE_MISUSE);
                return;
            }
            for (int i = 0; i < count; ++i)
                readValue(arguments[i], self.m_visited[i]);
            (*self.m_visitor)(self.m_visited);
        } catch (...) {
            self.m_exchange.thrown = std::current_exception();
            sqlite3_result_error_code(context, SQLITE_ERROR);
        }
    };
    sqlite3_create_function(connection, "sw_visit", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, this, visit, nullptr,
                            nullptr);
}

void SqliteOperators::limit(qint64 bytes, bool mayUseThread)
{
    m_pool.setBudget(bytes);
    m_mayUseThread = mayUseThread;
}

/// It is no part of a transcript.
void SqliteOperators::run(const QString &statement)
{
    m_database.query(statement, [](std::span<const Value>) {});
}

void SqliteOperators::visitRows(const QStringList &values, const QString &rest, const Visitor &visit)
{
    if (values.size() > mostSqliteArguments) {
        m_database.query(sql("SELECT %1 %2", commas(values), rest), visit);
        return;
    }
    m_visitor = &visit;
    const auto leave = qScopeGuard([this] { m_visitor = nullptr; });
    m_visited.resize(values.size());
    run(sql("SELECT count(sw_visit(%1)) %2", commas(values), rest));
}

void SqliteOperators::offer(const QString &name, PackedTable table)
{
    m_tables.byName[name] = std::make_shared<PackedTable>(std::move(table));
    run(sql("CREATE VIRTUAL TABLE %1 USING sw_packed", name));
}

const PackedTable *SqliteOperators::find(const QString &table) const
{
    const auto found = m_tables.byName.find(table);
    return found == m_tables.byName.end() ? nullptr : found->second.get();
}

QString SqliteOperators::addOrdinaryRows(const Sort &request, RowSorter &sorter)
{
    // Look-ups want the memory that SQLite's sorter, which is idle now, is otherwise left.
    qint64 cache = 0;
    m_database.query("PRAGMA cache_size",
                     [&](std::span<const Value> row) { cache = std::get<int64_t>(row[0]); });
    const auto setCache = [this](qint64 size) {
        sqlite3_exec(m_connection, qPrintable(sql("PRAGMA cache_size = %1", size)), nullptr, nullptr,
                     nullptr);
    };
    setCache(2 * cache);
    const auto restoreCache = qScopeGuard([&] { setCache(cache); });

    const ValueRules rules = m_database.valueRules();
    OrdinaryRows rows(*request.program, {m_connection, m_pool, rules, m_tokenKey});
    PackedTable others{.rows = std::make_shared<PackedRows>(m_pool)};
    const auto work = [&] {
        if (rows.work())
            sorter.add(rows.results(), rows.isNotable());
        else
            others.rows->append(rows.input());
    };
    // Rows for which a large index must be asked wait until they can come in its order.
    RowSorter waiting(means(), RowSorter::firstColumns(1));
    std::vector<Value> keyed(1 + rows.input().size());
    std::optional<size_t> orderingStep;
    qint64 count = 0;
    const std::function<void()> take = [&] {
        if (!orderingStep && ++count % 1024 == 0)
            orderingStep = rows.stepWantingOrder();
        if (!orderingStep) {
            work();
            return;
        }
        keyed.front() = rows.operandOf(*orderingStep);
        std::ranges::copy(rows.input(), keyed.begin() + 1);
        waiting.add(keyed, false);
    };
    if (m_exchange.reader && request.input == m_exchange.table) {
        const std::unique_ptr<RowReader> reader = std::move(m_exchange.reader);
        feedRows(*reader, m_exchange.columns, rows, take);
    } else {
        visitRows(m_database.dialect().quotedAll(rows.inputs(), "t."), sql("FROM %1 AS t", request.input),
                  [&](std::span<const Value> row) {
                      std::ranges::copy(row, rows.input().begin());
                      take();
                  });
    }
    waiting.finish()->consume(keyed.size(), [&](std::span<const Value> row) {
        if (++count % 1024 == 0 && m_job())
            m_job()->stopIfCancelled();
        std::ranges::copy(row.subspan(1), rows.input().begin());
        work();
    });
    others.rows->finish();
    if (others.rows->count() == 0)
        return {};
    for (const Name &input : rows.inputs())
        others.columns.append({input});
    QString name = m_database.newScratchTable("unordinary");
    offer(name, std::move(others));
    return name;
}

NativeOperators::Sorted SqliteOperators::sort(const Sort &request)
{
    PackedTable table{request.columns};
    std::vector<RowSorter::Term> terms;
    for (const QString &column : request.order) {
        terms.push_back({placeOfColumn(request.columns, column), column == request.nullsLast});
        if (std::ranges::none_of(terms, &RowSorter::Term::nullsLast))
            table.order.append(terms.back().column);
    }
    RowSorter sorter(means(), terms);
    const QString others = request.program ? addOrdinaryRows(request, sorter) : QString();
    const auto forgetOthers = qScopeGuard([&] { forget(others); });
    if (!request.program || !others.isEmpty()) {
        visitRows(m_database.dialect().quotedAll(namesOf(request.columns)),
                  sql("FROM (%1)", request.select(request.program ? others : request.input)),
                  [&](std::span<const Value> row) { sorter.add(row, true); });
    }
    if (!others.isEmpty())
        run("DROP TABLE " + others);
    table.rows = sorter.finish();
    const Sorted result{table.rows->count(), sorter.repeats()};
    offer(request.table, std::move(table));
    return result;
}

void SqliteOperators::walkThrough(const Comparison &request, JoinWalk &first, JoinWalk *second)
{
    const QStringList values = m_database.dialect().quotedAll(namesOf(request.otherColumns), "t.")
                               << request.isLive;
    QString rest = sql("FROM %1 AS t WHERE %2", request.other, request.filter);
    // Another connection sees neither scratch tables nor what is not committed.
    const bool isShared = request.other.startsWith("main.") && !(rest + request.isLive).contains("temp.")
                          && sqlite3_get_autocommit(m_connection)
                          && !findNamed(m_database.describe(request.other), "_rowid_");
    Job helper;
    std::future<void> otherHalf;
    const auto stopHelper = qScopeGuard([&] { helper.cancel(); });
    if (second && request.readsMost && m_mayUseThread && isShared) {
        const QList<qint64> ends = m_database.numbers(
            sql("SELECT (SELECT min(_rowid_) FROM %1), (SELECT max(_rowid_) FROM %1)", request.other));
        const qint64 middle = std::midpoint(ends[0], ends[1]);
        otherHalf = std::async(std::launch::async, [&, half = sql("%1 AND t._rowid_ > %2", rest, middle),
                                                    path = QString(sqlite3_db_filename(m_connection, "main")),
                                                    zone = m_database.valueRules().zone] {
            const std::unique_ptr<Database> reader = openSqlite(path, Access::Read, zone);
            const Database::Watch watch(*reader, &helper);
            reader->limit({.memoryMb = 16});
            static_cast<SqliteOperators *>(reader->native())
                ->visitRows(values, half, [&](std::span<const Value> row) { second->add(row); });
        });
        rest += sql(" AND t._rowid_ <= %1", middle);
    }
    visitRows(values, rest, [&](std::span<const Value> row) { first.add(row); });
    if (otherHalf.valid())
        otherHalf.get();
}

std::optional<qint64> SqliteOperators::compare(const Comparison &request)
{
    const QStringList stagedNames = texts(namesOf(request.stagedColumns));
    std::shared_ptr<PackedRows> staged;
    QList<int> places;
    if (isSortedBy(request.staged, stagedNames.first(request.keys))) {
        staged = find(request.staged)->rows;
        for (const QString &name : stagedNames)
            places.append(placeOfColumn(find(request.staged)->columns, name));
    } else {
        RowSorter sorter(means(), RowSorter::firstColumns(request.keys));
        visitRows(stagedNames + QStringList{"sw_position"}, "FROM " + request.staged,
                  [&](std::span<const Value> row) { sorter.add(row, false); });
        staged = sorter.finish();
        if (sorter.repeats() > 0)
            return {};
        places.resize(stagedNames.size() + 1);
        std::iota(places.begin(), places.end(), 0);
    }

    JoinWalk first(request, *staged, places, m_pool);
    JoinWalk second(request, *staged, places, m_pool);
    JoinWalk last(request, *staged, places, m_pool);
    walkThrough(request, first, staged->count() >= 20'000 ? &second : nullptr);
    JoinResults found = concludeJoin(request, std::array{&first, &second}, last, means());

    ResultColumns pair = request.otherColumns + ResultColumns{{"sw_row", Type{TypeKind::Integer}}};
    for (const ResultColumn &column : request.stagedColumns)
        pair.append({request.stagedPrefix + column.name.text(), column.type});
    offer(request.added, {.columns = pair, .rows = std::move(found.added)});
    offer(request.changed, {.columns = pair, .rows = std::move(found.changed)});
    offer(request.missing, {.columns = request.otherColumns, .rows = std::move(found.missing)});
    return found.live;
}

QString SqliteOperators::notableRows(const QString &table)
{
    return find(table) ? table + "(1)" : table;
}

bool SqliteOperators::isSortedBy(const QString &table, const QStringList &columns)
{
    const PackedTable *packed = find(table);
    return packed && packed->order.size() >= columns.size()
           && std::ranges::equal(
               columns, packed->order.first(columns.size()),
               [&](const QString &name, int column) { return packed->columns[column].name == name; });
}

void SqliteOperators::unpack(const QString &table)
{
    if (!find(table))
        return;
    const PackedTable packed = *find(table);
    const QString source = m_database.newScratchTable("packed");
    const auto forgetSource = qScopeGuard([&] { forget(source); });
    offer(source, packed);
    run("DROP TABLE " + table);
    forget(table);
    run(sql("CREATE TABLE %1 (sw_position INTEGER PRIMARY KEY, %2)", table,
            commas(m_database.dialect().declarations(packed.columns))));
    run(sql("INSERT INTO %1 SELECT * FROM %2", table, source));
    run("DROP TABLE " + source);
}

void SqliteOperators::forget(const QString &table)
{
    if (m_tables.byName.erase(table) > 0)
        m_pool.freeIdle();
}

void SqliteOperators::shelve(const QString &table)
{
    if (const PackedTable *packed = find(table); packed && m_pool.bytesInUse() > m_pool.budget() / 4)
        packed->rows->shelve();
}

} // namespace starwright
