#include "engine/rows/queryrows.h"

#include "engine/rows/choicesql.h"
#include "engine/rows/resulttypes.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// So many rows are read before any are counted, and can be fetched while that goes on.
constexpr qint64 headRows = 200;

/// A scratch table of chosen rows, which may be dropped once nobody holds this.
using Lease = std::shared_ptr<const QString>;
using Leases = QList<Lease>;

/// The cells as `sw_c1`, `sw_c2` and so on, after whether the row is ignored.
QString innerSelect(const RowQuery &query)
{
    QStringList values = {sql("CASE WHEN %1 THEN 1 ELSE 0 END AS sw_ignored", query.isIgnored)};
    for (const Expression &cell : query.cells + query.oldCells)
        values.append(sql("%1 AS sw_c%2", cell.text, values.size()));
    return sql("SELECT %1 FROM %2 WHERE %3%4", commas(values), query.from, query.condition,
               query.order.isEmpty() ? QString() : " ORDER BY " + query.order);
}

/// The same query, of a relation that has the rows of its `innerSelect`.
RowQuery readingFrom(const QString &relation, RowQuery query)
{
    int place = 0;
    for (QList<Expression> *cells : {&query.cells, &query.oldCells}) {
        for (Expression &cell : *cells)
            cell.text = sql("t.sw_c%1", ++place);
    }
    return {.from = relation + " AS t",
            .cells = query.cells,
            .oldCells = query.oldCells,
            .mark = query.mark,
            .isIgnored = "t.sw_ignored = 1"};
}

QString markWords(const RowQuery &query)
{
    const QMap<Mark, QString> words = {{Mark::Insert, Tr::tr("Insert")},
                                       {Mark::Update, Tr::tr("Update")},
                                       {Mark::Delete, Tr::tr("Delete")},
                                       {Mark::Unchanged, Tr::tr("Unchanged")}};
    const QString word = words[*query.mark];
    return sql("CASE WHEN %1 THEN %2 ELSE %3 END", query.isIgnored, literal(Tr::tr("%1, Ignored").arg(word)),
               literal(word));
}

class QueryRows final : public RowSet
{
public:
    /// With `copies`, the rows are copied to scratch space as they are counted, so that no later page has to
    /// search or sort again.
    QueryRows(std::shared_ptr<Workspace> space, Columns columns, QList<RowQuery> queries, Counting counting,
              std::shared_ptr<Leases> copies = {})
        : m_space(std::move(space)), m_columns(std::move(columns)), m_queries(std::move(queries)),
          m_isSampled(m_space->resolver.isSampled()),
          m_hasMarks(!m_queries.isEmpty() && m_queries.first().mark), m_isCopied(copies),
          m_copies(copies ? std::move(copies) : std::make_shared<Leases>())
    {
        if (counting == Counting::Now) {
            finishCounting();
            return;
        }
        for (const RowQuery &query : std::as_const(m_queries)) {
            if (m_head.size() <= headRows)
                m_head += page(query, 0, headRows + 1 - m_head.size());
        }
        m_isCounted = m_headIsAll = m_head.size() <= headRows;
        m_count = std::min<qint64>(m_head.size(), headRows);
    }

    const Columns &columns() const override { return m_columns; }
    qint64 count() const override { return m_count; }
    bool isCounted() const override { return m_isCounted; }
    bool isSampled() const override { return m_isSampled; }

    Result<> countAll(Job &job) override
    {
        return attemptOn(*m_space, job, [&] {
            job.beginStep(m_isCopied ? Tr::tr("Gathering the rows") : Tr::tr("Counting the rows"));
            finishCounting();
            return Done();
        });
    }

    Result<QList<Row>> fetch(qint64 first, int count, Job &job) override
    {
        if (m_headIsAll || (!m_isCounted && first + count <= headRows))
            return m_head.mid(first, count);
        return attemptOn(*m_space, job, [&] {
            finishCounting();
            QList<Row> rows;
            for (const RowQuery &query : std::as_const(m_queries)) {
                if (first < *query.count && rows.size() < count)
                    rows += page(query, first, count - rows.size());
                first = std::max<qint64>(first - *query.count, 0);
            }
            return rows;
        });
    }

    Result<SharedRows> chosen(const RowChoice &choice, Job &job) override
    {
        return attemptOn(*m_space, job, [&]() -> SharedRows {
            job.beginStep(choice.leavesRowsOut() ? Tr::tr("Searching") : Tr::tr("Sorting"));
            QList<RowQuery> queries;
            for (const RowQuery &query : std::as_const(m_queries))
                queries.append(withChoice(query, choice, m_columns, m_space->dialect));
            auto rows =
                std::make_shared<QueryRows>(m_space, m_columns, queries, Counting::WhenAsked, m_copies);
            rows->m_held = m_held;
            return rows;
        });
    }

    Columns scannedColumns() const override
    {
        return m_hasMarks ? Columns{{Tr::tr("DML Type")}} + m_columns : m_columns;
    }

