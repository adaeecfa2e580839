#include "engine/trace/trace.h"
#include "model/tr.h"

namespace starwright {

QString labelOf(TraceEvent::Kind kind)
{
    switch (kind) {
    case TraceEvent::Kind::Inserted: return Tr::tr("Inserted");
    case TraceEvent::Kind::Inferred: return Tr::tr("Inserted as a placeholder");
    case TraceEvent::Kind::Changed: return Tr::tr("Changed");
    case TraceEvent::Kind::Flagged: return Tr::tr("Flagged as deleted");
    case TraceEvent::Kind::Returned: return Tr::tr("Back in the source");
    case TraceEvent::Kind::Repaired: return Tr::tr("Repaired");
    case TraceEvent::Kind::Deleted: return Tr::tr("Deleted");
    case TraceEvent::Kind::Quarantined: return Tr::tr("Quarantined");
    }
    Q_UNREACHABLE();
}

QString traceKeyword(TraceEvent::Kind kind)
{
    static const QStringList words = {"inserted", "inferred", "changed", "flagged",
                                      "returned", "repaired", "deleted", "quarantined"};
    return words[int(kind)];
}

QString traceKeyword(TraceEvent::Evidence evidence)
{
    static const QStringList words = {"none", "table", "history", "undoRecords", "quarantine"};
    return words[int(evidence)];
}

QString traceKeyword(TraceAbsence::Cause cause)
{
    static const QStringList words = {"quarantined",  "deduplicated", "outsideWindow",   "beforeWatermark",
                                      "notInSource",  "notCurrent",   "announcesDelete", "ignored",
                                      "notLoadedYet", "unknown"};
    return words[int(cause)];
}

QString remarkOn(const TraceEvent &event)
{
    if (event.evidence != TraceEvent::Evidence::None)
        return event.reason;
    return event.kind == TraceEvent::Kind::Flagged
               ? QString()
               : Tr::tr("Neither history nor undo records hold its values any more.");
}

} // namespace starwright
