#include "engine/trace/keyevents.h"

#include "engine/deploy/records.h"
#include "engine/load/hashing.h"
#include "engine/load/loadcontext.h"
#include "engine/trace/rowimages.h"
#include "model/tr.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace starwright {
namespace {

using EventKind = TraceEvent::Kind;
using Evidence = TraceEvent::Evidence;

QDateTime momentOfText(const QString &text)
{
    return text == beginningOfTime ? QDateTime() : QDateTime::fromString(text + u'Z', Qt::ISODateWithMs);
}

bool isFlaggedRow(const RowImage &row)
{
    return textIn(row, "delete_flag") == "true";
}

/// Of a Dimension or Fact, whose keys a Fact may use again.
bool isSameKeyedRow(const RowImage &one, const RowImage &other)
{
    return one.value("surrogate_key") == other.value("surrogate_key")
           && one.value("insert_process_id") == other.value("insert_process_id");
}

QList<qint64> updatingRuns(const RowImage &row)
{
    QList<qint64> runs;
    for (const QVariant &run :
         QJsonDocument::fromJson(textIn(row, "update_process_ids").toUtf8()).toVariant().toList())
        runs.append(run.toLongLong());
    return runs;
}

class KeyEvents
{
public:
    KeyEvents(Workspace &space, const Table &table, const QString &key);

    Trace trace;

private:
    RowImages rowsOf(const StoredTable &stored, const QString &condition, const QString &order = {});
    TraceEvent eventBetween(qint64 processId, const RowImage *before, const RowImage *after,
                            Evidence evidence) const;
    QList<TraceEvent> eventsOfVersions(const RowImages &versions) const;
    void addKeyedRows(const RowImages &current);
    void addKeyedRow(const RowImage &last, bool isThere, const QList<RecordedChange> &changes);
    void addPlainRows(RowImages rows);
    void addQuarantine();
    void addWaitingReferences();
    void addRuns();

