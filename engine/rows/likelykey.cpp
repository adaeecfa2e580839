#include "engine/rows/likelykey.h"

#include <QRegularExpression>

namespace starwright {
namespace {

/// Most candidates repeat early, which spares sorting all rows.
constexpr qint64 firstRowsTried = 20'000;

bool isNamedLikeKey(const Name &name)
{
    static const QRegularExpression keyWord(
        R"((?i:(^|[^a-z])(id|key|code|no|nr|num|number|line|pos|position|sku)$)|[a-z](ID|Id|Key|Code|No|Nr|Number)$)");
    return keyWord.match(name.text()).hasMatch();
}

class KeyFinder
{
public:
    KeyFinder(Workspace &space, QString relation) : m_space(space), m_relation(std::move(relation)) {}

    /// The first `size` of the candidates that tell all rows apart, earlier ones preferred.
    Names find(const Names &candidates, int size, const Names &chosen = {}) const
    {
        if (size == 0)
            return isUnique(chosen, firstRowsTried) && isUnique(chosen, std::numeric_limits<qint64>::max())
                       ? chosen
                       : Names();
        for (qsizetype i = 0; i + size <= candidates.size(); ++i) {
            if (Names key = find(candidates.mid(i + 1), size - 1, chosen + Names{candidates[i]});
                !key.isEmpty())
                return key;
        }
        return {};
    }

private:
    bool isUnique(const Names &columns, qint64 rows) const
    {
        return !m_space.database.hasRows(
            sql("(SELECT 1 FROM (SELECT %1 FROM %2 AS t LIMIT %3) AS t GROUP BY %1 HAVING count(*) > 1)",
                commas(m_space.dialect.quotedAll(columns)), m_relation, rows),
            "TRUE");
    }

    Workspace &m_space;
    QString m_relation;
};

} // namespace

FilledCounts countFilled(Workspace &space, const Input &input)
{
    QStringList counts = {"count(*)"};
    for (const ResultColumn &column : input.columns)
        counts.append(sql("count(%1)", space.dialect.quoted(column.name)));
    const QList<qint64> values =
        space.database.numbers(sql("SELECT %1 FROM %2 AS t", commas(counts), input.relation));
    FilledCounts filled{.rows = values[0]};
    for (qsizetype i = 0; i < input.columns.size(); ++i) {
        if (values[i + 1] < filled.rows)
            filled.columnsWithNulls.append(input.columns[i].name);
    }
    return filled;
}

Names likelyKeyOf(Workspace &space, const Input &input, const Columns &columns, const Names &columnsWithNulls)
{
    Names named;
    Names all;
    for (const Column &column : columns) {
        const TypeKind kind = column.type.kind;
        if (columnsWithNulls.contains(column.name)
            || !(kind == TypeKind::Text || kind == TypeKind::Integer || column.type.isTemporal()))
            continue;
        all.append(column.name);
        if (isNamedLikeKey(column.name))
            named.append(column.name);
    }
    // Two columns that are called keys beat one that happens not to repeat.
    const KeyFinder finder(space, input.relation);
    for (const auto &[candidates, size] : {std::pair{named.mid(0, 8), 1},
                                           {named.mid(0, 6), 2},
                                           {all.mid(0, 12), 1},
                                           {all.mid(0, 6), 2},
                                           {named.mid(0, 5), 3},
                                           {all.mid(0, 5), 3}}) {
        if (Names key = finder.find(candidates, size); !key.isEmpty())
            return key;
    }
    return {};
}

} // namespace starwright
