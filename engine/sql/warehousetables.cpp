#include "engine/sql/warehousetables.h"

#include "engine/deploy/records.h"

#include <QRegularExpression>

namespace starwright {

QString WarehouseTables::read(const StoredTable &stored)
{
    if (m_access == Access::Write)
        return m_database.dialect().table(stored.name);

    State &state = m_states[stored.name];
    if (state.relation.isEmpty()) {
        const State first = deployed(stored);
        state = {first.relation, first.heldBack + state.heldBack};
    }
    if (!state.heldBack.isEmpty()) {
        // Copies are never changed once they were read, so result pages and a roll-back can still use them.
        const QString table = copy(stored, state.relation);
        for (const Write &change : state.heldBack)
            m_database.execute(change.join(table));
        m_database.executeAll(m_database.dialect().analyse(table));
        state = {.relation = table};
    }
    return state.relation;
}

WarehouseTables::State WarehouseTables::deployed(const StoredTable &stored)
{
    const ForeseenRows rows = m_isAllEmpty ? ForeseenRows() : m_foresight->rowsOf(stored);
    return {rows.relation.isEmpty() || rows.isComputed ? copy(stored, rows.relation) : rows.relation,
            rows.writes};
}

QString WarehouseTables::copy(const StoredTable &stored, const QString &original)
{
    const Dialect &dialect = m_database.dialect();
    const QString name = m_database.unusedScratchName("table");
    QString table = dialect.scratchTable(name);
    m_database.execute(createStatement(dialect, stored, table));
    m_database.executeAll(original.isEmpty()
                              ? firstRowStatements(stored, table)
                              : QStringList{sql("INSERT INTO %1 SELECT * FROM %2 AS t", table, original)});
    m_database.executeAll(indexStatements(dialect, stored, table, name));
    return table;
}

std::optional<qint64> WarehouseTables::write(const StoredTable &stored, const Write &change)
{
    if (m_access == Access::Read) {
        m_database.transcribe(change.join(m_database.dialect().table(stored.name)));
        if (!m_isAllEmpty)
            m_states[stored.name].heldBack.append(change);
        return {};
    }
    if (!m_transaction)
        m_transaction.emplace(m_database);
    return m_database.execute(change.join(read(stored)));
}

void WarehouseTables::replace(const StoredTable &stored, Replacement how, const Write &insert)
{
    if (how == Replacement::Truncate || (m_access == Access::Read && !m_isAllEmpty)) {
        // Unlike TRUNCATE, this never shows a reader an empty table.
        write(stored, {"DELETE FROM ", ""});
        write(stored, insert);
        return;
    }
    if (m_access == Access::Write && !m_transaction)
        m_transaction.emplace(m_database);
    const Database::Swap swap = m_database.swap(stored.name, how);
    for (const QString &statement : swap.before + QStringList{insert.join(swap.filled)} + swap.after)
        write(stored, {statement});
}

qint64 WarehouseTables::lastKey(const StoredTable &stored)
{
    const QList<qint64> keys = m_database.numbers(
        sql("SELECT (SELECT max(%1) FROM %2 AS t), (SELECT max(last_key) FROM %3 AS t WHERE table_name = %4)",
            stored.primaryKey.text(), read(stored), read(modelRecords()), recordKey(stored.name)));
    return std::max(keys[0], keys[1]);
}

void WarehouseTables::noteLastKey(const StoredTable &stored)
{
    if (m_access == Access::Write && !stored.isScattered)
        write(modelRecords(), {"UPDATE ", sql(" SET last_key = %1 WHERE table_name = %2", lastKey(stored),
                                              recordKey(stored.name))});
}

QString WarehouseTables::withRealNames(QString text) const
{
    for (const auto &[name, state] : m_states.asKeyValueRange()) {
        const QRegularExpression standInName(QRegularExpression::escape(state.relation) + R"(\b)");
        text = text.split(standInName).join(m_database.dialect().table(name));
    }
    return text;
}

void WarehouseTables::commit()
{
    if (m_transaction)
        m_transaction->commit();
    m_transaction.reset();
    m_committedStates = m_states;
}

void WarehouseTables::rollBack()
{
    m_transaction.reset();
    m_states = m_committedStates;
}

} // namespace starwright
