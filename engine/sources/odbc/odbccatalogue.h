#pragma once

#include "engine/sources/odbc/odbcsession.h"
#include "engine/sources/tablecatalogue.h"

namespace starwright {

class OdbcCatalogue final : public TableCatalogue
{
public:
    explicit OdbcCatalogue(OdbcSession &session) : m_session(session) {}

    DatabaseTables tables() override;
    QStringList keyOf(const DatabaseTable &table) override;
    QList<ForeignKeyPart> foreignKeysOf(const DatabaseTable &table) override;

private:
    QList<Record> ask(const std::function<SQLRETURN(SQLHANDLE)> &call);
    QList<Record> askMariaDb(const char *columns, const DatabaseTable &table, const char *condition);

    OdbcSession &m_session;
};

} // namespace starwright
