#include "engine/database/sqlite/native/packedtable.h"

#include "engine/database/sqlite/native/valueorder.h"
#include "engine/database/sqlite/sqlitedialect.h"
#include "engine/database/sqlite/sqlitefunctions.h"

#include <cmath>

namespace starwright {
namespace {

struct PackedVtab : sqlite3_vtab
{
    PackedTables *tables = nullptr;
    /// Null if a roll-back has brought back a table whose rows are gone.
    std::shared_ptr<PackedTable> table;
};

/// What each argument of a scan is, as a letter of its plan. Keys come in the table's order.
enum ScanArgument : char { OnlyNotable = 'n', AtPosition = 'p', EqualKey = '=', LowKey = '>', HighKey = '<' };

/// The rank that values of a column have, or NULL's if it may hold any.
int rankOfColumn(const ResultColumn &column)
{
    if (!column.type)
        return rankOf(Null());
    if (column.type->isNumber() || column.type->kind == TypeKind::Boolean)
        return rankOf(int64_t());
    return column.type->kind == TypeKind::Binary ? rankOf(Bytes()) : rankOf(std::string_view());
}

/// It may give more rows than its arguments ask for, since SQLite checks each.
class PackedScan : public sqlite3_vtab_cursor
{
public:
    explicit PackedScan(const PackedTable &table)
        : m_table(table), m_cursor(*table.rows), m_values(table.columns.size())
    {}

    void start(std::string_view plan, std::span<sqlite3_value *> arguments)
    {
        const bool wantsNotable = plan.starts_with(OnlyNotable);
        if (std::exchange(m_wantsNotable, wantsNotable) != wantsNotable) {
            using Kind = PackedRows::Cursor::Kind;
            m_cursor = PackedRows::Cursor(*m_table.rows, wantsNotable ? Kind::Notable : Kind::All);
        }
        m_low.clear();
        m_high.clear();
        m_copies.clear();
        m_lastPosition = std::numeric_limits<qint64>::max();
        qint64 first = 1;
        bool isUsable = true;
        for (size_t i = 0, key = 0; i < plan.size(); key += plan[i++] == EqualKey) {
            if (plan[i] == AtPosition && sqlite3_value_numeric_type(arguments[i]) != SQLITE_FLOAT) {
                first = m_lastPosition = sqlite3_value_int64(arguments[i]);
            } else if (plan[i] != AtPosition && plan[i] != OnlyNotable && isUsable) {
                // SQLite would first convert a value of another kind.
                const Value value =
                    valueOf(m_copies.emplace_back(sqlite3_value_dup(arguments[i]), sqlite3_value_free).get());
                isUsable = rankOf(value) == rankOfColumn(m_table.columns[m_table.order[qsizetype(key)]])
                           || std::holds_alternative<Null>(value);
                if (isUsable && plan[i] != HighKey)
                    m_low.push_back(value);
                if (isUsable && plan[i] != LowKey)
                    m_high.push_back(value);
            }
        }
        if (m_low.empty())
            m_cursor.seek(first);
        else
            m_cursor.seek([this](packed::Row row) { return compareWith(row, m_low) < 0; });
        m_isAtEnd = false;
        next();
    }

    void next()
    {
        m_isAtEnd = m_isAtEnd || !m_cursor.next() || m_cursor.position() > m_lastPosition
                    || (!m_high.empty() && compareWith(m_cursor.row(), m_high) > 0);
        m_unpacked = 0;
        if (!m_isAtEnd)
            m_rest = m_cursor.row().values();
    }

    bool isAtEnd() const { return m_isAtEnd; }
    qint64 position() const { return m_cursor.position(); }

    void give(sqlite3_context *context, size_t column)
    {
        if (column == 0 || column > m_values.size()) {
            sqlite3_result_int64(context, column == 0 ? position() : 1);
            return;
        }
        while (m_unpacked < column)
            packed::take(m_rest, m_values[m_unpacked++]);
        setResult(context, m_values[column - 1], m_cursor.isLasting() ? SQLITE_STATIC : SQLITE_TRANSIENT);
    }

private:
    std::weak_ordering compareWith(packed::Row row, const std::vector<Value> &keys)
    {
        const auto columns = std::span(m_table.order).first(keys.size());
        row.unpack(std::span(m_values).first(std::ranges::max(columns) + 1));
        for (size_t i = 0; i < keys.size(); ++i) {
            if (const std::weak_ordering order = compareValues(m_values[columns[i]], keys[i]); order != 0)
                return order;
        }
        return std::weak_ordering::equivalent;
    }

