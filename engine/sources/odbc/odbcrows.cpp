#include "engine/sources/odbc/odbcrows.h"

#include "engine/database/sqltext.h"
#include "engine/sources/headings.h"
#include "engine/sources/odbc/odbccatalogue.h"
#include "engine/sources/odbc/odbcpages.h"
#include "engine/sources/pushdown.h"
#include "model/sql/lexer.h"
#include "model/sql/statements.h"
#include "model/tr.h"

#include <numeric>

namespace starwright {
namespace {

QString onlySelectOf(const Source &source)
{
    const QList<SqlStatement> statements = sqlStatements(source.query);
    const bool storesRows =
        std::ranges::any_of(tokenize(source.query), [](const SqlToken &token) { return token.is("INTO"); });
    if (statements.size() != 1 || storesRows
        || !QStringList{"SELECT", "VALUES", "TABLE", "WITH", "("}.contains(statements[0].verb))
        throw sourceFailure(source, "query", Tr::tr("Its query must be one SELECT without parameters."));
    if (!statements[0].isClosed) {
        throw sourceFailure(
            source, "query",
            Tr::tr("Its query leaves a quote, comment or parenthesis open. Write a quote within "
                   "text as two quotes."));
    }
    return statements[0].text;
}

/// The bare column is compared with constants, so that an index on it serves. Empty if nothing can be left
/// out.
QString odbcRangeCondition(const OdbcField &field, const PushedRange &range, OdbcFamily ways)
{
    const bool isZoned = field.type.kind == TypeKind::TimestampTz;
    if (isZoned && ways == OdbcFamily::Other)
        return {};
    const auto constant = [&](const QString &value, const char *outwards) {
        if (!field.type.isTemporal())
            return value;
        if (ways == OdbcFamily::Other)
            return sql(field.type.kind == TypeKind::Date ? "{d '%1'}" : "{ts '%1'}", value);
        if (!isZoned)
            return literal(value);
        // MariaDB reads it in the session's zone.
        return ways == OdbcFamily::Postgres
                   ? literal(value + "+00")
                   : sql("TIMESTAMP '%1' %2 INTERVAL 1 DAY", value, QString(outwards));
    };
    // Bounds at the ends of the calendar leave out nothing, and may lie beyond a database's own.
    QStringList limits;
    if (!range.least.isEmpty() && (!field.type.isTemporal() || range.least >= "1900"))
        limits.append(field.column + " >= " + constant(range.least, "-"));
    if (!range.beyond.isEmpty() && range.beyond < "9999")
        limits.append(field.column + " < " + constant(range.beyond, "+"));
    if (limits.isEmpty())
        return {};
    QStringList wanted = {allOf(limits), field.column + " IS NULL"};
    // A zero date is a bad row or a NULL, and on no day.
    if (ways == OdbcFamily::MariaDb && field.type.isTemporal())
        wanted.append(field.column + " = 0");
    return anyOf(wanted);
}

class OdbcRows final : public RawRows
{
public:
    OdbcRows(const Connection &connection, Source source, const Job &job, std::optional<OdbcFamily> ways)
        : m_source(std::move(source)), m_query(m_source.table.isEmpty() ? onlySelectOf(m_source) : QString())
    {
        try {
            m_session.emplace(connection, job, ways);
        } catch (const Failure &failure) {
            throw sourceFailure(m_source, "connection", failure.problem.message, failure.problem.details);
        }
        try {
            if (m_query.isEmpty())
                describeTable();
            else
                describe(u'(' + m_query + "\n)");
        } catch (const DatabaseFailure &failure) {
            throw refusal(failure);
        }
        m_kept.resize(m_fields.size());
        std::iota(m_kept.begin(), m_kept.end(), 0);
    }

    void limitTo(const RowFilter &filter)
    {
        const OdbcField &field =
            m_fields.at(Headings(headings()).fieldsOf(m_source, name()).at(filter.column));
        const auto range = pushedRange(filter, m_source.columns.at(filter.column).type, field.type.kind);
        if (range && m_select.verbatim.isEmpty())
            m_select.condition = odbcRangeCondition(field, *range, m_session->ways());
    }

    void keepOnly(std::span<const int> fields) override
    {
        if (m_select.verbatim.isEmpty() && !fields.empty())
            m_kept.assign(fields.begin(), fields.end());
    }

    QStringList headings() const override
    {
        QStringList headings;
        for (const OdbcField &field : m_fields)
            headings.append(field.heading);
        return headings;
    }

    bool next() override
    {
        try {
            if (!m_pages)
                start();
            const bool hasRow = m_pages->next();
            m_row += hasRow;
            return hasRow;
        } catch (const DatabaseFailure &failure) {
            throw failure.cause == DatabaseFailure::Cause::Other ? breakOff(failure) : refusal(failure);
        }
    }

    void copyValues(std::span<const int> fields, std::span<Value> values) const override
    {
        std::ranges::transform(fields, values.begin(), [&, row = m_pages->row()](int field) {
            return m_places[field] < 0 ? Value() : row[m_places[field]];
        });
    }

