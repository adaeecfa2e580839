#include "engine/undo/undorecords.h"

#include "engine/deploy/records.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace starwright {
namespace {

/// In the order of their enums.
const QStringList ownRowsKeys = {"none", "process id", "all"};
const QStringList obstacleKeys = {"", "manual", "truncate", "deploy", "expired", "off", "denied", "inexact"};

QString undoEntryStatement(const Dialect &dialect, const UndoEntry &entry)
{
    const QJsonDocument key(QJsonArray::fromStringList(texts(entry.key)));
    const QStringList values = {QString::number(entry.processId),
                                QString::number(entry.step),
                                literal(entry.table.text()),
                                literal(ownRowsKeys[int(entry.ownRows)]),
                                QString::number(entry.ownCount),
                                QString::number(entry.ownAbove),
                                literal(QString::fromUtf8(key.toJson(QJsonDocument::Compact))),
                                entry.hasRows ? "TRUE" : "FALSE",
                                entry.hasReplaced ? "TRUE" : "FALSE",
                                literalOrNull(obstacleKeys[int(entry.obstacle)])};
    const Names columns = namesOf(undoRecords().columns);
    return sql("INSERT INTO %1 VALUES (%2) ON CONFLICT (process_id, step) DO UPDATE SET (%3) = (%4)",
               dialect.table(undoRecords().name), commas(values), commas(dialect.quotedAll(columns)),
               commas(dialect.quotedAll(columns, "excluded.")));
}

/// Drops the records of the barrier's run and of all before it. The barrier has the step 0, which no call
/// removes from a later run, so the order of calls does not matter.
QStringList forgettingUpTo(Database &database, const UndoEntry &barrier)
{
    const Dialect &dialect = database.dialect();
    const QString isForgotten = sql("process_id <= %1", barrier.processId);
    QStringList statements;
    for (const UndoEntry &entry : undoEntries(database, isForgotten))
        statements += entry.dropStatements(dialect);
    return statements << sql("DELETE FROM %1 WHERE %2", dialect.table(undoRecords().name), isForgotten)
                      << undoEntryStatement(dialect, barrier);
}

} // namespace

QString UndoEntry::isOwn() const
{
    if (ownRows != OwnRows::ByProcessId)
        return ownRows == OwnRows::All ? "TRUE" : "FALSE";
    return sql("t.%1 = %2", table.schema().isEmpty() ? "process_id" : "insert_process_id", processId);
}

ResultColumns UndoEntry::listedColumns(Database &database) const
{
    const ResultColumns all = database.describe(database.dialect().table(rowsTable()));
    return all.first(std::ranges::find(all, Name(undoSign), &ResultColumn::name) - all.begin());
}

QString UndoEntry::listedRows(Database &database) const
{
    const QStringList before = database.dialect().quotedAll(namesOf(listedColumns(database)));
    QStringList after;
    for (qsizetype i = 0; i < before.size(); ++i)
        after.append(sql("CASE substr(%1, %2, 1) WHEN '1' THEN %3 ELSE %4 END", undoAssigned, i + 1,
                         undoNewValue(i), before[i]));
    QStringList selects;
    for (const Name &rows : Names{rowsTable()} + mergedRows) {
        const QString kept = database.dialect().table(rows);
        selects << sql("SELECT %1, %2 FROM %3", commas(before), undoSign, kept)
                << sql("SELECT %1, 1 FROM %2 WHERE %3 IS NOT NULL", commas(after), kept, undoAssigned);
    }
    return u'(' + selects.join(" UNION ALL ") + u')';
}

QStringList UndoEntry::dropStatements(const Dialect &dialect) const
{
    QStringList statements;
    if (hasRows)
        statements.append("DROP TABLE IF EXISTS " + dialect.table(rowsTable()));
    if (hasReplaced)
        statements.append("DROP TABLE IF EXISTS " + dialect.table(replacedTable()));
    return statements;
}

std::unique_ptr<UndoStorage> undoStorage(const Project &project, Database &database)
{
    return project.settings.warehouse().driver == Driver::Odbc ? postgresUndoStorage(database)
                                                               : sqliteUndoStorage(database);
}

bool namesInsertingRun(const StoredTable &stored)
{
    if (stored.name.schema().isEmpty())
        return findNamed(stored.columns, "process_id");
    // A plain Table, which has no index, may hold copies of other rows' process ids.
    return !stored.indexes.isEmpty() && findNamed(stored.columns, "insert_process_id");
}

