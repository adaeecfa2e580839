#include "tests/support/sourcefolder.h"

#include "engine/failure.h"
#include "engine/sources/rowreader.h"
#include "tests/support/valuetext.h"

#include <QDir>
#include <QFileInfo>

#include <sqlite3.h>

namespace starwright {

SourceFolder::SourceFolder()
{
    project.folder = m_folder.path();
    project.settings.connections = {{"files", Driver::Files, "."}, {"db", Driver::Sqlite, "data.sqlite"}};
}

QString SourceFolder::write(const QByteArray &content, const QString &name) const
{
    QFile file(m_folder.filePath(name));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(name));
    return file.fileName();
}

QString SourceFolder::execute(const QByteArray &sql) const
{
    QString path = m_folder.filePath("data.sqlite");
    sqlite3 *database = nullptr;
    sqlite3_open(qUtf8Printable(path), &database);
    if (sqlite3_exec(database, sql.constData(), nullptr, nullptr, nullptr) != SQLITE_OK)
        qFatal("%s", sqlite3_errmsg(database));
    sqlite3_close(database);
    return path;
}

QString SourceFolder::read(const Source &source, Misfits misfits,
                           const std::shared_ptr<RowFilter> &filter) const
{
    const auto rows = attempt([&] {
        Job job;
        QStringList texts;
        for (const auto reader = openSource(project, source, rules, job, filter, misfits); reader->next();) {
            QStringList values;
            for (const Value &value : reader->row())
                values.append(valueText(value));
            texts.append(values.join(' '));
        }
        return texts.join(" | ");
    });
    return rows ? *rows : QString("[%1] %2").arg(rows.problem().field, rows.problem().message);
}

Proposal SourceFolder::accepted(const QString &path, const QString &encoding)
{
    Job job;
    const auto proposal = proposeSources(project, path, encoding, job);
    if (!proposal)
        qFatal("%s", qPrintable(proposal.problem().message));
    project.settings.setConnection(proposal->connection);
    return *proposal;
}

bool isAsExpected(const QString &actual, const QString &expected)
{
    if (!expected.startsWith('['))
        return actual == expected;
    return std::ranges::all_of(expected.split("…"),
                               [&](const QString &part) { return actual.contains(part); });
}

Source fileSource(const QString &columns)
{
    Source source{.name = "STG.Data", .connection = "files", .file = "data.csv"};
    for (const QString &column : columns.split("; ")) {
        source.columns.append({.name = column.section(' ', 0, 0),
                               .type = *Type::parse(column.section(' ', 1, 1)),
                               .format = column.section(' ', 2)});
    }
    return source;
}

QString columnsText(const Columns &columns)
{
    QStringList texts;
    for (const Column &column : columns)
        texts.append(
            QStringList{column.name.text(), column.type.toString(), column.format}.join(' ').trimmed());
    return texts.join("; ");
}

} // namespace starwright