    Workspace &m_space;
    Database &m_database;
    const Table &m_table;
    const QString m_isOfTable;
    QString m_hasKey;
    /// Those that are shown.
    Columns m_columns;
    /// Newest first.
    QList<UndoEntry> m_entries;
};

KeyEvents::KeyEvents(Workspace &space, const Table &table, const QString &key)
    : trace{table.name, key}, m_space(space), m_database(space.database), m_table(table),
      m_isOfTable("table_name = " + recordKey(table.name)), m_columns(storedDeclaredColumns(table)),
      m_entries(mergedByTable(undoEntries(m_database, "TRUE")))
{
    const StoredTable stored = storedTable(table);
    QList<Expression> parts;
    for (const Name &column : traceKeyColumns(space.project, table))
        parts.append({"t." + space.dialect.quoted(column), findNamed(stored.columns, column)->type});
    m_hasKey =
        sql("%1 = %2", table.kind == TableKind::Plain ? sourceIdOf(space.dialect, parts) : parts[0].text,
            literal(key));
    if (table.hasSnapshotDate())
        m_columns.prepend(*findNamed(stored.columns, "snapshot_date"));

    const RowImages current = rowsOf(stored, m_hasKey, table.isVault() ? "t.load_time" : "");
    trace.rows = current.size();
    if (table.isVault())
        trace.events = eventsOfVersions(current);
    else if (table.isKeyed())
        addKeyedRows(current);
    else
        addPlainRows(current);
    addQuarantine();
    addWaitingReferences();
    addRuns();
}

RowImages KeyEvents::rowsOf(const StoredTable &stored, const QString &condition, const QString &order)
{
    return rowImages(m_database, m_space.tables.read(stored), resultColumns(stored.columns), condition,
                     order);
}

TraceEvent KeyEvents::eventBetween(qint64 processId, const RowImage *before, const RowImage *after,
                                   Evidence evidence) const
{
    const RowImage &row = after ? *after : *before;
    TraceEvent event{.processId = processId, .evidence = evidence};
    if (m_table.isKeyed()) {
        event.sourceSystem = textIn(row, "source_system_id");
        event.day = QDate::fromString(m_table.hasSnapshotDate() ? textIn(row, "snapshot_date") : QString(),
                                      Qt::ISODate);
    }
    for (const Column &column : evidence == Evidence::None ? Columns() : m_columns) {
        const TraceEvent::Change change{column, before ? before->value(column.name) : Cell(),
                                        after ? after->value(column.name) : Cell()};
        const bool isKnown = row.contains(column.name) && (!before || before->contains(column.name));
        if (isKnown && (!before || !after || change.before != change.after))
            event.changes.append(change);
    }
    if (!before || !after)
        event.kind = after ? EventKind::Inserted : EventKind::Deleted;
    else if (m_table.kind != TableKind::Plain && isFlaggedRow(*before) != isFlaggedRow(*after))
        event.kind = isFlaggedRow(*after) ? EventKind::Flagged : EventKind::Returned;
    return event;
}

QList<TraceEvent> KeyEvents::eventsOfVersions(const RowImages &versions) const
{
    QList<TraceEvent> events;
    for (qsizetype i = 0; i < versions.size(); ++i) {
        events.append(eventBetween(numberIn(versions[i], "insert_process_id"),
                                   i == 0 ? nullptr : &versions[i - 1], &versions[i],
                                   m_table.isVault() ? Evidence::Table : Evidence::History));
        if (!m_table.isVault())
            events.last().validFrom = momentOfText(textIn(versions[i], "valid_from"));
    }
    return events;
}

void KeyEvents::addKeyedRows(const RowImages &current)
{
    QList<qint64> runs;
    for (const RowImage &row : current)
        runs += updatingRuns(row);
    QList<RecordedChange> changes;
    for (const UndoEntry &entry : std::as_const(m_entries)) {
        // A Dimension's row names all the runs that wrote it, so the others' records need no reading.
        if (entry.table != m_table.name
            || (m_table.kind == TableKind::Dimension && !runs.contains(entry.processId)))
            continue;
        if (const std::optional<RecordedChange> change = recordedChange(m_database, entry, m_hasKey))
            changes.append(*change);
    }
    RowImages seen = current;
    for (const RowImage &row : current)
        addKeyedRow(row, true, changes);
    for (const RecordedChange &change : std::as_const(changes)) {
        for (const RowImage &row : change.before) {
            if (std::ranges::any_of(seen, [&](const RowImage &other) { return isSameKeyedRow(row, other); }))
                continue;
            seen.append(row);
            addKeyedRow(row, false, changes);
            trace.events.append(eventBetween(change.entry.processId, &row, nullptr, Evidence::UndoRecords));
        }
    }
}

void KeyEvents::addKeyedRow(const RowImage &last, bool isThere, const QList<RecordedChange> &changes)
{
    const auto imageIn = [&](qint64 run, RowImages RecordedChange::*side) -> const RowImage * {
        for (const RecordedChange &change : changes) {
            for (const RowImage &row : change.*side) {
                if (change.entry.processId == run && isSameKeyedRow(row, last))
                    return &row;
            }
        }
        return nullptr;
    };
    const qint64 first = numberIn(last, "insert_process_id");
    const QString isMember = sql("surrogate_key = %1", numberIn(last, "surrogate_key"));
    QList<qint64> runs = updatingRuns(last);
    runs.removeAll(first);
    QList<TraceEvent> events;
    if (m_table.hasHistory())
        events = eventsOfVersions(rowsOf(storedHistory(m_table), isMember, "t.valid_from"));

    // A run's own records are exact, where history may have been corrected since.
    const auto put = [&](TraceEvent event) {
        const auto versions = std::ranges::count(events, event.processId, &TraceEvent::processId);
        const auto version = std::ranges::find(events, event.processId, &TraceEvent::processId);
        if (versions == 0) {
            events.append(event);
        } else if (versions == 1 && event.evidence != Evidence::None && event.kind == version->kind
                   && (version + 1 == events.end() || version[1].processId > event.processId)) {
            event.validFrom = version->validFrom;
            *version = event;
        }
    };
    const RowImage *inserted = runs.isEmpty() ? &last : imageIn(runs.first(), &RecordedChange::before);
    put(eventBetween(first, nullptr, inserted ? inserted : &last,
                     !inserted                      ? Evidence::None
                     : inserted == &last && isThere ? Evidence::Table
                                                    : Evidence::UndoRecords));
    for (const qint64 run : std::as_const(runs)) {
        const RowImage *before = imageIn(run, &RecordedChange::before);
        const RowImage *after = imageIn(run, &RecordedChange::after);
        TraceEvent event = before && after ? eventBetween(run, before, after, Evidence::UndoRecords)
                                           : eventBetween(run, &last, &last, Evidence::None);
        if (event.evidence == Evidence::None && run == runs.last() && isFlaggedRow(last))
            event.kind = EventKind::Flagged;
        put(event);
    }
    if (m_table.kind == TableKind::Dimension
        && m_database.hasRows(m_space.tables.read(placeholderRecords()), allOf({m_isOfTable, isMember})))
        trace.notes.append(Tr::tr("The row is a placeholder, which waits for its Source to deliver it."));
    trace.events += events;
}

/// Such rows do not name their runs, so this goes back through the records from the rows as they are.
void KeyEvents::addPlainRows(RowImages rows)
{
    for (const UndoEntry &entry : std::as_const(m_entries)) {
        if (entry.table != m_table.name)
            continue;
        std::optional<RecordedChange> change = recordedChange(m_database, entry, m_hasKey);
        if (!change || entry.obstacle != UndoEntry::Obstacle::None)
            break;
        const auto takeLike = [](RowImages &from, const RowImage &row) {
            const auto found =
                std::ranges::find_if(from, [&](const RowImage &other) { return areAlike(row, other); });
            const bool isFound = found != from.end();
            if (isFound)
                from.erase(found);
            return isFound;
        };
        if (entry.ownRows == UndoEntry::OwnRows::All) {
            for (const RowImage &row : std::as_const(rows)) {
                if (!takeLike(change->before, row))
                    change->after.append(row);
            }
        }
        for (const RowImage &row : std::as_const(change->after))
            takeLike(rows, row);
        rows += change->before;
        for (qsizetype i = 0; i < std::max(change->before.size(), change->after.size()); ++i) {
            trace.events.prepend(
                eventBetween(entry.processId, i < change->before.size() ? &change->before[i] : nullptr,
                             i < change->after.size() ? &change->after[i] : nullptr, Evidence::UndoRecords));
        }
    }
    for (const RowImage &row : std::as_const(rows))
        trace.events.prepend(
            eventBetween(0, nullptr, &row, trace.events.isEmpty() ? Evidence::Table : Evidence::UndoRecords));
    if (!rows.isEmpty())
        trace.notes.append(Tr::tr("The rows of a plain Table do not name their runs, so nothing is known of "
                                  "those whose undo records are gone."));
}

void KeyEvents::addQuarantine()
{
    const QString condition = allOf({m_isOfTable, "source_id = " + literal(trace.key)});
    RowImages rows = rowsOf(quarantineRecords(), condition, "t.process_id, t.line");
    for (const RowImage &row : trace.rows == 0 ? rows : RowImages()) {
        trace.absences.append({TraceAbsence::Cause::Quarantined,
                               {},
                               Tr::tr("It waits in the quarantine: %1").arg(textIn(row, "reason"))});
    }
    if (trace.rows > 0 && !rows.isEmpty())
        trace.notes.append(Tr::tr("The quarantine holds %n row(s) of this key.", nullptr, int(rows.size())));
    for (const UndoEntry &entry : std::as_const(m_entries)) {
        if (entry.table == quarantineRecords().name)
            rows += recordedChange(m_database, entry, condition).value_or(RecordedChange()).before;
    }
    for (const RowImage &row : std::as_const(rows)) {
        TraceEvent event{.kind = EventKind::Quarantined,
                         .processId = numberIn(row, "process_id"),
                         .day = QDate::fromString(textIn(row, "snapshot_date"), Qt::ISODate),
                         .validFrom = momentOfText(textIn(row, "valid_from")),
                         .evidence = Evidence::Quarantine,
                         .reason = textIn(row, "reason")};
        const QJsonObject values = QJsonDocument::fromJson(textIn(row, "row_values").toUtf8()).object();
        for (const QString &name : values.keys())
            event.changes.append({{name, {}}, {}, values[name].isNull() ? Cell() : values[name].toString()});
        for (const Load &load : m_space.project.loads) {
            if ((load.id.isEmpty() ? load.name : load.id) == textIn(row, "load_id"))
                event.loads = {load.name};
        }
        trace.events.append(event);
    }
}

void KeyEvents::addWaitingReferences()
{
    for (const RowImage &row :
         rowsOf(orphanRecords(), allOf({m_isOfTable, "source_id = " + literal(trace.key)}))) {
        const Column *column = findNamed(m_table.columns, textIn(row, "column_name"));
        if (!column)
            continue;
        trace.notes.append(
            Tr::tr("%1 references the unknown member until %2 has %3.")
                .arg(column->name.text(), column->references.text(), quotedValue(textIn(row, "unmatched"))));
    }
    trace.notes.removeDuplicates();
}

void KeyEvents::addRuns()
{
    QStringList runs = {"0"};
    for (const TraceEvent &event : std::as_const(trace.events))
        runs.append(QString::number(event.processId));
    runs.removeDuplicates();
    const QString condition = sql("process_id IN (%1)", commas(runs));
    QHash<qint64, QDateTime> clocks;
    for (const RowImage &run : rowsOf(runRecords(), condition))
        clocks.insert(numberIn(run, "process_id"), momentOfText(textIn(run, "clock")));
    QHash<qint64, RowImages> steps;
    for (const RowImage &step : rowsOf(loadRecords(), condition, "t.step")) {
        const Load *load = m_space.project.load(textIn(step, "load_name"));
        if (m_table.name == textIn(step, "table_name") || (load && load->into == m_table.name))
            steps[numberIn(step, "process_id")].append(step);
    }

    for (TraceEvent &event : trace.events) {
        event.clock = clocks.value(event.processId);
        if (event.kind == EventKind::Quarantined)
            continue;
        qint64 repaired = 0;
        qint64 changed = 0;
        for (const RowImage &step : steps.value(event.processId)) {
            const Load *load = m_space.project.load(textIn(step, "load_name"));
            const qint64 written =
                numberIn(step, "inserted") + numberIn(step, "updated") + numberIn(step, "deleted");
            if ((load && m_table.isKeyed() && load->sourceSystem != event.sourceSystem)
                || written + numberIn(step, "repaired") == 0)
                continue;
            event.loads.append(textIn(step, "load_name"));
            repaired += numberIn(step, "repaired");
            changed += numberIn(step, "updated");
        }
        const auto findsMember = [](const TraceEvent::Change &change) {
            return change.column.isReference() && change.before == "0";
        };
        if (event.kind == EventKind::Changed && repaired > 0
            && (event.changes.isEmpty() ? changed == 0 : std::ranges::all_of(event.changes, findsMember)))
            event.kind = EventKind::Repaired;
        // Only another Table's Load can have put it there.
        if (event.kind == EventKind::Inserted && m_table.kind == TableKind::Dimension && event.loads.isEmpty()
            && event.clock.isValid())
            event.kind = EventKind::Inferred;
    }
    std::ranges::stable_sort(trace.events, {}, &TraceEvent::processId);

    const auto isCorrected = [](const Column &column) { return column.onChange != OnChange::Version; };
    if (std::ranges::any_of(m_table.columns, isCorrected)
        && std::ranges::count(trace.events, Evidence::History, &TraceEvent::evidence) > 0) {
        Columns corrected = m_table.columns;
        corrected.removeIf(std::not_fn(isCorrected));
        trace.notes.append(
            Tr::tr(
                "History does not keep each earlier value of %1, so older runs may have written other ones.")
                .arg(listed(namesOf(corrected))));
    }
}

} // namespace

Trace storedTrace(Workspace &space, const Table &table, const QString &key)
{
    return KeyEvents(space, table, key).trace;
}

} // namespace starwright
