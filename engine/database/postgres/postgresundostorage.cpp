#include "engine/database/undostorage.h"

namespace starwright {
namespace {

/// Dropping the table is tried and taken back, so that whatever would be left pointing at the old rows, such
/// as a materialized view, stops the swap.
constexpr auto keepingBlock = R"(
DECLARE t regclass := %1; statement text;
BEGIN
    BEGIN
        EXECUTE format('DROP TABLE %s', t);
        RAISE SQLSTATE 'SW001';
    EXCEPTION WHEN SQLSTATE 'SW001' THEN NULL;
    END;
    FOR statement IN SELECT words FROM (
        SELECT CASE contype WHEN 'f' THEN 1 ELSE 2 END, format('ALTER TABLE %s DROP CONSTRAINT %I', t, conname)
        FROM pg_constraint WHERE conrelid = t AND contype IN ('p', 'u', 'x', 'f')
        UNION ALL SELECT 3, format('DROP INDEX IF EXISTS %s', CAST(indexrelid AS regclass)) FROM pg_index WHERE indrelid = t
        UNION ALL SELECT 4, format('DROP TRIGGER %I ON %s', tgname, t) FROM pg_trigger WHERE tgrelid = t AND NOT tgisinternal
        UNION ALL SELECT 4, format('DROP RULE %I ON %s', rulename, t) FROM pg_rewrite WHERE ev_class = t
        UNION ALL SELECT 4, format('ALTER PUBLICATION %I DROP TABLE %s', pubname, t)
        FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid WHERE prrelid = t
    ) AS s (step, words) ORDER BY step LOOP
        EXECUTE statement;
    END LOOP;
    EXECUTE format('ALTER TABLE %s RENAME TO %I', t, %2);
    EXECUTE format('ALTER TABLE %s SET SCHEMA starwright', t);
END)";

class PostgresUndoStorage final : public UndoStorage
{
public:
    explicit PostgresUndoStorage(Database &database) : m_database(database) {}

    bool mayCreateTables() override
    {
        return m_database.number("SELECT CAST(has_schema_privilege('starwright', 'CREATE') AS integer)") == 1;
    }

    QString insertionOrder(const Name &ascendingKey) const override { return ascendingKey.text(); }
    /// A reader whose snapshot is older than a swap finds the new table empty.
    bool swapsUnnoticed(const Name &) override { return false; }

    QStringList keep(const Name &, const QString &replaced, const Name &kept) override
    {
        return {"DO " + literal(sql(keepingBlock, literal(replaced), literal(kept.text())))};
    }

    void lock(const Name &table) override
    {
        m_database.execute(
            sql("LOCK TABLE %1 IN SHARE ROW EXCLUSIVE MODE", m_database.dialect().table(table)));
    }

private:
    Database &m_database;
};

} // namespace

std::unique_ptr<UndoStorage> postgresUndoStorage(Database &database)
{
    return std::make_unique<PostgresUndoStorage>(database);
}

} // namespace starwright
