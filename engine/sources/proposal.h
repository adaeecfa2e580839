#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// Something that a file leaves open, such as the order of day and month.
struct Question
{
    struct Answer
    {
        QString label;
        /// These replace the Source's columns of the same names.
        Columns columns;
        /// Empty if the answer says nothing about it.
        QString decimalSeparator;
    };

    /// A column's `format`, or the Source's `decimalSeparator`.
    enum class Setting { Format, DecimalSeparator };

    QString text;
    QList<Answer> answers;
    Setting setting = Setting::Format;
    Names columns;
};

struct ProposedSource
{
    /// Until its questions are answered, the columns in doubt are text.
    Source source;
    /// The rows of a server are not counted.
    qint64 rowCount = 0;
    QList<Question> questions;
    /// Sentences on what was decided that people should know, such as a totals row that is left out.
    QStringList notes;
};

/// What adding a file would add to a project.
struct Proposal
{
    /// One that the project has already, or a new one with an unused name.
    Connection connection;
    /// One for a text file, one for each sheet of a workbook or table of an SQLite file, named `STG.<name>`
    /// or the next unused name.
    QList<ProposedSource> sources;
};

/// Reads all of a CSV file, workbook or SQLite file and infers its columns. `encoding` is for a file that is
/// not UTF-8; where one is needed and missing, the problem's field is `encoding`.
Result<Proposal> proposeSources(const Project &project, const QString &path, const QString &encoding,
                                Job &job);

/// The same without reading the rows, and so without columns. `previewSource` gives those of the first rows.
Result<Proposal> draftSources(const Project &project, const QString &path, Job &job);

/// Reads all of a Source under its settings, and infers its columns anew. Those that it has only help to find
/// the header. `nullValues`, `skipRows` and `decimalSeparator` are inferred unless they differ from their
/// defaults. The project must have the Source's connection.
Result<ProposedSource> proposeColumns(const Project &project, const Source &source, Job &job);

/// A draft with the columns of all its Sources.
Result<Proposal> completedDraft(Project project, Proposal draft, Job &job);

/// The worksheets of a Source's workbook in their order; none if it reads anything else.
Result<QStringList> sheetNames(const Project &project, const Source &source, Job &job);

Source answered(Source source, const Question::Answer &answer);

} // namespace starwright
