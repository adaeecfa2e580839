#include "engine/database/sqlite/native/memberkeys.h"

#include "engine/database/database.h"
#include "engine/database/sqlite/native/hashedtext.h"
#include "engine/database/sqlite/sqlitefunctions.h"
#include "engine/platform.h"

#include <absl/container/flat_hash_map.h>

#include <memory_resource>

namespace starwright {

class MemberKeys::Table
{
public:
    explicit Table(BlockPool &pool) : m_pool(pool) {}
    ~Table() { m_pool.unreserve(m_reserved); }
    Q_DISABLE_COPY_MOVE(Table)

    static qint64 bytesFor(qint64 members)
    {
        constexpr qint64 bytesPerSlot = sizeof(Entry) + 1;
        return qint64(std::bit_ceil(quint64(members * 8 / 7 + 1))) * bytesPerSlot;
    }

    bool makeRoom(qint64 members)
    {
        if (!reserve(bytesFor(members)))
            return false;
        m_keys.reserve(members);
        return true;
    }

    /// False if there is no room for it.
    bool add(std::string_view sourceId, int64_t key)
    {
        if (sourceId.size() > HashedText::longestShort) {
            constexpr qint64 portion = 64 << 10;
            for (m_textLeft -= qint64(sourceId.size()) * 3 / 2; m_textLeft < 0; m_textLeft += portion) {
                if (!reserve(portion))
                    return false;
            }
            auto *copy = static_cast<char *>(m_text.allocate(sourceId.size(), 1));
            sourceId = {copy, sourceId.copy(copy, sourceId.size())};
        }
        // The entries wait in a queue while their places are fetched.
        Entry &waiting = m_waiting[m_added % m_waiting.size()];
        if (m_added++ >= m_waiting.size())
            m_keys.insert(waiting);
        waiting = {HashedText(sourceId), key};
        m_keys.prefetch(waiting.first);
        return true;
    }

    void finish()
    {
        m_keys.insert(m_waiting.begin(), m_waiting.begin() + std::min(m_added, m_waiting.size()));
    }
    void expect(std::string_view sourceId) const { m_keys.prefetch(HashedText(sourceId)); }

    std::optional<int64_t> find(std::string_view sourceId) const
    {
        const auto found = m_keys.find(HashedText(sourceId));
        return found == m_keys.end() ? std::nullopt : std::optional(found->second);
    }

private:
    using Entry = std::pair<HashedText, int64_t>;

    bool reserve(qint64 bytes)
    {
        const bool isGranted = m_pool.tryReserve(bytes);
        m_reserved += isGranted ? bytes : 0;
        return isGranted;
    }

    BlockPool &m_pool;
    qint64 m_reserved = 0;
    qint64 m_textLeft = 0;
    std::pmr::monotonic_buffer_resource m_text;
    absl::flat_hash_map<HashedText, int64_t, HashedText::Hash, std::equal_to<>,
                        LargeAllocator<std::pair<const HashedText, int64_t>>>
        m_keys;
    std::vector<Entry> m_waiting = std::vector<Entry>(16, {HashedText(), 0});
    size_t m_added = 0;
};

MemberKeys::MemberKeys(sqlite3 *connection, BlockPool &pool, const QString &dimension,
                       const QString &sourceSystem)
    : m_connection(connection), m_pool(pool), m_dimension(dimension),
      m_members(sql("%1 AS t WHERE source_system_id = %2", dimension, literal(sourceSystem))),
      m_probe(connection, sql("SELECT surrogate_key FROM %1 AND source_id = ?", m_members)),
      m_reading(connection, sql("SELECT 1 FROM %1 AS t", dimension))
{
    m_reading.next();
}

MemberKeys::~MemberKeys() = default;

std::optional<int64_t> MemberKeys::find(std::string_view sourceId)
{
    if (!m_table && ++m_probes == m_nextReview)
        review();
    if (m_table)
        return m_table->find(sourceId);
    if (m_lastAsked != sourceId) {
        m_lastFound = m_probe.number(std::array{Value(sourceId)});
        m_lastAsked = sourceId;
    }
    return m_lastFound;
}

void MemberKeys::expect(std::string_view sourceId) const
{
    if (m_table)
        m_table->expect(sourceId);
}

/// Reads the Dimension in once the probes so far have cost a fair part of what that does.
void MemberKeys::review()
{
    constexpr qint64 rowsPerProbe = 32;
    const auto count = [this](const QString &rows) {
        return ProbeStatement(m_connection, "SELECT count(*) FROM " + rows).number().value_or(0);
    };
    qint64 rows = count(m_dimension);
    if (Table::bytesFor(rows) > m_pool.budget())
        rows = count(m_members);
    m_isTooLarge = Table::bytesFor(rows) > m_pool.budget();
    m_nextReview = m_isTooLarge ? 0 : rows / rowsPerProbe;
    if (m_isTooLarge || m_probes < m_nextReview)
        return;

    auto table = std::make_unique<Table>(m_pool);
    m_isTooLarge = !table->makeRoom(rows);
    for (ProbeStatement all(m_connection, "SELECT source_id, surrogate_key FROM " + m_members);
         !m_isTooLarge && all.next();) {
        const Value sourceId = all.value(0);
        const Value key = all.value(1);
        if (std::holds_alternative<std::string_view>(sourceId) && std::holds_alternative<int64_t>(key))
            m_isTooLarge = !table->add(std::get<std::string_view>(sourceId), std::get<int64_t>(key));
    }
    table->finish();
    if (!m_isTooLarge)
        m_table = std::move(table);
}

void LookUpFunction::addTo(sqlite3 *connection)
{
    const auto lookUp = [](sqlite3_context *context, int, sqlite3_value **arguments) {
        const auto *text = reinterpret_cast<const char *>(sqlite3_value_text(arguments[0]));
        const auto *self = static_cast<LookUpFunction *>(sqlite3_user_data(context));
        if (!text)
            return;
        try {
            auto *members = static_cast<MemberKeys *>(sqlite3_get_auxdata(context, 1));
            std::unique_ptr<MemberKeys> added;
            if (!members) {
                added = std::make_unique<MemberKeys>(sqlite3_context_db_handle(context), *self->pool,
                                                     textOf(arguments[1]), textOf(arguments[2]));
                members = added.get();
            }
            if (const std::optional<int64_t> key =
                    members->find({text, size_t(sqlite3_value_bytes(arguments[0]))}))
                sqlite3_result_int64(context, *key);
            if (added)
                sqlite3_set_auxdata(context, 1, added.release(),
                                    [](void *old) { delete static_cast<MemberKeys *>(old); });
        } catch (...) {
            *self->thrown = std::current_exception();
            sqlite3_result_error_code(context, SQLITE_ERROR);
        }
    };
    sqlite3_create_function(connection, "sw_look_up", 3, SQLITE_UTF8 | SQLITE_DIRECTONLY, this, lookUp,
                            nullptr, nullptr);
}

QString LookUpFunction::call(const QString &dimension, const QString &sourceSystem, const QString &sourceId)
{
    return sql("sw_look_up(%1, %2, %3)", sourceId, literal(dimension), literal(sourceSystem));
}

} // namespace starwright
