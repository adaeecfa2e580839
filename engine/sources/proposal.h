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

    QString text;
    QList<Answer> answers;
};

struct ProposedSource
{
    /// Until its questions are answered, the columns in doubt are text.
    Source source;
    qint64 rowCount = 0;
    QList<Question> questions;
};

/// What adding a file would add to a project.
struct Proposal
{
    /// One that the project has already, or a new one with an unused name.
    Connection connection;
    /// One for a text file, one for each table of an SQLite file, named `STG.<name>` or the next unused name.
    QList<ProposedSource> sources;
};

/// Reads all of a CSV or SQLite file and infers its columns. `encoding` is for a file that is not UTF-8;
/// where one is needed and missing, the problem's field is `encoding`.
Result<Proposal> proposeSources(const Project &project, const QString &path, const QString &encoding,
                                Job &job);

Source answered(Source source, const Question::Answer &answer);

} // namespace starwright
