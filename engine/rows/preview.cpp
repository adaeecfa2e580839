#include "engine/rows/preview.h"

#include "engine/rows/queryrows.h"
#include "engine/rows/resulttypes.h"
#include "engine/run/preflight.h"

#include <QRegularExpression>

namespace starwright {
namespace {

constexpr qint64 sampleRows = 20'000;

std::shared_ptr<Workspace> workspaceFor(const Project &project, const Name &node)
{
    if (const Problems errors = errorsOf(project, involvedIn(project, {node}, {})); !errors.isEmpty())
        throw Failure(errors.first());
    return std::make_shared<Workspace>(project, Access::Read);
}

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
            return isUnique(chosen, sampleRows) && isUnique(chosen, std::numeric_limits<qint64>::max())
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

Names likelyKeyOf(Workspace &space, const Input &input, const Profile &profile)
{
    Names named;
    Names all;
    for (const Column &column : profile.columns) {
        const TypeKind kind = column.type.kind;
        if (profile.columnsWithNulls.contains(column.name)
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

} // namespace

Result<SharedRows> openRows(const Project &project, const Name &node, Extent extent, Job &job)
{
    return attempt([&] {
        const std::shared_ptr<Workspace> space = workspaceFor(project, node);
        const Database::Watch watch(space->database, &job);
        if (extent == Extent::Sample)
            space->resolver.sample(sampleRows);
        const Input input = space->resolver.frozen(space->resolver.open(node, job));
        Columns columns = project.declaredColumns(node).value_or(Columns());
        if (columns.isEmpty())
            columns = inferredColumns(*space, input, std::numeric_limits<qint64>::max());
        return queryRows(space, columns, {wholeInput(*space, input, columns)}, {}, Counting::WhenAsked);
    });
}

Result<Profile> profileRows(const Project &project, const Name &node, Job &job)
{
    return attempt([&] {
        const std::shared_ptr<Workspace> space = workspaceFor(project, node);
        const Database::Watch watch(space->database, &job);
        const Input input = space->resolver.frozen(space->resolver.open(node, job));

        QStringList counts = {"count(*)"};
        for (const ResultColumn &column : input.columns)
            counts.append(sql("count(%1)", space->dialect.quoted(column.name)));
        const QList<qint64> values =
            space->database.numbers(sql("SELECT %1 FROM %2 AS t", commas(counts), input.relation));
        Profile profile{.columns = inferredColumns(*space, input, values[0]), .rowCount = values[0]};
        for (qsizetype i = 0; i < input.columns.size(); ++i) {
            if (values[i + 1] < profile.rowCount)
                profile.columnsWithNulls.append(input.columns[i].name);
        }
        profile.likelyKey = likelyKeyOf(*space, input, profile);
        return profile;
    });
}

} // namespace starwright
