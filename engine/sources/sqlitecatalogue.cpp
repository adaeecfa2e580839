#include "engine/sources/sqlitecatalogue.h"

#include "engine/database/sqltext.h"
#include "engine/sources/sqliterows.h"
#include "engine/values/conversion.h"

namespace starwright {

QList<QStringList> SqliteCatalogue::ask(const QString &select) const
{
    SqliteRows rows(m_path, {.name = m_connection, .connection = m_connection, .query = select}, m_job);
    const qsizetype width = rows.headings().size();
    QList<QStringList> records;
    std::string buffer;
    while (rows.next()) {
        QStringList &record = records.emplace_back();
        for (int field = 0; field < width; ++field)
            record.append(QString::fromUtf8(spelling(rows.value(field), {}, buffer)));
    }
    return records;
}

DatabaseTables SqliteCatalogue::tables()
{
    DatabaseTables tables;
    for (const QStringList &record : ask(R"(SELECT name, type FROM pragma_table_list WHERE schema = 'main'
             AND type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\')"))
        tables.append({{}, record[0], record[1] == "view"});
    return tables;
}

QStringList SqliteCatalogue::keyOf(const DatabaseTable &table)
{
    QStringList key;
    for (const QStringList &record :
         ask(sql("SELECT name FROM pragma_table_info(%1) WHERE pk > 0 ORDER BY pk", literal(table.name))))
        key += record;
    return key;
}

QList<ForeignKeyPart> SqliteCatalogue::foreignKeysOf(const DatabaseTable &table)
{
    QList<ForeignKeyPart> parts;
    for (const QStringList &record : ask(sql(R"(SELECT id, "table", "from", coalesce("to", '')
             FROM pragma_foreign_key_list(%1) ORDER BY id DESC, seq)",
                                             literal(table.name))))
        parts.append({record[0], {{}, record[1]}, record[2], record[3]});
    return parts;
}

} // namespace starwright
