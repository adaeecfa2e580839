#include "engine/deploy/recordwrites.h"

#include "engine/deploy/records.h"
#include "engine/deploy/rekeying.h"
#include "engine/deploy/storedvalues.h"
#include "model/graph.h"
#include "model/tr.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace starwright {
namespace {

/// Whether a Load no longer has an input under this name. A second name for one that stays is no rename.
bool isRenamed(const KeptInput &former, const KeptInputs &inputs)
{
    const KeptInput *namesake = findNamed(inputs, former.name);
    return !namesake || namesake->origin != former.origin || namesake->name.text() != former.name.text();
}

/// The Dimension in which a Load looks a reference up, and what becomes of the Source IDs that it looks for.
std::pair<const Migration *, const SourceIdMove *>
lookedUp(const Project &project, const Migrations &migrations, const Load &load, const Column &column)
{
    const Migration *dimension = migrations.into(column.references);
    if (!dimension || dimension->sourceIds.isEmpty())
        return {};
    const auto found =
        std::ranges::find(dimension->sourceIds, lookupSystem(project, load, column), &SourceIdMove::system);
    return {dimension, found == dimension->sourceIds.end() ? nullptr : &*found};
}

class RecordFollower
{
public:
    RecordFollower(const Project &project, const Migrations &migrations, Database &database,
                   WarehouseCatalogue &catalogue)
        : m_project(project), m_migrations(migrations), m_database(database), m_dialect(database.dialect()),
          m_catalogue(catalogue), m_tokenises(std::ranges::any_of(migrations.all, &Migration::tokenises))
    {}

    void forgetRows(const Migration &migration);
    void followKeys(const Migration &migration);
    void followReferences(const Migration &migration);
    void followInputs(const Migration &migration);
    void followNames();

    QList<RecordWrite> writes;
    /// What the next writes are about.
    Name table;

private:
    void update(const StoredTable &records, const QString &assignments, const QString &condition)
    {
        writes.append(
            {records.name, {"UPDATE ", sql(" AS t SET %1 WHERE %2", assignments, condition)}, false, table});
    }
    void remove(const StoredTable &records, const QString &condition)
    {
        writes.append({records.name, {"DELETE FROM ", " WHERE " + condition}, false, table});
    }
    void followState(const Migration &migration, const QString &load);
    QString quarantinedText(const Migration &migration, const QString &load, const KeptInput &input) const;

