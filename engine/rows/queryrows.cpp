#include "engine/rows/queryrows.h"

#include "engine/rows/resulttypes.h"

namespace starwright {
namespace {

class QueryRows final : public RowSet
{
public:
    QueryRows(std::shared_ptr<Workspace> space, Columns columns, QList<RowQuery> queries)
        : m_space(std::move(space)), m_columns(std::move(columns)), m_queries(std::move(queries)),
          m_isSampled(m_space->resolver.isSampled())
    {
        for (const RowQuery &query : std::as_const(m_queries))
            m_count += *query.count;
    }

    const Columns &columns() const override { return m_columns; }
    qint64 count() const override { return m_count; }
    bool isSampled() const override { return m_isSampled; }

    Result<QList<Row>> fetch(qint64 first, int count, Job &job) override
    {
        return attemptOn(*m_space, job, [&] {
            QList<Row> rows;
            for (const RowQuery &query : std::as_const(m_queries)) {
                if (first < *query.count && rows.size() < count)
                    rows += page(query, first, count - rows.size());
                first = std::max<qint64>(first - *query.count, 0);
            }
            return rows;
        });
    }

private:
    QList<Row> page(const RowQuery &query, qint64 first, qint64 count) const
    {
        // Only the page's values are spelled.
        QStringList inner = {sql("CASE WHEN %1 THEN 1 ELSE 0 END AS ignored", query.isIgnored)};
        QStringList outer = {"ignored"};
        for (const Expression &cell : query.cells + query.oldCells) {
            const QString name = sql("c%1", inner.size());
            inner.append(sql("%1 AS %2", cell.text, name));
            outer.append(m_space->dialect.spelled({name, cell.type}, Spelling::Shown));
        }
        QList<Row> rows;
        for (const Record &record : m_space->database.records(
                 sql("SELECT %1 FROM (SELECT %2 FROM %3 WHERE %4%5 LIMIT %6 OFFSET %7) AS page",
                     commas(outer), commas(inner), query.from, query.condition,
                     query.order.isEmpty() ? QString() : " ORDER BY " + query.order, count, first))) {
            Row &row = rows.emplace_back(Row{.mark = query.mark, .isIgnored = record[0] == "1"});
            for (qsizetype i = 1; i < record.size(); ++i)
                (i <= query.cells.size() ? row.cells : row.oldCells)
                    .append(record[i].isNull() ? Cell() : record[i]);
        }
        return rows;
    }

    std::shared_ptr<Workspace> m_space;
    Columns m_columns;
    QList<RowQuery> m_queries;
    qint64 m_count = 0;
    bool m_isSampled;
};

} // namespace

SharedRows queryRows(const std::shared_ptr<Workspace> &space, const Columns &columns, QList<RowQuery> queries,
                     const QString &search)
{
    for (RowQuery &query : queries) {
        if (!search.isEmpty()) {
            QStringList matches;
            for (const Expression &cell : query.cells + query.oldCells)
                matches.append(
                    space->dialect.contains(space->dialect.spelled(cell, Spelling::Shown), search));
            query.condition = allOf({query.condition, anyOf(matches)});
            query.count.reset();
        }
        if (!query.count)
            query.count =
                space->database.number(sql("SELECT count(*) FROM %1 WHERE %2", query.from, query.condition));
    }
    return std::make_shared<QueryRows>(space, columns, std::move(queries));
}

SharedRows inputRows(const std::shared_ptr<Workspace> &space, const Input &input, const QString &search)
{
    RowQuery query{.from = input.relation + " AS t"};
    Columns columns = space->project.declaredColumns(input.name).value_or(Columns());
    if (columns.isEmpty())
        columns = inferredColumns(*space, input, 1000);
    for (qsizetype i = 0; i < input.columns.size(); ++i) {
        // A computed decimal is filled up to the scale in its heading, and never rounded to it.
        const bool isComputedDecimal =
            !input.columns[i].definiteType() && columns[i].type.kind == TypeKind::Decimal;
        query.cells.append({"t." + space->dialect.quoted(input.columns[i].name),
                            isComputedDecimal ? columns[i].type : input.columns[i].type});
    }
    return queryRows(space, columns, {query}, search);
}

} // namespace starwright
