#include "engine/database/qtconnection.h"

#include <QSqlDriver>
#include <QUuid>
#include <QVariant>

namespace starwright {

QtConnection::QtConnection(const QString &driver)
    : m_database(QSqlDatabase::addDatabase(driver, QUuid::createUuid().toString()))
{
    // It belongs to no thread, so that whichever lets go of it last can close it.
    m_database.driver()->moveToThread(nullptr);
}

QtConnection::~QtConnection()
{
    const QString name = m_database.connectionName();
    m_database.close();
    m_database = {};
    QSqlDatabase::removeDatabase(name);
}

void *QtConnection::handle() const
{
    return *static_cast<void *const *>(m_database.driver()->handle().constData());
}

} // namespace starwright