    const Project &m_project;
    const Migrations &m_migrations;
    Database &m_database;
    const Dialect &m_dialect;
    WarehouseCatalogue &m_catalogue;
    const bool m_tokenises;
};

void RecordFollower::forgetRows(const Migration &migration)
{
    const Table &was = migration.was->table;
    const bool losesHistory =
        was.hasHistory() && (migration.history.from.isEmpty() || migration.history.to.name.isEmpty());
    for (const StoredTable &records : migration.way != Migration::Way::Keep ? recordsOfRows()
                                      : losesHistory                        ? QList{versionRecords()}
                                                                            : QList<StoredTable>())
        remove(records, isOfDeployed(migration));
    // A Dimension that is created anew keeps its last key, which Facts may still hold.
    if (migration.way == Migration::Way::Drop)
        remove(modelRecords(), isOfDeployed(migration));
    if (was.hasHistory() && migration.history.to.name.isEmpty())
        remove(modelRecords(), "table_name = " + recordKey(was.historyName()));
}

void RecordFollower::followKeys(const Migration &migration)
{
    const Table &was = migration.was->table;
    const QString isOfTable = isOfDeployed(migration);
    if (was.hasSnapshotDate() && keyColumns(was).size() < keyColumns(migration.now.table).size()) {
        update(orphanRecords(),
               sql("snapshot_date = (SELECT max(f.snapshot_date) FROM %1 AS f WHERE f.source_id = "
                   "t.source_id AND "
                   "f.source_system_id = t.source_system_id)",
                   m_dialect.table(was.name)),
               isOfTable);
        writes.last().comesFirst = true;
    }
    if (migration.changesKeys && was.isKeyed()) {
        for (const StoredTable *records : {&placeholderRecords(), &versionRecords()})
            update(*records, "surrogate_key = " + mappedKey(migration, "t.surrogate_key"), isOfTable);
    }
    const Migration *hashOwner =
        was.isVault() ? (was.isHubOrLink() ? &migration : m_migrations.into(migration.now.table.parent))
                      : nullptr;
    if (hashOwner && hashOwner->changesKeys)
        update(quarantineRecords(),
               sql("source_id = (SELECT sw_new FROM %1 WHERE sw_old = t.source_id)", hashOwner->keyMap),
               isOfTable);

    for (const SourceIdMove &move : migration.sourceIds) {
        QStringList loads = {"NULL"};
        for (const Load &load : m_project.loadsInto(migration.name())) {
            if (load.sourceSystem == move.system)
                loads += literal(loadIdOf(load));
        }
        const QString isOfLoads = sql("%1 AND load_id IN (%2)", isOfTable, commas(loads));
        const QString isOfSystem = sql("%1 AND source_system_id = %2", isOfTable, literal(move.system));
        if (move.kind == SourceIdMove::Kind::Respelled) {
            const QString id =
                "source_id = " + respelledId(m_dialect, m_catalogue, migration, move, "t.source_id");
            update(orphanRecords(), id, isOfSystem);
            update(quarantineRecords(), id, isOfLoads);
        } else if (move.kind == SourceIdMove::Kind::Recomputed) {
            update(orphanRecords(),
                   sql("source_id = (SELECT max(sw_id) FROM %1 WHERE sw_old_id = t.source_id AND sw_system = "
                       "t.source_system_id "
                       "AND coalesce(sw_day = t.snapshot_date, TRUE))",
                       migration.keyMap),
                   isOfSystem);
            update(quarantineRecords(), "source_id = NULL", isOfLoads);
        }
        // The Source IDs are the model's now, so the guard has no older ones to hold them against.
        if (move.kind == SourceIdMove::Kind::Respelled || move.kind == SourceIdMove::Kind::Recomputed)
            update(stateRecords(), "source_id_columns = NULL", isOfLoads);
    }
}

void RecordFollower::followReferences(const Migration &migration)
{
    const auto isOfColumn = [&](const QString &column) {
        return sql("%1 AND column_name = %2", isOfDeployed(migration), recordKey(column));
    };
    Renames renames;
    for (const Column &column : migration.was->table.isKeyed() ? migration.was->table.columns : Columns()) {
        const ColumnMove *kept = migration.table.source(column.name);
        if (column.isReference() && !kept)
            remove(orphanRecords(), isOfColumn(column.name.text()));
        if (!column.isReference() || !kept)
            continue;
        renames.append({column.name.text(), kept->to.name.text()});
        QStringList systems;
        for (const Load &load : m_project.loadsInto(migration.name())) {
            const auto [dimension, move] = lookedUp(m_project, m_migrations, load, kept->to);
            if (!move || systems.contains(load.sourceSystem))
                continue;
            systems += load.sourceSystem;
            const QString notes = sql("%1 AND source_system_id = %2", isOfColumn(column.name.text()),
                                      literal(load.sourceSystem));
            if (move->kind == SourceIdMove::Kind::Respelled)
                update(orphanRecords(),
                       "unmatched = " + respelledId(m_dialect, m_catalogue, *dimension, *move, "t.unmatched"),
                       notes);
            else if (move->kind != SourceIdMove::Kind::Same)
                remove(orphanRecords(), notes);
        }
    }
    for (const auto &[from, to] : inSteps(renames))
        update(orphanRecords(), "column_name = " + recordKey(to), isOfColumn(from));
}

void RecordFollower::followState(const Migration &migration, const QString &load)
{
    const KeptInputs former = migration.was->inputs.value(load);
    const QString isOfLoad = sql("%1 AND load_id = %2", isOfDeployed(migration), literal(load));
    const Record state = m_database
                             .records(sql("SELECT watermark_column, first_columns FROM %1 WHERE %2",
                                          m_dialect.table(stateRecords().name), isOfLoad))
                             .value(0);
    if (state.isEmpty())
        return;
    const QStringList first = QJsonDocument::fromJson(state[1].toUtf8()).toVariant().toStringList();
    QStringList renamed;
    for (const QString &column : first) {
        if (const ColumnMove *kept = migration.table.source(column))
            renamed += kept->to.name.text();
    }
    if (renamed != first)
        update(stateRecords(), "first_columns = " + literal(compactJson(renamed)), isOfLoad);
    for (const KeptInput &input : migration.now.inputs.value(load)) {
        const KeptInput *old = formerInput(former, input);
        if (!old)
            continue;
        const auto isPart = [&](const KeptInputs &parts) { return findNamed(parts, input.name) != nullptr; };
        if (old->name.text() != input.name.text() && isRenamed(*old, migration.now.inputs.value(load))
            && std::ranges::any_of(migration.now.sourceIds, isPart))
            update(stateRecords(), "source_id_columns = NULL", isOfLoad);
        const QString watermark = retypedText(m_dialect, "t.watermark", *old, input);
        if (old->name == state[0] && (old->name != input.name || watermark != "t.watermark"))
            update(stateRecords(),
                   sql("watermark_column = %1, watermark = %2", literal(input.name.text()), watermark),
                   isOfLoad);
    }
}

/// What the quarantine keeps of an input's value in a project with personal data.
QString RecordFollower::quarantinedText(const Migration &migration, const QString &load,
                                        const KeptInput &input) const
{
    const KeptInputs former = migration.was->inputs.value(load);
    const KeptInput *old = formerInput(former, input);
    QString text = m_dialect.jsonValue("t.row_values", old ? old->name : input.name);
    if (old && old->isToken)
        return text;
    KeptInput kept = input;
    for (const Load &each : m_project.loadsInto(migration.name())) {
        for (const Column &column :
             loadIdOf(each) == load && input.column.isEmpty() ? migration.now.table.columns : Columns()) {
            const qsizetype place = each.mappingOf(column.name).columns.indexOf(input.name);
            if (const SourceIdMove *move =
                    place < 0 ? nullptr : lookedUp(m_project, m_migrations, each, column).second)
                kept.type = move->to.value(place).type;
        }
    }
    const QString typed = kept.type == Type{TypeKind::TimestampTz}
                              ? text
                              : retypedText(m_dialect, text, {.type = Type()}, kept);
    if (input.isToken)
        return tokenOfText(m_dialect, sql("coalesce(%1, %2)", typed, text), migration.readsTokens);
    // A value that does not fit may be a personal one in the wrong column.
    const bool isPersonal = std::ranges::any_of(migration.now.inputs.value(load), &KeptInput::isToken);
    if (!isPersonal || !kept.type || kept.type == Type() || kept.type->kind == TypeKind::Binary)
        return text;
    const Loss loss = kept.type->isTemporal() ? Loss::TimeOfDay : Loss::Rounding;
    return sql("CASE WHEN %1 IS NOT NULL THEN %2 END", m_dialect.converted({text, Type()}, *kept.type, loss),
               text);
}

void RecordFollower::followInputs(const Migration &migration)
{
    QStringList loads = {"''"};
    for (const auto &[load, inputs] : migration.now.inputs.asKeyValueRange()) {
        loads += literal(load);
        followState(migration, load);
        const QString isOfLoad = sql("%1 AND load_id = %2", isOfDeployed(migration), literal(load));
        const KeptInputs former = migration.was->inputs.value(load);
        Renames renames;
        QStringList texts;
        for (const KeptInput &input : inputs) {
            if (m_tokenises)
                texts += quarantinedText(migration, load, input);
            else if (const KeptInput *old = formerInput(former, input); old && isRenamed(*old, inputs))
                renames.append({old->name.text(), input.name.text()});
        }
        if (!texts.isEmpty())
            update(quarantineRecords(), "row_values = " + m_dialect.jsonObject(namesOf(inputs), texts),
                   isOfLoad);
        // Within a JSON text every quote has a backslash before it, so only a key can match.
        const auto key = [&](const char *before, const QString &name) {
            return literal(before + compactJson({name}).sliced(1).chopped(1) + u':');
        };
        for (const auto &[from, to] : inSteps(renames)) {
            update(quarantineRecords(),
                   sql("row_values = replace(replace(row_values, %1, %2), %3, %4)", key("{", from),
                       key("{", to), key(",", from), key(",", to)),
                   isOfLoad);
        }
    }
    if (m_tokenises)
        update(quarantineRecords(), "row_values = '{}', source_id = NULL, reason = ''",
               sql("%1 AND load_id NOT IN (%2)", isOfDeployed(migration), commas(loads)));
    if (migration.tokenises())
        update(quarantineRecords(),
               "reason = " + literal(Tr::tr("The reason is withheld, since it may quote personal data.")),
               isOfDeployed(migration));
}

void RecordFollower::followNames()
{
    Renames renames;
    for (const Migration &migration : m_migrations.all) {
        if (!migration.was || migration.way == Migration::Way::Drop)
            continue;
        const Table &was = migration.was->table;
        const Table &now = migration.now.table;
        renames.append({was.name.text().toCaseFolded(), now.name.text().toCaseFolded()});
        if (was.hasHistory() && now.hasHistory())
            renames.append(
                {was.historyName().text().toCaseFolded(), now.historyName().text().toCaseFolded()});
    }
    for (const auto &[from, to] : inSteps(renames)) {
        for (const StoredTable &records : recordsOfRows() + QList{modelRecords()})
            update(records, "table_name = " + literal(to), "table_name = " + literal(from));
    }
}

} // namespace

