#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

#include <QObject>

namespace starwright {

class RowsView;

/// Puts Trace into the menu of each row of a view that has a key. It lives as long as the view.
class TraceOffer : public QObject
{
public:
    explicit TraceOffer(RowsView &view);

    /// Says whose rows the view has; anything but a Table has no Trace.
    void setSubject(const Project &project, const Name &node);
    /// The view has rows of the quarantine, which name their Load and Source ID.
    void setQuarantineOf(const Project &project);

private:
    /// The Table and the key, if the row has one.
    std::optional<std::pair<Name, QString>> subjectOf(const Names &columns, const Row &row) const;

    Project m_project;
    /// Nothing for the quarantine.
    std::optional<Name> m_node = Name();
};

} // namespace starwright
