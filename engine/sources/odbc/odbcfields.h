#pragma once

#include "engine/sources/odbc/odbcsession.h"

namespace starwright {

/// A column of a table or query, and the way to fetch it without loss.
struct OdbcField
{
    QString heading;
    /// The nearest type. A decimal whose size the database leaves open has the precision 0.
    Type type;
    /// SQL for the column of the relation `sw_rows`.
    QString column;
    /// SQL for what is fetched.
    QString fetched;
    SQLSMALLINT cType = SQL_C_WCHAR;
    /// The most bytes of a value; 0 if it may be long.
    SQLLEN mostBytes = 0;
    /// Whether a real has single precision. It is fetched as a double all the same, because drivers disagree
    /// on the size of a float.
    bool isSingle = false;
};

using OdbcFields = QList<OdbcField>;

/// The columns of a statement that has been prepared or executed.
OdbcFields describeOdbcFields(const OdbcSession &session, const OdbcStatement &statement);

} // namespace starwright
