#include "engine/trace/rowimages.h"

namespace starwright {

QString textIn(const RowImage &row, const Name &column)
{
    return row.value(column).value_or(QString());
}

qint64 numberIn(const RowImage &row, const Name &column)
{
    return textIn(row, column).toLongLong();
}

bool areAlike(const RowImage &one, const RowImage &other)
{
    return std::ranges::all_of(
        one.keys(), [&](const Name &column) { return other.value(column, one[column]) == one[column]; });
}

RowImages rowImages(Database &database, const QString &relation, const ResultColumns &columns,
                    const QString &condition, const QString &order)
{
    const Dialect &dialect = database.dialect();
    QStringList values;
    for (const ResultColumn &column : columns)
        values.append(dialect.spelled({"t." + dialect.quoted(column.name), column.type}, Spelling::Shown));
    RowImages rows;
    for (const Record &record :
         database.records(sql("SELECT %1 FROM %2 AS t WHERE %3%4", commas(values), relation, condition,
                              order.isEmpty() ? order : " ORDER BY " + order))) {
        RowImage &row = rows.emplace_back();
        for (qsizetype i = 0; i < columns.size(); ++i)
            row.insert(columns[i].name, record[i].isNull() ? Cell() : record[i]);
    }
    return rows;
}

std::optional<RecordedChange> recordedChange(Database &database, const UndoEntry &entry,
                                             const QString &condition)
{
    RecordedChange change{entry};
    const bool isWhole = entry.ownRows == UndoEntry::OwnRows::All;
    if (isWhole ? !entry.hasReplaced : !entry.hasRows)
        return change;
    try {
        const QString rows =
            isWhole ? database.dialect().table(entry.replacedTable()) : entry.listedRows(database);
        const ResultColumns columns = isWhole ? database.describe(rows)
                                              : entry.listedColumns(database)
                                                    << ResultColumn{undoSign, Type{TypeKind::Integer}};
        for (RowImage row : rowImages(database, rows, columns,
                                      isWhole ? condition : sql("%1 AND %2 <> 0", condition, undoSign))) {
            const bool isAfter = row.take(undoSign) == "1";
            if (!(isAfter ? change.before : change.after).removeOne(row))
                (isAfter ? change.after : change.before).append(row);
        }
    } catch (const DatabaseFailure &failure) {
        if (failure.cause != DatabaseFailure::Cause::Denied
            && failure.cause != DatabaseFailure::Cause::Statement)
            throw;
        return {};
    }
    return change;
}

} // namespace starwright