QList<UndoEntry> undoEntries(Database &database, const QString &condition)
{
    QList<UndoEntry> entries;
    if (!database.exists(undoRecords().name))
        return entries;
    for (const Record &record : database.records(
             sql("SELECT process_id, step, table_name, own_rows, own_count, own_above, key_columns, "
                 "CAST(has_rows AS integer), CAST(has_replaced AS integer), obstacle FROM %1 AS t WHERE %2 "
                 "ORDER BY process_id DESC, step DESC",
                 database.dialect().table(undoRecords().name), condition))) {
        const QStringList key = QJsonDocument::fromJson(record[6].toUtf8()).toVariant().toStringList();
        const qsizetype obstacle = obstacleKeys.indexOf(record[9]);
        entries.append(
            {.processId = record[0].toLongLong(),
             .step = record[1].toLongLong(),
             .table = record[2],
             .ownRows = UndoEntry::OwnRows(std::max<qsizetype>(ownRowsKeys.indexOf(record[3]), 0)),
             .ownCount = record[4].toLongLong(),
             .ownAbove = record[5].toLongLong(),
             .key = Names(key.begin(), key.end()),
             .hasRows = record[7] == "1",
             .hasReplaced = record[8] == "1",
             .obstacle = obstacle < 0 ? UndoEntry::Obstacle::Inexact : UndoEntry::Obstacle(obstacle)});
    }
    return entries;
}

QList<UndoEntry> mergedByTable(const QList<UndoEntry> &entries)
{
    QList<UndoEntry> merged;
    for (UndoEntry entry : entries) {
        const auto same = std::ranges::find_if(merged, [&](const UndoEntry &other) {
            return other.processId == entry.processId && other.table == entry.table
                   && other.ownRows == entry.ownRows && other.obstacle == entry.obstacle
                   && entry.ownRows != UndoEntry::OwnRows::All;
        });
        if (same == merged.end()) {
            merged.append(entry);
            continue;
        }
        if (!same->hasRows)
            std::swap(*same, entry);
        if (entry.hasRows)
            same->mergedRows.append(entry.rowsTable());
        if (entry.ownCount > 0)
            same->ownAbove = same->ownCount > 0 ? std::min(same->ownAbove, entry.ownAbove) : entry.ownAbove;
        same->ownCount += entry.ownCount;
        if (same->key != entry.key)
            same->key.clear();
    }
    return merged;
}

void saveUndoEntry(Database &database, const UndoEntry &entry)
{
    database.execute(undoEntryStatement(database.dialect(), entry));
}

void expireUndoRecords(Database &database, int keptRuns)
{
    const Dialect &dialect = database.dialect();
    // Where runs overlap, one that is still writing keeps its records, and so do those after it.
    const qint64 newest = database.number(
        sql("SELECT max(process_id) FROM (SELECT DISTINCT process_id FROM %1 WHERE step > 0 ORDER BY 1 DESC "
            "LIMIT %2 OFFSET %3) AS u WHERE NOT EXISTS (SELECT 1 FROM %4 AS r WHERE r.status = 'running' AND "
            "r.process_id <= u.process_id)",
            dialect.table(undoRecords().name), std::numeric_limits<int>::max(), keptRuns,
            dialect.table(runRecords().name)));
    if (newest == 0)
        return;
    Transaction transaction(database);
    const auto why = keptRuns == 0 ? UndoEntry::Obstacle::Off : UndoEntry::Obstacle::Expired;
    database.executeAll(forgettingUpTo(database, {.processId = newest, .obstacle = why}));
    transaction.commit();
}

QStringList undoForgetting(Database &database, const Name &table, UndoEntry::Obstacle why)
{
    const QList<UndoEntry> entries = undoEntries(database, "step > 0");
    if (entries.isEmpty())
        return {};
    // A run that wrote no row of it may have written its quarantine or watermark.
    QSet<qint64> loadedIt;
    for (const Record &record :
         database.records(sql("SELECT process_id, table_name FROM %1 WHERE process_id >= %2",
                              database.dialect().table(loadRecords().name), entries.last().processId))) {
        if (table == record[1])
            loadedIt.insert(record[0].toLongLong());
    }
    for (const UndoEntry &entry : entries) {
        if (entry.table == table || entry.table == table.text() + "_History"
            || (entry.table.schema().isEmpty() && loadedIt.contains(entry.processId)))
            return forgettingUpTo(database, {.processId = entry.processId, .table = table, .obstacle = why});
    }
    return {};
}

} // namespace starwright
