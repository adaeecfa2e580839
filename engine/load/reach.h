#pragma once

#include "engine/load/loadstate.h"
#include "engine/load/window.h"
#include "engine/sources/rowfilter.h"

#include <map>

namespace starwright {

struct Stage;

/// Rows by their day, in its stored form.
using DayCounts = std::map<std::string, qint64, std::less<>>;

/// Which rows of its input a load reads tonight: all, a window's, or those from the watermark on.
class Reach
{
public:
    explicit Reach(const LoadContext &context);

    const std::optional<Window> &window() const { return m_window; }
    const LoadState &state() const { return m_state; }
    /// Whether a value of the range column is within reach.
    QString holds(const QString &value) const;
    /// The same, or NULL: such a row is read, and is a bad one.
    QString admits(const QString &value) const;
    /// Whether the table's row `t` is one that the staged rows replace.
    QString replaces(const QString &stage) const;
    /// The same, by its `snapshot_date` alone.
    QString replacesDay(const QString &stage) const;

    /// Opens the input. If no other load of the run reads it, a Source's reader passes over rows out of
    /// reach.
    Input open(LoadContext &context, bool isOnlyReader);
    /// Whether the reader leaves out all that `admits` would.
    bool isLeftToReader() const { return m_isLeftToReader; }
    /// Why a row out of reach could not be read, if there was one.
    std::optional<Problem> misfitOutside() const { return m_filter ? m_filter->firstMisfit : std::nullopt; }

    /// The rows that the reader passed over, if it counted them.
    const DayCounts *passedOver() const { return m_passedOver.get(); }
    bool isPartitionEmpty() const { return m_isPartitionEmpty; }
    /// What to remember once the slices before this day are written.
    LoadState stateBefore(QDate day) const;
    /// What to remember once all of the staged rows are written.
    LoadState stateAfter(const Stage &stage) const;

private:
    std::shared_ptr<RowFilter> filterFor(const Source &source);

    const LoadContext &m_context;
    bool m_isPartitionEmpty;
    LoadState m_state;
    std::optional<Window> m_window;
    /// In the fixed spelling; empty where there is no bound.
    QString m_low;
    QString m_high;
    std::shared_ptr<RowFilter> m_filter;
    std::shared_ptr<DayCounts> m_passedOver;
    bool m_isLeftToReader = false;
};

} // namespace starwright
