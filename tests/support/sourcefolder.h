#pragma once

#include "engine/sources/proposal.h"
#include "engine/sources/rowfilter.h"

#include <QTemporaryDir>

namespace starwright {

/// A throw-away project folder with the connections `files` and `db`, for reading Sources from.
class SourceFolder
{
public:
    SourceFolder();

    /// Gives the file's path.
    QString write(const QByteArray &content, const QString &name = "data.csv") const;
    /// Runs statements on the database of `db`, and gives its path.
    QString execute(const QByteArray &sql) const;

    /// The rows as `valueText`, values joined by blanks and rows by ` | `; or the failure's field and
    /// message.
    QString read(const Source &source, Misfits misfits = Misfits::Fail,
                 const std::shared_ptr<RowFilter> &filter = {}) const;
    /// Adds the proposal's connection to the project, so that its Sources can be read.
    Proposal accepted(const QString &path, const QString &encoding = {});

    Project project;
    ValueRules rules;

private:
    QTemporaryDir m_folder;
};

/// STG.Data on data.csv, with columns such as `id integer; day date dd/MM/yyyy`.
Source fileSource(const QString &columns);
/// Columns in the spelling that `fileSource` takes.
QString columnsText(const Columns &columns);

/// `expected` is the rows, or a failure's field in brackets and then parts of its message, joined by `…`.
bool isAsExpected(const QString &actual, const QString &expected);

} // namespace starwright

#define VERIFY_READ(folder, source, expected)                                                                \
    do {                                                                                                     \
        const QString actual = (folder).read(source);                                                        \
        QVERIFY2(isAsExpected(actual, expected), qPrintable(actual.left(600)));                              \
    } while (false)
