#pragma once

#include "engine/rows/preview.h"
#include "ui/results/rowsview.h"

namespace starwright {

/// The rows of an object of a project.
class RowPreview : public RowsView
{
    Q_OBJECT

public:
    explicit RowPreview(QWidget *parent = nullptr);

    /// Shows a Source, Transformation or Table. Give it `Document::inForce` of the project.
    void preview(const Project &project, const Name &node, Extent extent = Extent::Sample,
                 BackgroundJob::Start when = BackgroundJob::Start::AfterPause);
};

} // namespace starwright
