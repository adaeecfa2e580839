#include "engine/deploy/stakes.h"

#include "engine/deploy/records.h"
#include "engine/deploy/rekeying.h"
#include "engine/load/hashing.h"
#include "engine/load/loadcontext.h"
#include "model/choices.h"
#include "model/tr.h"

namespace starwright {
namespace {

Plan::Change risking(Plan::Change change, Plan::Stake stake, qint64 count, const QString &consequence)
{
    if (count > 0) {
        change.risk = Plan::Risk::Loss;
        change.stake = stake;
        change.atStake = count;
        change.consequence = consequence;
    }
    return change;
}

/// In the Table and its history.
qint64 countValues(PlanDraft &draft, const Migration &migration, const Name &column,
                   QString ColumnMove::*condition)
{
    qint64 count = 0;
    for (const TableMove *move : {&migration.table, &migration.history}) {
        if (const ColumnMove *kept = move->target(column); kept && !(kept->*condition).isEmpty())
            count += countOwnRows(draft, migration, *move, kept->*condition);
    }
    return count;
}

QString misfitExamples(PlanDraft &draft, const Migration &migration, const Name &column)
{
    for (const TableMove *move : {&migration.table, &migration.history}) {
        const ColumnMove *kept = move->target(column);
        if (!kept || kept->isMisfit.isEmpty() || migration.tokenises())
            continue;
        const Dialect &dialect = draft.dialect;
        QStringList examples;
        for (const Record &record : draft.database.records(
                 sql("SELECT DISTINCT %1%2, %3 FROM %4 WHERE %5 ORDER BY 1 LIMIT 3",
                     dialect.spelled({dialect.quoted(kept->from.name), kept->from.type}, Spelling::Fixed),
                     dialect.byteOrder(), dialect.spelled({kept->clearValue, kept->to.type}, Spelling::Fixed),
                     dialect.table(move->from), kept->isMisfit)))
            examples += Tr::tr("%1 becomes %2")
                            .arg(quotedValue(record[0]), record[1].isNull() ? QString("NULL") : record[1]);
        if (!examples.isEmpty())
            return u' ' + Tr::tr("For example, %1.").arg(examples.join(", "));
    }
    return {};
}

class KeyJudge
{
public:
    KeyJudge(PlanDraft &draft, const Migration &migration)
        : m_draft(draft), m_migration(migration), m_was(migration.was->table), m_now(migration.now.table),
          m_name(m_now.name.text())
    {}

    void judgeSourceId(const SourceIdMove &move);
    void judgeKeys();
    void judgeGrain();
    void judgeHashKeys();

    QList<Plan::Change> changes;

private:
    qint64 count(const QString &condition = "TRUE")
    {
        return countOwnRows(m_draft, m_migration, m_migration.table, condition);
    }
    bool hasRecords(const StoredTable &records, const QString &condition = "TRUE");
    void refuseRepeats(const QString &field, const QString &key, const QStringList &others);
    void refuseStrays(const Migration *owner, const Name &column);

