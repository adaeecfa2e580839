#include "engine/sql/warehousetables.h"

#include "engine/deploy/records.h"
#include "engine/undo/journal.h"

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

void WarehouseTables::keepUndoRecords(const Project &project, qint64 processId, std::atomic<qint64> &steps)
{
    m_journal = std::make_shared<UndoJournal>(project, m_database, processId, steps);
}

UndoJournal *WarehouseTables::beginWrite()
{
    if (m_access == Access::Write && !m_transaction)
        m_transaction.emplace(m_database);
    return m_journal.get();
}

std::optional<qint64> WarehouseTables::writeForGood(const StoredTable &stored, const Write &change)
{
    if (m_access == Access::Read) {
        m_database.transcribe(change.join(m_database.dialect().table(stored.name)));
        if (!m_isAllEmpty)
            m_states[stored.name].heldBack.append(change);
        return {};
    }
    beginWrite();
    return m_database.execute(change.join(read(stored)));
}

std::optional<qint64> WarehouseTables::writeManually(const StoredTable &stored, const Write &change)
{
    if (UndoJournal *journal = beginWrite())
        journal->obstruct(stored.name, UndoEntry::Obstacle::Manual);
    return writeForGood(stored, change);
}

std::optional<qint64> WarehouseTables::insert(const StoredTable &stored, const RowInsert &rows)
{
    const auto perform = [&] { return writeForGood(stored, rows.statement(m_database.dialect())); };
    UndoJournal *journal = beginWrite();
    return journal ? journal->insert(stored, rows, perform) : perform();
}

std::optional<qint64> WarehouseTables::update(const StoredTable &stored, const RowUpdate &rows)
{
    const auto perform = [&] { return writeForGood(stored, rows.statement(m_database.dialect())); };
    UndoJournal *journal = beginWrite();
    return journal ? journal->update(stored, rows, perform) : perform();
}

std::optional<qint64> WarehouseTables::remove(const StoredTable &stored, const RowDelete &rows)
{
    const auto perform = [&] { return writeForGood(stored, rows.statement()); };
    UndoJournal *journal = beginWrite();
    return journal ? journal->remove(stored, rows, perform) : perform();
}

void WarehouseTables::replace(const StoredTable &stored, Replacement how, const RowInsert &rows)
{
    UndoJournal *journal = beginWrite();
    std::optional<Database::Swap> swap;
    if (journal)
        swap = journal->replace(stored, how);
    else if (how != Replacement::Truncate && (m_access == Access::Write || m_isAllEmpty))
        swap = m_database.swap(stored.name, how);

    const Write insertion = rows.statement(m_database.dialect());
    std::optional<qint64> written;
    if (swap) {
        for (const QString &statement : std::as_const(swap->before))
            writeForGood(stored, {statement});
        written = writeForGood(stored, {insertion.join(swap->filled)});
        for (const QString &statement : std::as_const(swap->after))
            writeForGood(stored, {statement});
    } else {
        // Unlike TRUNCATE, this never shows a reader an empty table.
        writeForGood(stored, {"DELETE FROM ", ""});
        written = writeForGood(stored, insertion);
    }
    if (journal)
        journal->noteFilled(stored, written.value_or(0));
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
        writeForGood(modelRecords(), {"UPDATE ", sql(" SET last_key = %1 WHERE table_name = %2",
                                                     lastKey(stored), recordKey(stored.name))});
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
    if (m_journal)
        m_journal->save();
    if (m_transaction)
        m_transaction->commit();
    if (m_journal)
        m_journal->committed();
    m_transaction.reset();
    m_committedStates = m_states;
}

void WarehouseTables::rollBack()
{
    m_transaction.reset();
    m_states = m_committedStates;
    if (m_journal)
        m_journal->rolledBack();
}

} // namespace starwright