Renames inSteps(Renames renames)
{
    renames.removeIf([](const auto &each) { return each.first == each.second; });
    if (renames.size() < 2)
        return renames;
    Renames steps;
    for (qsizetype i = 0; i < renames.size(); ++i)
        steps.append({renames[i].first, sql("sw_renamed_%1", i)});
    for (qsizetype i = 0; i < renames.size(); ++i)
        steps.append({sql("sw_renamed_%1", i), renames[i].second});
    return steps;
}

QString compactJson(const QStringList &texts)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray::fromStringList(texts)).toJson(QJsonDocument::Compact));
}

QString isOfDeployed(const Migration &migration)
{
    return "table_name = " + recordKey(migration.was->table.name);
}

QList<RecordWrite> recordWrites(const Project &project, const Migrations &migrations, Database &database,
                                WarehouseCatalogue &catalogue)
{
    RecordFollower follower(project, migrations, database, catalogue);
    const bool tokenises = std::ranges::any_of(migrations.all, &Migration::tokenises);
    for (const Migration &migration : migrations.all) {
        if (!migration.was)
            continue;
        follower.table = migration.was->table.name;
        follower.forgetRows(migration);
        if (migration.way != Migration::Way::Keep)
            continue;
        follower.followKeys(migration);
        follower.followReferences(migration);
        if (tokenises || migration.was->json() != migration.now.json())
            follower.followInputs(migration);
    }
    follower.table = {};
    follower.followNames();
    return follower.writes;
}

} // namespace starwright
