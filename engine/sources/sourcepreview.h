#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// The first rows of a Source as a load would read them.
struct SourcePreview
{
    struct Cell
    {
        enum class Kind { Fits, Null, Misfit };

        Kind kind = Kind::Null;
        /// The value as it is stored, a decimal at its scale; of a misfit, the text that was read.
        QString text;
    };
    struct Row
    {
        qint64 line = 0;
        QList<Cell> cells;
    };

    /// If it had no columns, it has those that the first rows suggest.
    Source source;
    QList<Row> rows;
    /// What ended the read after these rows, such as a ragged row or an ambiguous date.
    std::optional<Problem> problem;
};

/// Reads no more of a Source than its first rows need. The project must have the Source's connection.
Result<SourcePreview> previewSource(const Project &project, const Source &source, int mostRows, Job &job);

} // namespace starwright