    qint64 line() const override { return m_row; }
    QString place() const override
    {
        return (m_select.condition.isEmpty() ? Tr::tr("row %1 of %2")
                                             : Tr::tr("row %1 of the latest rows of %2"))
            .arg(QString::number(m_row), name());
    }
    QString name() const override
    {
        return m_query.isEmpty() ? m_source.table : Tr::tr("the query's result");
    }
    std::optional<Type> serverType(int field) const override { return m_fields.at(field).type; }

private:
    void describe(const QString &relation)
    {
        const OdbcFamily ways = m_session->ways();
        // Oracle takes no AS, and SQL Server no query with WITH or ORDER BY in parentheses.
        m_select.relation = relation + " sw_rows";
        m_select.verbatim = ways == OdbcFamily::Other ? m_query : QString();
        m_fields = m_session->waitFor([&] {
            const OdbcStatement statement(
                m_session->connection(),
                !m_select.verbatim.isEmpty()
                    ? m_query
                    : "SELECT * FROM " + m_select.relation
                          + (ways == OdbcFamily::Other ? " WHERE 1 = 0" : " LIMIT 0"));
            if (m_select.verbatim.isEmpty())
                statement.execute();
            else
                statement.prepare();
            return describeOdbcFields(*m_session, statement);
        });
        if (m_fields.isEmpty())
            throw sourceFailure(m_source, m_query.isEmpty() ? "table" : "query",
                                Tr::tr("There are no columns in %1.").arg(name()));
        if (ways == OdbcFamily::Postgres) {
            QStringList aliases;
            while (aliases.size() < m_fields.size())
                aliases.append(sql("f%1", aliases.size()));
            m_select.relation += sql(" (%1)", commas(aliases));
        }
    }

    void describeTable()
    {
        const auto describeAs = [this](const DatabaseTable &table) {
            describe((table.schema.isEmpty() ? QString() : m_session->quoted(table.schema) + u'.')
                     + m_session->quoted(table.name));
            m_table = table;
        };
        try {
            describeAs(DatabaseTable::spelled(m_source.table));
        } catch (const DatabaseFailure &failure) {
            if (failure.cause != DatabaseFailure::Cause::Statement)
                throw;
            m_session->restart();
            const auto meant = tableMeant(m_source.table, OdbcCatalogue(*m_session).tables());
            if (!meant)
                throw;
            // Without a schema it is the server that chooses one.
            describeAs({DatabaseTable::spelled(m_source.table).schema.isEmpty() ? QString() : meant->schema,
                        meant->name});
        }
    }

    void start()
    {
        m_places.assign(m_fields.size(), -1);
        for (const int field : m_kept) {
            m_places[field] = int(m_select.fields.size());
            m_select.fields.append(m_fields[field]);
        }
        if (m_query.isEmpty() && m_session->ways() == OdbcFamily::MariaDb) {
            const QStringList all = headings();
            const QStringList key = OdbcCatalogue(*m_session).keyOf(m_table);
            // Part of a key may be an invisible column.
            if (std::ranges::all_of(key, [&](const QString &column) { return all.contains(column); })) {
                for (const QString &column : key)
                    m_select.key.append(m_fields[all.indexOf(column)]);
            }
        }
        m_pages = odbcPages(*m_session, m_select);
    }

    Failure refusal(const DatabaseFailure &failure) const
    {
        if (!m_query.isEmpty()) {
            return sourceFailure(m_source, "query",
                                 Tr::tr("Its query failed on %1: %2. Correct the query.")
                                     .arg(m_source.connection.text(), failure.reason),
                                 failure.problem.details);
        }
        return sourceFailure(
            m_source, "table",
            Tr::tr("Reading the table %1 of %2 failed: %3. Check the table's name and the connection.")
                .arg(m_source.table, m_source.connection.text(), failure.reason),
            failure.problem.details);
    }

    Failure breakOff(const DatabaseFailure &failure) const
    {
        return sourceFailure(
            m_source, "connection",
            Tr::tr("The read from %1 broke off after %Ln row(s): %2. Check the server, and try again.",
                   nullptr, int(m_row))
                .arg(m_source.connection.text(), failure.reason),
            failure.problem.details);
    }

    Source m_source;
    QString m_query;
    std::optional<OdbcSession> m_session;
    DatabaseTable m_table;
    OdbcFields m_fields;
    std::vector<int> m_kept;
    /// Where each field is in a fetched row; -1 if it is not fetched.
    std::vector<int> m_places;
    OdbcSelect m_select;
    std::unique_ptr<OdbcPages> m_pages;
    qint64 m_row = 0;
};

} // namespace

std::unique_ptr<RawRows> openOdbcRows(const Connection &connection, const Source &source,
                                      const RowFilter *filter, const Job &job, std::optional<OdbcFamily> ways)
{
    auto rows = std::make_unique<OdbcRows>(connection, source, job, ways);
    if (filter)
        rows->limitTo(*filter);
    return rows;
}

} // namespace starwright