    PlanDraft &m_draft;
    const Migration &m_migration;
    const Table &m_was;
    const Table &m_now;
    const QString m_name;
};

bool KeyJudge::hasRecords(const StoredTable &records, const QString &condition)
{
    return m_draft.database.hasRows(m_draft.dialect.table(records.name),
                                    allOf({"table_name = " + recordKey(m_was.name), condition}));
}

void KeyJudge::refuseRepeats(const QString &field, const QString &key, const QStringList &others)
{
    const QList<Record> repeats = m_draft.database.records(
        sql("SELECT sw_key, count(*) OVER () FROM (SELECT %1 FROM %2 WHERE %3) AS t GROUP BY %4 HAVING "
            "count(*) > 1 ORDER BY 1 LIMIT 10",
            commas(QStringList{key + " AS sw_key"} + others), m_draft.dialect.table(m_was.name),
            m_migration.ownRows(), commas(QStringList{"sw_key"} + others)));
    if (repeats.isEmpty())
        return;
    QStringList keys;
    for (const Record &record : repeats)
        keys += quotedValue(record[0]);
    const qint64 total = repeats[0][1].toLongLong();
    const QString finding =
        m_migration.tokenises()
            ? Tr::tr("With this change %1 would hold %Ln key(s) more than once.", nullptr, plural(total))
                  .arg(m_name)
            : Tr::tr("With this change %1 would hold these keys more than once: %2.")
                  .arg(m_name, someOf(keys, total));
    m_draft.refuse(m_migration, field, finding + u' ' + truncationAdvice());
}

void KeyJudge::judgeSourceId(const SourceIdMove &move)
{
    const QString isOfSystem = "source_system_id = " + literal(move.system);
    const qint64 rows = move.kind != SourceIdMove::Kind::Same || move.unmarks() ? count(isOfSystem) : 0;
    if (rows == 0)
        return;
    if (move.unmarks()) {
        m_draft.refuse(m_migration, "columns",
                       Tr::tr("The Source IDs of %1 hold tokens, which cannot be turned back, so without the "
                              "“pii” mark no row "
                              "would be found again.")
                               .arg(m_name)
                           + u' ' + truncationAdvice());
        return;
    }
    const QString id = newSourceId(m_draft.dialect, m_draft.catalogue, m_migration, Tokens::LeftOut);
    const Plan::Change other{m_now.name,
                             Tr::tr("Change the Source ID of %1 from %2 to %3")
                                 .arg(m_name, listed(namesOf(move.from)), listed(namesOf(move.to)))};
    if (move.kind == SourceIdMove::Kind::Unmatched) {
        changes += risking(
            other, Plan::Stake::Keys, rows,
            Tr::tr(
                "The Table has no columns to make the new one from. Its %Ln row(s) keep the old one, and a "
                "load takes any other for a new row.",
                nullptr, plural(rows)));
    } else if (move.kind == SourceIdMove::Kind::Recomputed) {
        if (hasRecords(placeholderRecords()) || hasRecords(quarantineRecords(), "awaits_member")
            || count(sql("%1 AND %2 IS NULL", isOfSystem, id)) > 0) {
            m_draft.refuse(m_migration, "columns",
                           Tr::tr("The new Source ID, %1, cannot be made for all rows of %2: some have no "
                                  "value for it, are "
                                  "placeholders or wait in the quarantine.")
                                   .arg(listed(namesOf(move.to)), m_name)
                               + u' ' + truncationAdvice());
        }
        changes +=
            risking(other, Plan::Stake::Keys, rows,
                    Tr::tr("%Ln row(s) get a Source ID made of their stored values, and lose the old one.",
                           nullptr, plural(rows)));
    } else if (move.tokenises()) {
        m_draft.tokenised.append(m_now.name);
        changes += risking({m_now.name, Tr::tr("Tokenise the Source IDs of %1").arg(m_name)},
                           Plan::Stake::ClearValues, rows,
                           Tr::tr("%Ln Source ID(s) get tokens for good.", nullptr, plural(rows)));
    } else if (const qint64 respelled = count(sql("%1 AND %2 <> source_id", isOfSystem, id)); respelled > 0) {
        changes += risking({m_now.name, Tr::tr("Spell the Source IDs of %1 by their new type").arg(m_name)},
                           Plan::Stake::Keys, respelled,
                           Tr::tr("%Ln Source ID(s) change, so that the next load finds their rows.", nullptr,
                                  plural(respelled)));
    }
}

void KeyJudge::judgeKeys()
{
    const bool hasOtherKeys = m_now.kind == TableKind::Dimension && m_was.keys != m_now.keys;
    if (!hasOtherKeys && (!m_migration.changesKeys || changes.isEmpty()))
        return;
    const qint64 rows = count();
    const Plan::Change change{m_now.name, hasOtherKeys
                                              ? Tr::tr("Change the keys of %1 from “%2” to “%3”")
                                                    .arg(m_name, keyOf(m_was.keys), keyOf(m_now.keys))
                                              : Tr::tr("Derive the keys of %1 anew").arg(m_name)};
    const QString consequence =
        m_migration.changesKeys ? Tr::tr("%Ln row(s) get another surrogate key. History and the model's "
                                         "references follow, and copies elsewhere do not.",
                                         nullptr, plural(rows))
        : m_now.keys == Keys::Mapped
            ? Tr::tr("%Ln row(s) keep their surrogate keys, and a load fails if it maps others to them.",
                     nullptr, plural(rows))
            : Tr::tr("%Ln row(s) keep their surrogate keys, and new ones no longer come from the source.",
                     nullptr, plural(rows));
    changes += risking(change, Plan::Stake::Keys, rows, consequence);
}

void KeyJudge::judgeGrain()
{
    const auto isByDay = [](const Table &table) { return keyColumns(table).size() > 1; };
    const QString id = newSourceId(m_draft.dialect, m_draft.catalogue, m_migration, Tokens::LeftOut);
    if (m_migration.table.target("source_id")->kind == ColumnMove::Kind::Rekeyed
        || (isByDay(m_was) && !isByDay(m_now)))
        refuseRepeats(m_was.oneRowPerSourceId != m_now.oneRowPerSourceId ? "oneRowPerSourceId"
                      : m_was.snapshot != m_now.snapshot                 ? "snapshot"
                                                                         : "columns",
                      id,
                      isByDay(m_now) ? QStringList{"source_system_id", "snapshot_date"}
                                     : QStringList{"source_system_id"});
    if (!m_was.hasSnapshotDate() || !m_now.hasSnapshotDate())
        return;
    const auto note = [&](const QString &summary, const QString &consequence) {
        const bool isFilled = m_draft.database.hasRows(m_draft.dialect.table(m_was.name), "TRUE");
        changes += {m_now.name,
                    summary,
                    {},
                    isFilled ? Plan::Risk::Notable : Plan::Risk::None,
                    isFilled ? consequence : QString()};
    };
    if (m_was.snapshot != m_now.snapshot) {
        note(Tr::tr("Change the snapshot of %1 from “%2” to “%3”")
                 .arg(m_name, keyOf(m_was.snapshot), keyOf(m_now.snapshot)),
             Tr::tr("Its rows keep their dates, and loads replace other periods from now on."));
    }
    if (isByDay(m_was) && !isByDay(m_now))
        note(Tr::tr("Keep one row per Source ID in %1").arg(m_name),
             Tr::tr("From now on a row that comes with another day is moved there."));
    else if (isByDay(m_now) && !isByDay(m_was))
        note(Tr::tr("Keep a row per Source ID and day in %1").arg(m_name),
             Tr::tr("From now on a row that comes with another day is a new one."));
}

/// A hash key can be made anew only from the row of the hub or link that has it.
void KeyJudge::refuseStrays(const Migration *owner, const Name &column)
{
    const ColumnMove *kept = m_migration.table.target(column);
    if (!owner || !kept || (!owner->changesKeys && owner->way != Migration::Way::Remake))
        return;
    const qint64 strays =
        count(owner->changesKeys
                  ? sql("NOT EXISTS (SELECT 1 FROM %1 AS p WHERE p.hash_key = t.%2)",
                        m_draft.dialect.table(owner->table.from), m_draft.dialect.quoted(kept->from.name))
                  : QString("TRUE"));
    if (strays > 0) {
        m_draft.refuse(
            m_migration, m_now.isHubOrLink() ? "columns" : "parent",
            Tr::tr("The hash keys of %1 change, and for %Ln row(s) of %2 it has no row to make them from.",
                   nullptr, plural(strays))
                    .arg(owner->name().text(), m_name)
                + u' ' + truncationAdvice());
    }
}

void KeyJudge::judgeHashKeys()
{
    refuseStrays(m_draft.migrations.into(m_now.parent), "hash_key");
    QList<Expression> parts;
    for (const Column &column : m_now.isHubOrLink() ? m_now.columns : Columns()) {
        refuseStrays(m_draft.migrations.into(column.references), column.name);
        const ColumnMove *kept = m_migration.table.target(column.name);
        if (!kept || !m_migration.changesKeys)
            continue;
        parts.append({column.isReference() ? m_draft.dialect.quoted(kept->from.name)
                                           : newValue(m_draft.dialect, *kept, Tokens::LeftOut),
                      kept->to.type});
    }
    if (!parts.isEmpty()) {
        const QString key = sourceIdOf(m_draft.dialect, parts);
        if (count(key + " IS NULL") > 0)
            m_draft.refuse(m_migration, "columns",
                           Tr::tr("With this change rows of %1 would lose their key.").arg(m_name) + u' '
                               + truncationAdvice());
        else
            refuseRepeats("columns", key, {});
    }
    if (m_migration.table.target("hash_key")->kind != ColumnMove::Kind::Rekeyed)
        return;
    const qint64 rows = count();
    changes += risking(
        {m_now.name, Tr::tr("Make the hash keys of %1 anew").arg(m_name)}, Plan::Stake::Keys, rows,
        Tr::tr("The hash keys of %Ln row(s) follow what they are made of. Copies outside the model do not.",
               nullptr, plural(rows)));
}

} // namespace

qint64 countOwnRows(PlanDraft &draft, const Migration &migration, const TableMove &move,
                    const QString &condition)
{
    return move.from.isEmpty() ? 0
                               : draft.database.count(draft.dialect.table(move.from),
                                                      allOf({migration.ownRows(), condition}));
}

Plan::Change droppedColumnChange(PlanDraft &draft, const Migration &migration, const Name &column)
{
    const Column *declared = findNamed(migration.was->table.columns, column);
    const bool isKey = declared && declared->isReference() && !migration.was->table.isVault();
    qint64 count = 0;
    for (const TableMove *move : {&migration.table, &migration.history}) {
        if (findNamed(move->dropped, column))
            count += countOwnRows(draft, migration, *move,
                                  draft.dialect.quoted(column) + (isKey ? " <> 0" : " IS NOT NULL"));
    }
    QString consequence =
        migration.history.from.isEmpty()
            ? Tr::tr("%Ln value(s) would be lost.", nullptr, plural(count))
            : Tr::tr("%Ln value(s) would be lost, counting its history.", nullptr, plural(count));
    if (declared && findNamed(migration.table.added, column))
        consequence += u' ' + Tr::tr("What it references has changed, so it starts empty.");
    else if (declared && !migration.table.added.isEmpty())
        consequence +=
            u' ' + Tr::tr("If it was renamed, give the new column the id “%1”.").arg(column.text());
    Plan::Change change = risking(
        {migration.name(), Tr::tr("Drop column %1 of %2").arg(column.text(), migration.name().text())},
        Plan::Stake::Values, count, consequence);
    if ((migration.table.addedByHand + migration.history.addedByHand).contains(column)) {
        change.isDrift = true;
        change.risk = Plan::Risk::Loss;
        change.consequence =
            Tr::tr("It was added by hand. To keep it, add it to the model.") + u' ' + consequence;
    }
    return change;
}

Plan::Change rewrittenColumnChange(PlanDraft &draft, const Migration &migration, const ColumnMove &column)
{
    const QString name = column.to.name.text();
    const QString table = migration.name().text();
    const qint64 count = countValues(draft, migration, name, &ColumnMove::isAtStake);
    const Type type = findNamed(migration.now.table.columns, name)
                          ? findNamed(migration.now.table.columns, name)->type
                          : column.to.type;
    const Plan::Change retype{table,
                              Tr::tr("Change the type of %1 in %2 to %3").arg(name, table, type.toString())};
    if (column.kind == ColumnMove::Kind::Tokenised) {
        if (count > 0)
            draft.tokenised.append(migration.name());
        QString consequence =
            Tr::tr("%Ln clear value(s) would be replaced by tokens, for good.", nullptr, plural(count));
        if (const qint64 misfits = countValues(draft, migration, name, &ColumnMove::isMisfit); misfits > 0)
            consequence += u' '
                           + Tr::tr("%Ln value(s) would first be changed or emptied by the new type.",
                                    nullptr, plural(misfits));
        return risking({table, Tr::tr("Tokenise column %1 of %2").arg(name, table)}, Plan::Stake::ClearValues,
                       count, consequence);
    }
    if (column.kind == ColumnMove::Kind::Unmarked) {
        return risking({table, Tr::tr("Take the “pii” mark off column %1 of %2").arg(name, table)},
                       Plan::Stake::Values, count,
                       Tr::tr("%Ln token(s) cannot be turned back, and would be emptied. Loads bring only "
                              "the values that the "
                              "source still has.",
                              nullptr, plural(count)));
    }
    if (column.kind == ColumnMove::Kind::RetypedTokens) {
        return risking(retype, Plan::Stake::Values, count,
                       Tr::tr("%Ln token(s) cannot be converted. They stay, and may no longer equal those of "
                              "the same values.",
                              nullptr, plural(count)));
    }
    Plan::Change change = retype;
    change.consequence = Tr::tr("All stored values fit.");
    if (count > 0) {
        change = risking(change, Plan::Stake::Values, count,
                         Tr::tr("%Ln value(s) would be changed or emptied.", nullptr, plural(count))
                             + misfitExamples(draft, migration, name));
    }
    if (column.wasRetypedByHand) {
        change.isDrift = true;
        change.risk = std::max(change.risk, Plan::Risk::Notable);
        change.consequence.prepend(Tr::tr("Its type was changed by hand.") + u' ');
    }
    return change;
}

QList<Plan::Change> keyChanges(PlanDraft &draft, const Migration &migration)
{
    KeyJudge judge(draft, migration);
    if (migration.now.table.isVault())
        judge.judgeHashKeys();
    if (migration.now.table.isKeyed()) {
        for (const SourceIdMove &move : migration.sourceIds)
            judge.judgeSourceId(move);
        judge.judgeKeys();
        judge.judgeGrain();
    }
    return judge.changes;
}

QString truncationAdvice()
{
    return Tr::tr("Nothing was changed. Take the change back, or truncate the Table.");
}

} // namespace starwright
