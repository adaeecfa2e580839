#include "engine/undo/journal.h"

#include <QScopeGuard>

namespace starwright {
namespace {

/// The journal's statements are no part of what a load's steps show as their SQL.
[[nodiscard]] auto untranscribed(Database &database)
{
    return qScopeGuard(
        [&database, transcript = database.transcribeTo(nullptr)] { database.transcribeTo(transcript); });
}

} // namespace

UndoJournal::UndoJournal(const Project &project, Database &database, qint64 processId,
                         std::atomic<qint64> &steps)
    : m_database(database), m_dialect(database.dialect()), m_storage(undoStorage(project, database)),
      m_processId(processId), m_steps(steps)
{
    if (project.settings.undoRuns == 0)
        m_hindrance = UndoEntry::Obstacle::Off;
}

bool UndoJournal::keepsRows(const StoredTable &stored)
{
    const auto quiet = untranscribed(m_database);
    if (!m_hindrance)
        m_hindrance = m_storage->mayCreateTables() ? UndoEntry::Obstacle::None : UndoEntry::Obstacle::Denied;
    if (*m_hindrance != UndoEntry::Obstacle::None)
        obstruct(stored.name, *m_hindrance);
    return *m_hindrance == UndoEntry::Obstacle::None;
}

void UndoJournal::obstruct(const Name &table, UndoEntry::Obstacle why)
{
    if (std::ranges::any_of(m_entries, [&](const UndoEntry &entry) { return entry.obstacle == why; }))
        return;
    m_entries.append(
        OpenEntry{{.processId = m_processId, .step = ++m_steps, .table = table, .obstacle = why}});
}

UndoJournal::OpenEntry *UndoJournal::latestEntry(const Name &table)
{
    const auto found = std::find_if(m_entries.rbegin(), m_entries.rend(),
                                    [&](const OpenEntry &entry) { return entry.stored.name == table; });
    return found == m_entries.rend() ? nullptr : &*found;
}

UndoJournal::OpenEntry &UndoJournal::entryFor(const StoredTable &stored, const Names &key)
{
    const Names wanted = stored.primaryKey.isEmpty() ? key : Names{stored.primaryKey};
    if (OpenEntry *entry = latestEntry(stored.name)) {
        if (entry->key != wanted)
            entry->key.clear();
        entry->isSaved = false;
        return *entry;
    }
    const auto own = namesInsertingRun(stored) ? UndoEntry::OwnRows::ByProcessId : UndoEntry::OwnRows::None;
    return m_entries.emplace_back(OpenEntry{
        {.processId = m_processId, .step = ++m_steps, .table = stored.name, .ownRows = own, .key = wanted},
        stored});
}

QString UndoJournal::insertionOrder(const StoredTable &stored) const
{
    return m_storage->insertionOrder(stored.isScattered ? Name() : stored.primaryKey);
}

qint64 UndoJournal::keep(const QString &statement)
{
    const auto quiet = untranscribed(m_database);
    return m_database.execute(statement);
}

QString UndoJournal::rowsTable(OpenEntry &entry)
{
    QString table = m_dialect.table(entry.rowsTable());
    if (!std::exchange(entry.hasRows, true)) {
        const ResultColumns columns = resultColumns(entry.stored.columns);
        ResultColumns news = {{undoAssigned, Type()}};
        for (qsizetype i = 0; i < columns.size(); ++i)
            news.append({undoNewValue(i), columns[i].type});
        keep(sql("CREATE TABLE %1 (%2, %3 smallint DEFAULT 1, %4)", table,
                 commas(m_dialect.declarations(columns)), undoSign, commas(m_dialect.declarations(news))));
    }
    return table;
}

qint64 UndoJournal::keepRows(OpenEntry &entry, int sign, const QString &from,
                             const QList<RowUpdate::Assignment> &more)
{
    Names columns = namesOf(entry.stored.columns);
    QStringList values = m_dialect.quotedAll(columns, "t.");
    for (const auto &[column, value] :
         QList<RowUpdate::Assignment>{{undoSign, QString::number(sign)}} + more) {
        columns.append(column);
        values.append(value);
    }
    return keep(sql("INSERT INTO %1 (%2) SELECT %3 FROM %4", rowsTable(entry),
                    commas(m_dialect.quotedAll(columns)), commas(values), from));
}

/// Loads write to the product's own tables on the off chance, which must not leave a record.
bool UndoJournal::touchesNothing(const StoredTable &stored, const QString &relation, const QString &condition)
{
    const auto quiet = untranscribed(m_database);
    return stored.name.schema().isEmpty() && !m_database.hasRows(relation, condition);
}

void UndoJournal::account(OpenEntry &entry, qint64 kept, qint64 written)
{
    entry.isSampleStale |= kept < written;
    // A trigger or a policy can make a statement write other rows than it selects.
    if (kept > written || (kept < written && entry.ownRows == UndoEntry::OwnRows::None))
        obstruct(Name(entry.table), UndoEntry::Obstacle::Inexact);
}

qint64 UndoJournal::insert(const StoredTable &stored, const RowInsert &rows, const Perform &perform)
{
    const QString table = m_dialect.table(stored.name);
    if (touchesNothing(stored, u'(' + rows.select.join(table) + u')', "TRUE") || !keepsRows(stored))
        return perform().value_or(0);
    const bool isFirstWrite = !latestEntry(stored.name);
    OpenEntry &entry = entryFor(stored, rows.key);
    {
        const auto quiet = untranscribed(m_database);
        // Runs that overlap share the product's own tables.
        if (isFirstWrite && entry.ownRows == UndoEntry::OwnRows::None && !stored.name.schema().isEmpty()
            && !m_database.hasRows(table, "TRUE"))
            entry.ownRows = UndoEntry::OwnRows::All;
        if (const QString order = insertionOrder(stored);
            entry.ownRows == UndoEntry::OwnRows::ByProcessId && !order.isEmpty()) {
            const qint64 greatest = m_database.number(sql("SELECT max(%1) FROM %2", order, table));
            entry.ownAbove = entry.ownCount == 0 ? greatest : std::min(entry.ownAbove, greatest);
        }
    }
    if (entry.ownRows != UndoEntry::OwnRows::None) {
        const qint64 written = perform().value_or(0);
        entry.ownCount += written;
        return written;
    }
    RowInsert listed = rows;
    if (listed.columns.isEmpty())
        listed.columns = namesOf(stored.columns);
    const qint64 kept = keep("INSERT INTO " + rowsTable(entry) + listed.tail(m_dialect).join(table));
    const qint64 written = perform().value_or(0);
    account(entry, kept, written);
    return written;
}

qint64 UndoJournal::update(const StoredTable &stored, const RowUpdate &rows, const Perform &perform)
{
    if (!keepsRows(stored))
        return perform().value_or(0);
    OpenEntry &entry = entryFor(stored, rows.key);
    qint64 kept = 0;
    if (entry.ownRows != UndoEntry::OwnRows::All) {
        QList<RowUpdate::Assignment> news;
        QString assigned;
        for (const Column &column : stored.columns) {
            const RowUpdate::Assignment *assignment = findNamed(rows.assignments, column.name);
            if (assignment)
                news.append({undoNewValue(assigned.size()), assignment->value});
            assigned += assignment ? u'1' : u'0';
        }
        news.append({undoAssigned, literal(assigned)});
        kept = keepRows(entry, -1,
                        sql("%1%2 AS t WHERE (%3) AND NOT coalesce(%4, FALSE)",
                            rows.from.isEmpty() ? QString() : rows.from + ", ", m_dialect.table(stored.name),
                            rows.where, entry.isOwn()),
                        news);
    }
    const qint64 written = perform().value_or(0);
    account(entry, kept, written);
    return written;
}

qint64 UndoJournal::remove(const StoredTable &stored, const RowDelete &rows, const Perform &perform)
{
    const QString table = m_dialect.table(stored.name);
    if (touchesNothing(stored, table, rows.where) || !keepsRows(stored))
        return perform().value_or(0);
    OpenEntry &entry = entryFor(stored, rows.key);
    const qint64 kept = entry.ownRows == UndoEntry::OwnRows::All
                            ? 0
                            : keepRows(entry, -1,
                                       sql("%1 AS t WHERE (%2) AND NOT coalesce(%3, FALSE)", table,
                                           rows.where, entry.isOwn()));
    const qint64 written = perform().value_or(0);
    entry.ownCount -= written - kept;
    account(entry, kept, written);
    return written;
}

std::optional<Database::Swap> UndoJournal::replace(const StoredTable &stored, Replacement how)
{
    const auto quiet = untranscribed(m_database);
    const QString table = m_dialect.table(stored.name);
    const bool isKept = keepsRows(stored);
    const bool isSetAside = isKept && m_database.hasRows(table, "TRUE");
    std::optional<Database::Swap> swap;
    if (how != Replacement::Truncate || (isSetAside && m_storage->swapsUnnoticed(stored.name)))
        swap = m_database.swap(stored.name, how == Replacement::Truncate ? Replacement::Renaming : how);
    if (!isKept)
        return swap;

    const OpenEntry &entry = m_entries.emplace_back(OpenEntry{{.processId = m_processId,
                                                               .step = ++m_steps,
                                                               .table = stored.name,
                                                               .ownRows = UndoEntry::OwnRows::All,
                                                               .hasReplaced = isSetAside},
                                                              stored});
    if (!isSetAside)
        return swap;
    const QString drop = "DROP TABLE ";
    const auto drops = [&](const QString &statement) { return statement.startsWith(drop); };
    if (swap && std::ranges::count_if(swap->after, drops) == 1) {
        const qsizetype at = std::ranges::find_if(swap->after, drops) - swap->after.begin();
        swap->after = swap->after.first(at)
                      + m_storage->keep(stored.name, swap->after[at].mid(drop.size()), entry.replacedTable())
                      + swap->after.mid(at + 1);
    } else {
        keep(sql("CREATE TABLE %1 AS SELECT * FROM %2", m_dialect.table(entry.replacedTable()), table));
    }
    return swap;
}

void UndoJournal::noteFilled(const StoredTable &stored, qint64 rows)
{
    if (OpenEntry *entry = latestEntry(stored.name))
        entry->ownCount = rows;
}

void UndoJournal::sample(OpenEntry &entry)
{
    const qint64 wanted = std::clamp<qint64>(entry.ownCount, 0, sampledRows);
    if (entry.table.schema().isEmpty() || (entry.sampled == wanted && !entry.isSampleStale))
        return;
    const QString order = insertionOrder(entry.stored);
    QStringList conditions = {entry.isOwn()};
    if (entry.ownRows == UndoEntry::OwnRows::ByProcessId && !order.isEmpty())
        conditions.prepend(sql("%1 AND t.%2 > %3", entry.isOwn(), order, entry.ownAbove));
    // Mapped keys need not lie above the others.
    for (const QString &condition : std::as_const(conditions)) {
        if (entry.sampled > 0)
            keep(sql("DELETE FROM %1 WHERE %2 = 0", rowsTable(entry), undoSign));
        entry.sampled = keepRows(
            entry, 0, sql("%1 AS t WHERE %2 LIMIT %3", m_dialect.table(entry.table), condition, wanted));
        if (entry.sampled == wanted)
            break;
    }
    entry.isSampleStale = false;
}

void UndoJournal::save()
{
    const auto quiet = untranscribed(m_database);
    for (OpenEntry &entry : m_entries) {
        if (std::exchange(entry.isSaved, true))
            continue;
        if (latestEntry(entry.table) == &entry)
            sample(entry);
        saveUndoEntry(m_database, entry);
    }
}

} // namespace starwright