    Result<> scan(const std::function<void(std::span<const Text>)> &handle, Job &job) override
    {
        return attemptOn(*m_space, job, [&] {
            std::vector<Text> texts;
            for (const RowQuery &query : std::as_const(m_queries)) {
                const RowQuery outer = readingFrom(sql("(%1)", innerSelect(query)), query);
                const QStringList mark = m_hasMarks ? QStringList{markWords(outer)} : QStringList();
                m_space->database.query(
                    sql("SELECT %1 FROM %2", commas(mark + shown(outer.cells)), outer.from),
                    [&](std::span<const Value> row) {
                        texts.clear();
                        for (const Value &value : row) {
                            const auto *text = std::get_if<std::string_view>(&value);
                            texts.push_back(text ? Text(*text) : Text());
                        }
                        handle(texts);
                    });
            }
            return Done();
        });
    }

private:
    QStringList shown(const QList<Expression> &cells) const
    {
        QStringList texts;
        for (const Expression &cell : cells)
            texts.append(m_space->dialect.spelled(cell, Spelling::Shown));
        return texts;
    }

    QList<Row> page(RowQuery query, qint64 first, qint64 count) const
    {
        if (query.isNumbered)
            query.condition = sql("t.sw_position > %1", std::exchange(first, 0));
        // Only the page's values are spelled.
        const RowQuery outer =
            readingFrom(sql("(%1 LIMIT %2 OFFSET %3)", innerSelect(query), count, first), query);
        QList<Row> rows;
        for (const Record &record :
             m_space->database.records(sql("SELECT t.sw_ignored, %1 FROM %2",
                                           commas(shown(outer.cells + outer.oldCells)), outer.from))) {
            Row &row = rows.emplace_back(Row{.mark = query.mark, .isIgnored = record[0] == "1"});
            for (qsizetype i = 1; i < record.size(); ++i)
                (i <= query.cells.size() ? row.cells : row.oldCells)
                    .append(record[i].isNull() ? Cell() : record[i]);
        }
        return rows;
    }

    void finishCounting()
    {
        if (m_isCounted)
            return;
        qint64 total = 0;
        for (RowQuery &query : m_queries) {
            if (m_isCopied && !query.isNumbered) {
                query = copied(query);
            } else if (!query.count) {
                // SQLite counts without reading rows only where there is no WHERE at all.
                query.count = m_space->database.number(
                    sql("SELECT count(*) FROM %1%2", query.from,
                        query.condition == "TRUE" ? QString() : " WHERE " + query.condition));
            }
            total += *query.count;
        }
        m_count = total;
        m_isCounted = true;
    }

    RowQuery copied(const RowQuery &query)
    {
        Database &database = m_space->database;
        for (qsizetype i = m_copies->size() - 1; i >= 0; --i) {
            if (m_copies->at(i).use_count() == 1)
                database.execute("DROP TABLE IF EXISTS " + *m_copies->takeAt(i));
        }
        const QString table = database.newScratchTable("chosen");
        m_held.append(m_copies->emplace_back(std::make_shared<const QString>(table)));
        ResultColumns untyped = {{"sw_ignored"}};
        while (untyped.size() <= query.cells.size() + query.oldCells.size())
            untyped.append({sql("sw_c%1", untyped.size())});
        RowQuery copy = readingFrom(table, query);
        copy.count = database.materialise(table, untyped, innerSelect(query), {});
        copy.isNumbered = true;
        return copy;
    }

    // What is neither constant nor atomic is guarded by the workspace's mutex.
    const std::shared_ptr<Workspace> m_space;
    const Columns m_columns;
    QList<RowQuery> m_queries;
    const bool m_isSampled;
    const bool m_hasMarks;
    const bool m_isCopied;
    /// Shared by all that were chosen from the same rows.
    const std::shared_ptr<Leases> m_copies;
    Leases m_held;
    /// These two do not change after construction.
    QList<Row> m_head;
    bool m_headIsAll = false;
    std::atomic<qint64> m_count = 0;
    std::atomic<bool> m_isCounted = false;
};

} // namespace

SharedRows queryRows(const std::shared_ptr<Workspace> &space, const Columns &columns, QList<RowQuery> queries,
                     const QString &search, Counting counting)
{
    for (RowQuery &query : queries)
        query = withChoice(query, {.search = search}, columns, space->dialect);
    return std::make_shared<QueryRows>(space, columns, std::move(queries), counting);
}

RowQuery wholeInput(const Workspace &space, const Input &input, const Columns &columns)
{
    RowQuery query{.from = input.relation + " AS t"};
    for (qsizetype i = 0; i < input.columns.size(); ++i) {
        // A computed decimal is filled up to the scale in its heading, and never rounded to it.
        const bool isComputedDecimal =
            !input.columns[i].definiteType() && columns[i].type.kind == TypeKind::Decimal;
        query.cells.append({"t." + space.dialect.quoted(input.columns[i].name),
                            isComputedDecimal ? columns[i].type : input.columns[i].type});
    }
    return query;
}

SharedRows inputRows(const std::shared_ptr<Workspace> &space, const Input &input, const QString &search)
{
    Columns columns = space->project.declaredColumns(input.name).value_or(Columns());
    if (columns.isEmpty())
        columns = inferredColumns(*space, input, 1000);
    return queryRows(space, columns, {wholeInput(*space, input, columns)}, search);
}

} // namespace starwright
