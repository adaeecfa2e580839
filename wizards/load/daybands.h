#pragma once

#include "engine/load/window.h"
#include "wizards/load/loadeffect.h"

namespace starwright {

/// One day of a Fact, or several that each pattern treats alike.
struct DayBand
{
    QString title;
    QString note;
    MarkCounts counts;
    /// Whether a periodic Load reaches it tonight.
    bool isInWindow = false;
};

/// A Fact's compared days, set against the window of a periodic Load that has not run yet.
class DayForecast
{
public:
    /// `effect` has `days`. Only the periodic settings of `load` count, not its pattern.
    DayForecast(const LoadEffect &effect, const Load &load, Snapshot snapshot);

    /// Newest first. Days with changes are the first to get a band of their own.
    QList<DayBand> bands() const;
    /// The marked rows that a pattern reaches tonight.
    MarkCounts reachedBy(Pattern pattern) const;
    /// The window of a night on which the Table has rows already.
    const Window &usualWindow() const { return m_usual; }
    /// Of the input's rows; not valid if it has none.
    QDate latestDay() const;

private:
    bool isInWindow(QDate day) const;

    QList<MarkedDay> m_marked;
    Window m_usual;
    Window m_tonight;
};

/// Such as "6 May 1998".
QString fullDayText(QDate day);

} // namespace starwright
