#pragma once

#include "model/project.h"
#include "ui/document/backgroundjob.h"

namespace starwright {

class Document;

/// Counts the rows of the Sources that are files or tables of an SQLite file, in the background. It calls no
/// server and runs no query.
class SourceCounter : public QObject
{
    Q_OBJECT

public:
    /// Counting stops one past this.
    static constexpr qint64 mostRows = 100'000;

    explicit SourceCounter(const Document &document);

    /// A Source that cannot be read has none.
    const QHash<Name, qint64> &counts() const { return m_counts; }
    /// For when the files may have changed.
    void recount();

signals:
    void counted();

private:
    void countChanged();

    const Document &m_document;
    QHash<Name, qint64> m_counts;
    /// What each count was taken of.
    QHash<Name, std::pair<Source, Connection>> m_counted;
    BackgroundJob m_job;
};

} // namespace starwright
