#include "engine/load/scd.h"

#include "engine/load/setaside.h"
#include "model/sql/condition.h"
#include "model/tr.h"
#include "model/vault.h"

namespace starwright {
namespace {

constexpr Type validityType{TypeKind::TimestampTz};
constexpr Type truthType{TypeKind::Boolean};

QString isInForce(const LoadContext &context, InputValues &values)
{
    const Validity &validity = context.shape.validity;
    if (!validity.isCurrent.isEmpty())
        return sql("%1 IS NOT FALSE", values.typed({validity.isCurrent, truthType}, Loss::None).text);
    // A day as the end may mean its first moment or its last.
    const Expression end = values.raw(validity.ends);
    const QString hasEnded = sql("%1 <= %2", values.asOf({validity.ends, end.type}), context.clockLiteral());
    const QString isToCome = sql("%1 > %2", versionBegin(context, values), context.clockLiteral());
    return sql("(%1 OR %2) IS NOT TRUE", hasEnded, isToCome);
}

} // namespace

Names validityNames()
{
    return {"SATZ_ID",  "DAT_VON_HIST", "DAT_BIS_HIST", "valid_from",
            "valid_to", "is_current",   "delete_flag",  "version_key"};
}

Validity validityOf(const Names &inputColumns)
{
    const auto ifThere = [&](const Name &name) { return inputColumns.contains(name) ? name : Name(); };
    const auto hasAll = [&](const Names &names) {
        return std::ranges::all_of(names, [&](const Name &name) { return inputColumns.contains(name); });
    };
    if (hasAll({"SATZ_ID", "DAT_VON_HIST", "DAT_BIS_HIST"}))
        return {.begins = "DAT_VON_HIST", .ends = "DAT_BIS_HIST", .versionKey = "SATZ_ID"};
    if (hasAll({"valid_from", "valid_to", "version_key"}) || hasAll({"valid_from", "valid_to", "is_current"}))
        return {"valid_from", "valid_to", ifThere("is_current"), ifThere("delete_flag"),
                ifThere("version_key")};
    return {};
}

std::pair<Versions, Validity> versionsRead(const Project &project, const Load &load,
                                           const Names &inputColumns)
{
    const Validity validity = validityOf(inputColumns);
    if (!load.validFrom.isEmpty())
        return {Versions::All, {.begins = load.validFrom, .isDeleted = validity.isDeleted}};

    // A Load whose key tells the versions apart wants them all, as rows of their own.
    const Table &table = *project.table(load.into);
    const Names key = load.sourceId + Names{table.hasSnapshotDate() ? load.snapshot : Name()};
    const bool keyTellsVersions = std::ranges::any_of(key, [&](const Name &name) {
        return !name.isEmpty() && Names{validity.begins, validity.ends, validity.versionKey}.contains(name);
    });
    const bool holdsCurrentRows = table.kind == TableKind::Dimension || table.kind == TableKind::Satellite
                                  || ((table.kind == TableKind::Fact || load.pattern == Pattern::Merge)
                                      && readsOnlyVault(project, load));
    if (validity.begins.isEmpty() || keyTellsVersions || !holdsCurrentRows)
        return {Versions::One, {}};
    return {Versions::Current, validity};
}

QString versionBegin(const LoadContext &context, InputValues &values)
{
    return sql("CASE WHEN %1 < %2 THEN %1 END",
               values.typed({context.shape.validity.begins, validityType}, Loss::None).text,
               context.dialect.constant(endOfTime, validityType));
}

QString roleByValidity(const LoadContext &context, InputValues &values)
{
    QString cases;
    if (context.shape.versions == Versions::Current)
        cases += sql(" WHEN NOT (%1) THEN %2", isInForce(context, values), int(RowRole::NotCurrent));
    if (const Name &flag = context.shape.validity.isDeleted; !flag.isEmpty())
        cases += sql(" WHEN %1 THEN %2", values.typed({flag, truthType}, Loss::None).text,
                     int(RowRole::AnnouncesDelete));
    return cases.isEmpty() ? QString("0") : sql("CASE%1 ELSE 0 END", cases);
}

void settleLastDays(const LoadContext &context, const Stage &stage)
{
    if (context.shape.versions != Versions::Current || !context.shape.validity.isCurrent.isEmpty())
        return;
    context.database.execute(sql(
        "UPDATE %1 SET sw_role = %2 WHERE sw_position IN (SELECT sw_position FROM (SELECT sw_position, "
        "sw_from, max(sw_from) OVER (PARTITION BY %3) AS sw_latest FROM %1 WHERE sw_role <> %2) AS s WHERE "
        "sw_from < sw_latest)",
        stage.table, int(RowRole::NotCurrent), commas(stagedNames(context.shape.keys()))));
}

void keepCurrentVersions(LoadContext &context, Stage &stage)
{
    setAside(context, stage, ChainStep::Scd, SetAside::Fate::Dropped,
             {stage.plays(RowRole::NotCurrent), literal(Tr::tr("It is not the key's current version."))});
    stage.identity.removeAll("sw_from");
    stage.mayRepeat = true;
}

Names inputsInCondition(const Shape &shape, const QString &condition)
{
    Names inputs;
    for (const Name &name : namesInCondition(condition)) {
        if (const NamedValue *named = findNamed(shape.named, name))
            inputs.append(named->input.name);
    }
    return inputs;
}

QString isOfInputWith(const Shape &shape, const QString &number, const Names &columns)
{
    QStringList conditions;
    for (qsizetype i = 0; i < shape.partColumns.size(); ++i) {
        if (std::ranges::all_of(columns,
                                [&](const Name &name) { return shape.partColumns[i].contains(name); }))
            conditions.append(sql("%1 = %2", number, i));
    }
    return conditions.size() == shape.partColumns.size() ? QString("TRUE") : anyOf(conditions);
}

} // namespace starwright
