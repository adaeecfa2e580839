#include "engine/sources/odbc/odbcpages.h"

#include "engine/database/sqltext.h"
#include "engine/values/conversion.h"
#include "model/tr.h"

namespace starwright {
namespace {

bool hasLongFields(const OdbcFields &fields)
{
    return !std::ranges::all_of(fields, &OdbcField::mostBytes);
}

/// It is up to the driver to stream.
class SinglePage final : public OdbcPages
{
public:
    SinglePage(OdbcSession &session, OdbcSelect select) : OdbcPages(session, std::move(select)) {}

private:
    bool turn() override
    {
        if (m_page)
            return false;
        open(m_select.verbatim.isEmpty() ? m_select.text() : m_select.verbatim);
        return true;
    }
};

/// psqlODBC's own cursor fetches a fixed number of rows, however long they are.
class CursorPages final : public OdbcPages
{
public:
    CursorPages(OdbcSession &session, OdbcSelect select) : OdbcPages(session, std::move(select)) {}

private:
    bool turn() override
    {
        if (!m_page)
            m_session.waitFor([this] {
                return m_session.connection().records("DECLARE sw_source NO SCROLL CURSOR FOR "
                                                      + m_select.text());
            });
        else if (!resize())
            return false;
        open(sql("FETCH %1 FROM sw_source", m_pageRows));
        return true;
    }
};

/// MariaDB's driver holds a whole result, and the server has no cursors for clients. A table with a key of
/// integers is read in the key's order, each page from where the last ended.
class KeyPages final : public OdbcPages
{
public:
    KeyPages(OdbcSession &session, OdbcSelect select) : OdbcPages(session, std::move(select))
    {
        m_select.fields += m_select.key;
    }

private:
    bool turn() override
    {
        if (m_page && !resize())
            return false;
        QStringList order;
        QStringList equal;
        QStringList later;
        for (const OdbcField &field : std::as_const(m_select.key)) {
            if (m_page) {
                std::string buffer;
                const Value last = row().last(m_select.key.size())[order.size()];
                const QString value = QString::fromUtf8(spelling(last, {}, buffer));
                later.append(allOf(equal + QStringList{field.column + " > " + value}));
                equal.append(field.column + " = " + value);
            }
            order.append("sw_rows." + field.column);
        }
        open(sql("%1 ORDER BY %2 LIMIT %3", m_select.text(m_page ? anyOf(later) : QString()), commas(order),
                 m_pageRows));
        return true;
    }
};

/// Any other large result of MariaDB is read in several passes, each of the rows with one remainder of a
/// checksum. Pages by OFFSET would lose rows whenever the server changed their order.
class ChecksumPages final : public OdbcPages
{
public:
    ChecksumPages(OdbcSession &session, OdbcSelect select) : OdbcPages(session, std::move(select)) {}

private:
    static constexpr qint64 bytesOfPass = 96 << 20;
    /// Each pass runs the whole query.
    static constexpr qint64 mostPasses = 32;

    bool turn() override
    {
        if (!m_page) {
            const qint64 few = hasLongFields(m_select.fields) ? 1000 : 20'000;
            open(sql("%1 LIMIT %2", m_select.text(), few));
            if (m_page->rowCount() < few)
                return true;
            measure();
        } else if (m_passes > 0) {
            m_rowsMissing -= m_page->rowsRead();
        }
        if (m_pass < m_passes) {
            open(m_select.text(m_passes == 1 ? QString()
                                             : sql("(%1) % %2 = %3", checksum(), m_passes, m_pass)));
            ++m_pass;
            return true;
        }
        if (m_rowsMissing != 0) {
            throw DatabaseFailure(
                DatabaseFailure::Cause::Other,
                Tr::tr("its rows changed during the read, as those of a query with RAND() or of a "
                       "MyISAM table can"),
                m_select.text());
        }
        return false;
    }

    void measure()
    {
        m_page.reset();
        QStringList sizes = {"32"};
        for (const OdbcField &field : std::as_const(m_select.fields)) {
            const bool isString = field.type.kind == TypeKind::Text || field.type.kind == TypeKind::Binary;
            sizes.append(isString ? sql("coalesce(octet_length(%1), 0) + 2", field.column) : "12");
        }
        const Record totals = m_session.waitFor([&] {
            return m_session.connection()
                .records(sql("SELECT count(*), sum(%1) %2", sizes.join(" + "), m_select.fromAndWhere()))
                .value(0);
        });
        m_rowsMissing = totals.value(0).toLongLong();
        m_passes = std::min(totals.value(1).toLongLong() / bytesOfPass + 1, mostPasses);
    }

    QString checksum() const
    {
        // A sum of reals can differ in its last digit from one pass to the next.
        QStringList terms = {"0"};
        for (const OdbcField &field : m_select.key.isEmpty() ? m_select.fields : m_select.key) {
            if (field.type.kind != TypeKind::Real)
                terms.append(sql("coalesce(crc32(%1), 0)", field.column));
        }
        return terms.join(" + ");
    }

    qint64 m_passes = 0;
    qint64 m_pass = 0;
    qint64 m_rowsMissing = 0;
};

} // namespace

QString OdbcSelect::fromAndWhere(const QString &more) const
{
    QStringList conditions = {condition, more};
    conditions.removeAll(QString());
    return "FROM " + relation + (conditions.isEmpty() ? QString() : " WHERE " + allOf(conditions));
}

QString OdbcSelect::text(const QString &more) const
{
    QStringList values;
    for (const OdbcField &field : fields)
        values.append(field.fetched);
    return sql("SELECT %1 %2", commas(values), fromAndWhere(more));
}

bool OdbcPages::next()
{
    while (!m_page || !m_page->next()) {
        if (!turn())
            return false;
    }
    return true;
}

void OdbcPages::open(const QString &statement)
{
    m_page.emplace(m_session, statement, m_select.fields);
}

bool OdbcPages::resize()
{
    constexpr qint64 bytesOfPage = 8 << 20;
    if (m_page->rowsRead() < m_pageRows)
        return false;
    const qint64 mostRows = std::min<qint64>(4 * m_pageRows, hasLongFields(m_select.fields) ? 5000 : 50'000);
    m_pageRows = std::clamp<qint64>(m_pageRows * bytesOfPage / m_page->bytesRead(), 1, mostRows);
    return true;
}

std::unique_ptr<OdbcPages> odbcPages(OdbcSession &session, OdbcSelect select)
{
    if (session.ways() == OdbcFamily::Postgres)
        return std::make_unique<CursorPages>(session, std::move(select));
    if (session.ways() != OdbcFamily::MariaDb)
        return std::make_unique<SinglePage>(session, std::move(select));
    // In the key's order the server would pass over the index that serves a condition.
    const auto isInteger = [](const OdbcField &field) { return field.type.kind == TypeKind::Integer; };
    if (!select.key.isEmpty() && std::ranges::all_of(select.key, isInteger) && select.condition.isEmpty())
        return std::make_unique<KeyPages>(session, std::move(select));
    return std::make_unique<ChecksumPages>(session, std::move(select));
}

} // namespace starwright
