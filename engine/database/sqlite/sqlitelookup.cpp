#include "engine/database/sqlite/sqlitelookup.h"

#include "engine/database/sqlite/sqlitefunctions.h"
#include "engine/database/sqltext.h"

#include <absl/container/flat_hash_map.h>

#include <memory_resource>

namespace starwright {
namespace {

struct SqliteStatus
{
    int code;
};

/// One call's Dimension. Its functions throw an `SqliteStatus` if they fail.
class MemberKeys
{
public:
    MemberKeys(sqlite3 *connection, const QString &dimension, const QString &sourceSystem, qint64 &freeBytes)
        : m_connection(connection), m_dimension(dimension),
          m_members(sql("%1 AS t WHERE source_system_id = %2", dimension, literal(sourceSystem))),
          m_freeBytes(freeBytes),
          m_probe(prepare(sql("SELECT surrogate_key FROM %1 AND source_id = ?", m_members)))
    {}

    ~MemberKeys() { m_freeBytes += m_takenBytes; }
    Q_DISABLE_COPY_MOVE(MemberKeys)

    std::optional<int64_t> find(std::string_view sourceId)
    {
        if (!m_isLoaded && ++m_probes == m_nextReview)
            review();
        if (m_isLoaded) {
            const auto found = m_keys.find(sourceId);
            return found == m_keys.end() ? std::nullopt : std::optional(found->second);
        }
        sqlite3_bind_text(m_probe.get(), 1, sourceId.data(), int(sourceId.size()), SQLITE_STATIC);
        const std::optional<int64_t> key =
            step(m_probe) ? std::optional<int64_t>(sqlite3_column_int64(m_probe.get(), 0)) : std::nullopt;
        sqlite3_reset(m_probe.get());
        return key;
    }

private:
    SqliteStatement prepare(const QString &select) const
    {
        sqlite3_stmt *statement = nullptr;
        if (const int status =
                sqlite3_prepare_v2(m_connection, select.toUtf8().constData(), -1, &statement, nullptr))
            throw SqliteStatus{status};
        return {statement, sqlite3_finalize};
    }

    static bool step(const SqliteStatement &statement)
    {
        const int status = sqlite3_step(statement.get());
        if (status != SQLITE_ROW && status != SQLITE_DONE)
            throw SqliteStatus{status};
        return status == SQLITE_ROW;
    }

    /// Reads the Dimension in once the probes so far have cost a fair part of what that does.
    void review()
    {
        constexpr qint64 rowsPerProbe = 32;
        constexpr qint64 bytesPerSlot = sizeof(decltype(m_keys)::value_type) + 1;
        const SqliteStatement total = prepare("SELECT count(*) FROM " + m_dimension);
        step(total);
        m_nextReview = sqlite3_column_int64(total.get(), 0) / rowsPerProbe;
        if (m_probes < m_nextReview)
            return;

        const SqliteStatement size =
            prepare(sql("SELECT count(*), sum(length(CAST(source_id AS BLOB))) FROM %1", m_members));
        step(size);
        const qint64 rows = sqlite3_column_int64(size.get(), 0);
        const qint64 bytes = qint64(std::bit_ceil(quint64(rows * 8 / 7 + 1))) * bytesPerSlot
                             + sqlite3_column_int64(size.get(), 1) * 3 / 2;
        if (bytes > m_freeBytes)
            return;

        m_freeBytes -= m_takenBytes = bytes;
        m_keys.reserve(rows);
        for (const SqliteStatement all = prepare("SELECT source_id, surrogate_key FROM " + m_members);
             step(all);) {
            const unsigned char *text = sqlite3_column_text(all.get(), 0);
            const size_t length = sqlite3_column_bytes(all.get(), 0);
            auto *copy = static_cast<char *>(m_text.allocate(length + 1, 1));
            std::copy_n(text, length, copy);
            m_keys.emplace(std::string_view(copy, length), sqlite3_column_int64(all.get(), 1));
        }
        m_isLoaded = true;
    }

    sqlite3 *m_connection;
    QString m_dimension;
    QString m_members;
    qint64 &m_freeBytes;
    qint64 m_takenBytes = 0;
    SqliteStatement m_probe;
    qint64 m_probes = 0;
    qint64 m_nextReview = 256;
    bool m_isLoaded = false;
    std::pmr::monotonic_buffer_resource m_text;
    absl::flat_hash_map<std::string_view, int64_t> m_keys;
};

void lookUpFunction(sqlite3_context *context, int, sqlite3_value **arguments)
{
    const auto *text = reinterpret_cast<const char *>(sqlite3_value_text(arguments[0]));
    if (!text)
        return;
    try {
        auto *members = static_cast<MemberKeys *>(sqlite3_get_auxdata(context, 1));
        std::unique_ptr<MemberKeys> added;
        if (!members) {
            added = std::make_unique<MemberKeys>(
                sqlite3_context_db_handle(context), textOf(arguments[1]), textOf(arguments[2]),
                static_cast<SqliteLookups *>(sqlite3_user_data(context))->freeBytes);
            members = added.get();
        }
        if (const std::optional<int64_t> key =
                members->find({text, size_t(sqlite3_value_bytes(arguments[0]))}))
            sqlite3_result_int64(context, *key);
        if (added)
            sqlite3_set_auxdata(context, 1, added.release(),
                                [](void *old) { delete static_cast<MemberKeys *>(old); });
    } catch (const SqliteStatus &failed) {
        sqlite3_result_error_code(context, failed.code);
    }
}

} // namespace

void SqliteLookups::addTo(sqlite3 *connection)
{
    sqlite3_create_function(connection, "sw_look_up", 3, SQLITE_UTF8 | SQLITE_DIRECTONLY, this,
                            lookUpFunction, nullptr, nullptr);
}

QString SqliteLookups::call(const QString &dimension, const QString &sourceSystem, const QString &sourceId)
{
    return sql("sw_look_up(%1, %2, %3)", sourceId, literal(dimension), literal(sourceSystem));
}

} // namespace starwright
