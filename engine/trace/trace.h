#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

#include <QDateTime>

namespace starwright {

/// One thing that a run did to a key.
struct TraceEvent
{
    enum class Kind { Inserted, Inferred, Changed, Flagged, Returned, Repaired, Deleted, Quarantined };
    /// What still holds its values.
    enum class Evidence { None, Table, History, UndoRecords, Quarantine };

    struct Change
    {
        /// With the type that is stored.
        Column column;
        Cell before;
        Cell after;
    };

    Kind kind = Kind::Changed;
    /// 0 for a row of a plain Table that is older than the undo records.
    qint64 processId = 0;
    /// The run's, in UTC.
    QDateTime clock;
    /// The run's Loads that can have done it.
    Names loads;
    /// Which of the key's rows it is about, where the Table tells them apart by these.
    QString sourceSystem;
    QDate day;
    /// Of a version that history holds; not valid if it holds from the beginning.
    QDateTime validFrom;
    Evidence evidence = Evidence::None;
    /// A new row has only `after` and a deleted one only `before`, for all columns. Else these are the
    /// columns that differ.
    QList<Change> changes;
    /// Why it was quarantined.
    QString reason;

    bool hasBefore() const
    {
        return kind != Kind::Inserted && kind != Kind::Inferred && kind != Kind::Quarantined;
    }
    bool hasAfter() const { return kind != Kind::Deleted; }
};

/// Why a Table lacks a key.
struct TraceAbsence
{
    enum class Cause {
        Quarantined,
        Deduplicated,
        OutsideWindow,
        BeforeWatermark,
        NotInSource,
        NotCurrent,
        AnnouncesDelete,
        Ignored,
        NotLoadedYet,
        Unknown
    };

    Cause cause = Cause::Unknown;
    Name load;
    QString sentence;
};

struct Trace
{
    Name table;
    /// As it is stored: with tokens for personal data, and in a vault the hash key.
    QString key;
    /// How many rows of the Table have it, flagged ones too.
    qint64 rows = 0;
    /// Oldest first.
    QList<TraceEvent> events;
    /// Only if it has no row.
    QList<TraceAbsence> absences;
    /// Sentences on what waits for the key, and on what the warehouse no longer knows of it.
    QStringList notes;

    bool hasSeveralSystems() const;
};

/// The stored columns whose values, joined as in a Source ID, are the key that a Table is traced by. None if
/// its rows have no key.
Names traceKeyColumns(const Project &project, const Table &table);
/// The texts of such columns as one key.
QString sourceIdOfParts(QStringList parts);
/// Why there can be no trace of this name, which may also be that of a Table's history or views.
std::optional<Problem> traceRefusal(const Project &project, const Name &name);

/// `key` is a Source ID, in clear or as it is stored; in a vault, the business key or the hash key. It never
/// writes, and reads Sources only for a key that the Table lacks. A personal key is part of no statement.
Result<Trace> traceKey(const Project &project, const Name &name, const QString &key, Job &job);

/// "Flagged as deleted", and the word for JSON.
QString labelOf(TraceEvent::Kind kind);
QString traceKeyword(TraceEvent::Kind kind);
QString traceKeyword(TraceEvent::Evidence evidence);
QString traceKeyword(TraceAbsence::Cause cause);
/// A sentence for an event that shows no values; else empty.
QString remarkOn(const TraceEvent &event);

} // namespace starwright
