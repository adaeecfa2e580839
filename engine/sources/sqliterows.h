#pragma once

#include "engine/job.h"
#include "engine/sources/rawrows.h"
#include "engine/sources/rowfilter.h"

#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace starwright {

/// The rows of a Source's table or query in an SQLite file, which is never created or changed.
class SqliteRows final : public RawRows
{
public:
    SqliteRows(const QString &path, Source source, const Job &job);

    /// Has the database leave out the rows that are surely out of the filter's bounds. No row must have been
    /// read.
    void limitTo(const RowFilter &filter);

    QStringList headings() const override;
    bool next() override;
    void copyValues(std::span<const int> fields, std::span<Value> values) const override;
    qint64 line() const override { return m_row; }
    QString place() const override;
    QString name() const override;
    QString declaredType(int field) const override;

private:
    void open(const QString &path);
    void prepare(const QByteArray &sql);
    Failure databaseFailure() const;

    Source m_source;
    const Job &m_job;
    QString m_fileName;
    std::unique_ptr<sqlite3, int (*)(sqlite3 *)> m_database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> m_statement;
    qint64 m_row = 0;
    bool m_isLimited = false;
};

} // namespace starwright