    const PackedTable &m_table;
    PackedRows::Cursor m_cursor;
    bool m_wantsNotable = false;
    std::vector<std::unique_ptr<sqlite3_value, decltype(&sqlite3_value_free)>> m_copies;
    std::vector<Value> m_low;
    std::vector<Value> m_high;
    qint64 m_lastPosition = 0;
    bool m_isAtEnd = true;
    /// The row's first values, and where the others start.
    std::vector<Value> m_values;
    size_t m_unpacked = 0;
    const char *m_rest = nullptr;
};

int connectPacked(sqlite3 *connection, void *shared, int, const char *const *arguments, sqlite3_vtab **result,
                  char **)
{
    auto *tables = static_cast<PackedTables *>(shared);
    const auto found = tables->byName.find(QString("%1.%2").arg(arguments[1], arguments[2]));
    const std::shared_ptr<PackedTable> table = found == tables->byName.end() ? nullptr : found->second;
    const QStringList columns = QStringList{"sw_position INTEGER"}
                                + sqliteDialect()->declarations(table ? table->columns : ResultColumns())
                                + QStringList{"sw_notable HIDDEN"};
    const int status =
        sqlite3_declare_vtab(connection, qUtf8Printable(sql("CREATE TABLE x (%1)", commas(columns))));
    if (status == SQLITE_OK)
        *result = new PackedVtab{{}, tables, table};
    return status;
}

bool isInTableOrder(const PackedTable &table, const sqlite3_index_info &info)
{
    for (int i = 0; i < info.nOrderBy; ++i) {
        const auto &term = info.aOrderBy[i];
        if (term.desc || (term.iColumn > 0 && table.order.value(i, -1) != term.iColumn - 1))
            return false;
        if (term.iColumn <= 0)
            break;
    }
    return true;
}

int planScan(sqlite3_vtab *base, sqlite3_index_info *info)
{
    const PackedTable *table = static_cast<PackedVtab *>(base)->table.get();
    if (!table)
        return SQLITE_ERROR;
    std::string plan;
    const auto use = [&](ScanArgument as, int column, std::initializer_list<int> operators) {
        for (int i = 0; i < info->nConstraint; ++i) {
            const auto &term = info->aConstraint[i];
            if (term.usable && std::max(term.iColumn, 0) == column
                && std::ranges::count(operators, term.op) > 0
                && qstricmp(sqlite3_vtab_collation(info, i), "BINARY") == 0) {
                plan += char(as);
                info->aConstraintUsage[i].argvIndex = int(plan.size());
                return true;
            }
        }
        return false;
    };
    auto rows = double(table->rows->count() + 1);
    if (use(OnlyNotable, int(table->columns.size()) + 1, {SQLITE_INDEX_CONSTRAINT_EQ}))
        rows /= 8;
    if (use(AtPosition, 0, {SQLITE_INDEX_CONSTRAINT_EQ})) {
        rows = 1;
    } else {
        for (const int column : table->order) {
            if (use(EqualKey, column + 1, {SQLITE_INDEX_CONSTRAINT_EQ})) {
                rows = column == table->order.last() ? 1 : std::sqrt(rows);
                continue;
            }
            rows /= use(LowKey, column + 1, {SQLITE_INDEX_CONSTRAINT_GE, SQLITE_INDEX_CONSTRAINT_GT}) ? 4 : 1;
            rows /=
                use(HighKey, column + 1, {SQLITE_INDEX_CONSTRAINT_LE, SQLITE_INDEX_CONSTRAINT_LT}) ? 4 : 1;
            break;
        }
    }
    // Finding a row takes a walk through its block.
    constexpr double seekCost = 50;
    info->estimatedRows = qint64(std::ceil(rows));
    info->estimatedCost = rows + (plan.empty() ? 0 : std::min(seekCost, double(table->rows->count()) / 4));
    info->orderByConsumed = info->nOrderBy > 0 && isInTableOrder(*table, *info);
    info->idxStr = sqlite3_mprintf("%s", plan.c_str());
    info->needToFreeIdxStr = true;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

template<class Work>
int withScan(sqlite3_vtab_cursor *cursor, const Work &work)
{
    try {
        work(*static_cast<PackedScan *>(cursor));
        return SQLITE_OK;
    } catch (...) {
        *static_cast<PackedVtab *>(cursor->pVtab)->tables->thrown = std::current_exception();
        return SQLITE_ERROR;
    }
}

sqlite3_module packedModule()
{
    sqlite3_module module = {};
    // Differing from xConnect keeps the module from being a table of its own name.
    module.xCreate = [](sqlite3 *connection, void *shared, int count, const char *const *arguments,
                        sqlite3_vtab **result, char **error) {
        return connectPacked(connection, shared, count, arguments, result, error);
    };
    module.xConnect = connectPacked;
    module.xBestIndex = planScan;
    module.xDisconnect = module.xDestroy = [](sqlite3_vtab *table) {
        delete static_cast<PackedVtab *>(table);
        return SQLITE_OK;
    };
    module.xOpen = [](sqlite3_vtab *table, sqlite3_vtab_cursor **result) {
        *result = new PackedScan(*static_cast<PackedVtab *>(table)->table);
        return SQLITE_OK;
    };
    module.xClose = [](sqlite3_vtab_cursor *cursor) {
        delete static_cast<PackedScan *>(cursor);
        return SQLITE_OK;
    };
    module.xFilter = [](sqlite3_vtab_cursor *cursor, int, const char *plan, int count,
                        sqlite3_value **arguments) {
        return withScan(cursor, [&](PackedScan &scan) { scan.start(plan, {arguments, size_t(count)}); });
    };
    module.xNext = [](sqlite3_vtab_cursor *cursor) {
        return withScan(cursor, [](PackedScan &scan) { scan.next(); });
    };
    module.xEof = [](sqlite3_vtab_cursor *cursor) {
        return int(static_cast<PackedScan *>(cursor)->isAtEnd());
    };
    module.xColumn = [](sqlite3_vtab_cursor *cursor, sqlite3_context *context, int column) {
        static_cast<PackedScan *>(cursor)->give(context, column);
        return SQLITE_OK;
    };
    module.xRowid = [](sqlite3_vtab_cursor *cursor, sqlite3_int64 *id) {
        *id = static_cast<PackedScan *>(cursor)->position();
        return SQLITE_OK;
    };
    module.xUpdate = [](sqlite3_vtab *table, int count, sqlite3_value **arguments, sqlite3_int64 *) {
        const bool isDelete = count == 1;
        if (isDelete)
            static_cast<PackedVtab *>(table)->table->rows->remove(sqlite3_value_int64(arguments[0]));
        return isDelete ? SQLITE_OK : SQLITE_MISUSE;
    };
    return module;
}

} // namespace

void addPackedModule(sqlite3 *connection, PackedTables *tables)
{
    static const sqlite3_module module = packedModule();
    sqlite3_create_module(connection, "sw_packed", &module, tables);
}

} // namespace starwright
