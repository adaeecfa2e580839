#pragma once

#include "engine/sources/tablecatalogue.h"

namespace starwright {

class SqliteCatalogue final : public TableCatalogue
{
public:
    SqliteCatalogue(QString path, Name connection, const Job &job)
        : m_path(std::move(path)), m_connection(std::move(connection)), m_job(job)
    {}

    DatabaseTables tables() override;
    QStringList keyOf(const DatabaseTable &table) override;
    QList<ForeignKeyPart> foreignKeysOf(const DatabaseTable &table) override;

private:
    QList<QStringList> ask(const QString &select) const;

    QString m_path;
    Name m_connection;
    const Job &m_job;
};

} // namespace starwright
