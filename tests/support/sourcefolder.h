#pragma once

#include "engine/sources/proposal.h"
#include "engine/values/value.h"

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
    QString read(const Source &source) const;

    Project project;
    ValueRules rules;

private:
    QTemporaryDir m_folder;
};

/// STG.Data on data.csv, with columns such as `id integer; day date dd/MM/yyyy`.
Source fileSource(const QString &columns);
/// Columns in the spelling that `fileSource` takes.
QString columnsText(const Columns &columns);

} // namespace starwright
