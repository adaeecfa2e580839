#pragma once

#include "engine/sources/odbc/odbcfetch.h"

namespace starwright {

/// What is to be read.
struct OdbcSelect
{
    OdbcFields fields;
    /// What stands after FROM.
    QString relation;
    /// Empty for all rows.
    QString condition;
    /// The columns of the table's primary key, if that is known.
    OdbcFields key;
    /// If this is set, it is sent as it is in place of the others' SELECT.
    QString verbatim;

    /// `more` is a further condition.
    QString text(const QString &more = {}) const;
    QString fromAndWhere(const QString &more = {}) const;
};

/// The rows of a SELECT, by as many statements as it takes to keep the driver from holding them all.
class OdbcPages
{
public:
    virtual ~OdbcPages() = default;

    bool next();
    std::span<const Value> row() const { return m_page->row(); }

protected:
    OdbcPages(OdbcSession &session, OdbcSelect select) : m_session(session), m_select(std::move(select)) {}

    /// Opens the first or next page; false if there is none.
    virtual bool turn() = 0;
    void open(const QString &statement);
    /// Chooses the next page's rows by the size of the last's. False if that was not full.
    bool resize();

    OdbcSession &m_session;
    OdbcSelect m_select;
    std::optional<OdbcFetch> m_page;
    qint64 m_pageRows = 100;
};

std::unique_ptr<OdbcPages> odbcPages(OdbcSession &session, OdbcSelect select);

} // namespace starwright
