#include "engine/deploy/planning.h"

#include "engine/deploy/piicolumns.h"
#include "engine/deploy/records.h"
#include "engine/deploy/views.h"
#include "engine/load/worktables.h"
#include "engine/run/locks.h"
#include "model/choices.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// All that the hash keys of a hub or link depend on, such as `sha256(country, id)`.
QString hashRecipeOf(const Project &project, const Table &table)
{
    QStringList parts;
    for (const Column &column : table.columns) {
        const Table *hub = table.kind == TableKind::Link ? project.table(column.references) : nullptr;
        const QString name = column.name.text().toCaseFolded();
        parts.append(hub ? name + ": " + hashRecipeOf(project, *hub) : column.pii ? "pii " + name : name);
    }
    return sql("%1(%2)", keyOf(table.hash), commas(parts));
}

/// What `sw_model` says a table is.
QString deployedKindOf(const Project &project, const Table &table)
{
    if (const Table *owner = table.isHubOrLink() ? &table : project.parentOf(table))
        return keyOf(table.kind) + ", " + hashRecipeOf(project, *owner);
    const bool hasOtherKeys = table.kind == TableKind::Dimension && table.keys != Keys::Sequence;
    return hasOtherKeys ? keyOf(table.kind) + ", " + keyOf(table.keys) : keyOf(table.kind);
}

/// The condition that leaves out the unknown member of a table of this deployed kind.
QString ownRowsOf(const QString &kind)
{
    if (kind == "history" || kind.startsWith(keyOf(TableKind::Dimension)))
        return "surrogate_key <> 0";
    return kind.startsWith(keyOf(TableKind::Hub)) ? "record_source <> ''" : "TRUE";
}

class Planner
{
public:
    Planner(const Project &project, Database &database, WarehouseCatalogue &catalogue)
        : m_project(project), m_database(database), m_dialect(database.dialect()), m_catalogue(catalogue),
          m_pii(project, database)
    {
        if (!database.exists(modelRecords().name))
            return;
        for (const Record &record :
             database.records("SELECT table_name, kind FROM " + m_dialect.table("sw_model")))
            m_deployedKinds.insert(record[0], record[1]);
    }

    void add(const Table &table);

    Plan plan;
    /// The views that are dropped first, as SQL.
    Names droppedViews;
    /// The Tables that are dropped and created anew.
    Names remade;

private:
    bool exists(const Name &name)
    {
        return !droppedViews.contains(m_dialect.table(name)) && m_database.exists(name);
    }
    bool isDeployed(const Name &name) { return m_deployedKinds.contains(name) && exists(name); }
    void matchMarks(const Table &table);
    void matchGrain(const Table &table);
    void match(const Table &table);
    bool isDisposable(const Name &name);
    void create(const Table &table, const Names &dropped = {});
    void compare(const Table &table, const StoredTable &stored);
    void addColumn(const StoredTable &stored, const Column &column);

    /// The sentence says what differs.
    void refuse(const Table &table, const QString &field, const QString &sentence)
    {
        plan.refusals.append(
            {table.ref(), field,
             sentence + u' '
                 + Tr::tr("Deploying cannot make this change, and nothing was changed. Take it back, or "
                          "truncate the table: an empty one is "
                          "created anew, unless it has indexes, triggers or grants of your own.")});
    }

    const Project &m_project;
    Database &m_database;
    const Dialect &m_dialect;
    WarehouseCatalogue &m_catalogue;
    PiiColumns m_pii;
    QHash<Name, QString> m_deployedKinds;
};

void Planner::add(const Table &table)
{
    for (const StoredTable &stored : storedTables(table)) {
        if (!m_deployedKinds.contains(stored.name) && exists(stored.name)) {
            plan.refusals.append(
                {table.ref(), "name",
                 Tr::tr("The warehouse already has a table for %1, which Starwright did not create "
                        "and will not take over. Rename one of them.")
                     .arg(stored.name.text())});
            return;
        }
    }
    if (const Columns switched = m_pii.switched(table);
        !switched.isEmpty() && m_pii.hasQuarantinedRows(table)) {
        refuse(table, "columns",
               Tr::tr("The “pii” mark of %1 has changed, while rows of %2 wait in the quarantine.")
                   .arg(listed(namesOf(switched)), table.name.text()));
        return;
    }
    const Plan before = plan;
    match(table);
    if (plan.refusals.size() == before.refusals.size())
        return;

    Names deployed = {table.name, table.historyName()};
    deployed.removeIf([this](const Name &name) { return !isDeployed(name); });
    if (!deployed.isEmpty()
        && std::ranges::all_of(deployed, [this](const Name &name) { return isDisposable(name); })) {
        plan = before;
        create(table, deployed);
        remade.append(table.name);
    }
}

/// Whether dropping a deployed table loses nothing.
bool Planner::isDisposable(const Name &name)
{
    const QString kind = m_deployedKinds.value(name);
    qsizetype ownIndexes = kind == keyOf(TableKind::Plain) ? 0 : 2;
    if (kind.contains(u'('))
        ownIndexes = 1;
    else if (kind == keyOf(TableKind::Fact) && m_catalogue.hasIndexOn(name, "source_id"))
        ++ownIndexes;
    // A run that is under way may be about to fill it.
    return !isAnyRunAlive(m_database) && !m_database.hasRows(m_dialect.table(name), ownRowsOf(kind))
           && !m_database.isCustomised(name, ownIndexes);
}

void Planner::match(const Table &table)
{
    const QString name = table.name.text();
    if (!isDeployed(table.name)) {
        if (!table.id.isEmpty() && isDeployed(table.id) && !isDisposable(table.id))
            refuse(table, "name",
                   Tr::tr("%1 was deployed as %2, and must have that name to be truncated.")
                       .arg(name, table.id.text()));
        else if (isDeployed(table.historyName()))
            refuse(table, "name", Tr::tr("%1 is missing, while its history is still there.").arg(name));
        else
            create(table);
    } else if (m_deployedKinds.value(table.name) != deployedKindOf(m_project, table)) {
        const char *setting = !table.isVault() ? "keys" : table.isHubOrLink() ? "columns" : "parent";
        refuse(table, m_deployedKinds.value(table.name).startsWith(keyOf(table.kind)) ? setting : "kind",
               Tr::tr("%1 was deployed as “%2”, and is now “%3”.")
                   .arg(name, m_deployedKinds.value(table.name), deployedKindOf(m_project, table)));
    } else if (table.hasHistory()
               != (m_deployedKinds.value(table.historyName()) == "history"
                   && isDeployed(table.historyName()))) {
        refuse(table, "storeHistory",
               Tr::tr("%1 was deployed with another setting of Store History.").arg(name));
    } else {
        for (const StoredTable &stored : storedTables(table))
            compare(table, stored);
        matchMarks(table);
        matchGrain(table);
    }
}

void Planner::matchMarks(const Table &table)
{
    const Columns switched = m_pii.switched(table);
    for (const Column &column : switched) {
        if (!m_pii.isFilled(table, column, ownRowsOf(m_deployedKinds.value(table.name))))
            continue;
        const QString sentence =
            column.pii ? Tr::tr("The column %1 is now marked “pii”, but %2 holds its clear values.")
                       : Tr::tr("The column %1 is no longer marked “pii”, but %2 holds tokens for it.");
        refuse(table, sql("columns[%1].pii", table.columns.indexOf(column)),
               sentence.arg(column.name.text(), table.name.text()));
    }
    if (!switched.isEmpty()) {
        plan.changes.append({table.name,
                             Tr::tr("Record which columns of %1 hold personal data").arg(table.name.text()),
                             m_pii.recording(table)});
    }
}

/// The index by which a row is found on any day. It does no harm, so it stays when the setting goes.
void Planner::matchGrain(const Table &table)
{
    const StoredTable stored = storedTable(table);
    if (table.kind != TableKind::Fact || stored.indexes.size() < 2
        || m_catalogue.hasIndexOn(table.name, "source_id"))
        return;
    plan.changes.append(
        {table.name,
         Tr::tr("Index %1 by Source ID").arg(table.name.text()),
         {indexStatements(m_dialect, stored, m_dialect.table(table.name), "sw_index_" + table.name.text())
              .last()}});
}

void Planner::create(const Table &table, const Names &dropped)
{
    Plan::Change change{
        table.name,
        (dropped.isEmpty() ? Tr::tr("Create %1 %2") : Tr::tr("Create the empty %1 %2 anew"))
            .arg(table.kind == TableKind::Plain ? Tr::tr("Table") : labelOf(table.kind), table.name.text()),
        {}};
    for (const Name &name : dropped)
        change.statements += "DROP TABLE " + m_dialect.table(name);
    for (const StoredTable &stored : storedTables(table)) {
        change.statements += deployStatements(m_dialect, stored);
        const QString records = m_dialect.table(modelRecords().name);
        // A table that was dropped by hand keeps its last key, which Facts may still hold.
        change.statements +=
            sql(m_deployedKinds.contains(stored.name) ? "UPDATE %1 SET kind = %3 WHERE table_name = %2"
                                                      : "INSERT INTO %1 VALUES (%2, %3, 0)",
                records, recordKey(stored.name),
                literal(stored.name == table.name ? deployedKindOf(m_project, table) : "history"));
    }
    change.statements += m_pii.recording(table);
    // Derived keys come back, and what was noted of their old rows must not pass to the new ones.
    for (const StoredTable *records : {&placeholderRecords(), &versionRecords(), &tokenKeyRecords()}) {
        if (m_deployedKinds.contains(table.name))
            change.statements += sql("DELETE FROM %1 WHERE table_name = %2", m_dialect.table(records->name),
                                     recordKey(table.name));
    }
    plan.changes.append(change);
}

/// The field that decides whether a Table has a column that it does not declare.
QString settingBehind(const Table &table, const Name &column)
{
    return table.kind == TableKind::Fact && column == "snapshot_date" ? "snapshot" : "columns";
}

void Planner::compare(const Table &table, const StoredTable &stored)
{
    const QString name = stored.name.text();
    const ResultColumns actual = m_database.describe(m_dialect.table(stored.name));
    for (const ResultColumn &column : actual) {
        if (!findNamed(stored.columns, column.name)) {
            refuse(table, settingBehind(table, column.name),
                   Tr::tr("In the warehouse %1 has a column %2, which the model does not have.")
                       .arg(name, column.name.text()));
        }
    }
    for (const Column &column : stored.columns) {
        const ResultColumn *found = findNamed(actual, column.name);
        const qsizetype position = namesOf(table.columns).indexOf(column.name);
        const QString field =
            position < 0 ? settingBehind(table, column.name) : sql("columns[%1].type", position);
        if (!found && position >= 0) {
            addColumn(stored, column);
        } else if (!found) {
            refuse(table, field,
                   Tr::tr("In the warehouse %1 lacks the column %2.").arg(name, column.name.text()));
        } else if (found->type != column.type) {
            refuse(table, field,
                   Tr::tr("The column %1 of %2 is %3 in the model, and %4 in the warehouse.")
                       .arg(column.name.text(), name, column.type.toString(),
                            found->type ? found->type->toString() : Tr::tr("of another type")));
        }
    }
}

void Planner::addColumn(const StoredTable &stored, const Column &column)
{
    const QString table = m_dialect.table(stored.name);
    QStringList statements = {
        sql("ALTER TABLE %1 ADD COLUMN %2", table, m_dialect.declarations({{column.name, column.type}})[0])};
    if (const QString value = addedValue(m_dialect, stored, column); value != "NULL")
        statements +=
            sql("UPDATE %1 SET %2 = %3 WHERE %3 IS NOT NULL", table, m_dialect.quoted(column.name), value);
    plan.changes.append(
        {stored.name, Tr::tr("Add column %1 to %2").arg(column.name.text(), stored.name.text()), statements});
}

} // namespace

Problems unfitNames(const Project &project, const Dialect &dialect)
{
    Problems problems;
    const auto check = [&](const ObjectRef &object, const QString &field, const QString &identifier) {
        if (const std::optional<QString> objection = dialect.objectionTo(identifier))
            problems.append({object, field, *objection});
    };
    const auto checkColumns = [&](const auto &object) {
        for (qsizetype i = 0; i < object.columns.size(); ++i)
            check(object.ref(), sql("columns[%1].name", i), object.columns[i].name.text());
    };
    for (const Source &source : project.sources)
        checkColumns(source);
    for (const Table &table : project.tables) {
        check(table.ref(), "name", table.name.schema());
        check(table.ref(), "name", table.allNames().last().local());
        checkColumns(table);
    }
    for (const Transformation &transformation : project.transformations) {
        const Name &name = transformation.name;
        const bool isUnfit = dialect.objectionTo(name.schema()) || dialect.objectionTo(name.local());
        if (isUnfit && isDeployedAsView(project, transformation)) {
            check(transformation.ref(), "name", name.schema());
            check(transformation.ref(), "name", name.local());
        }
    }
    for (const Load &load : project.loads) {
        if (!load.querySettings.emptySourceOutput || !load.querySettings.emptyTargetOutput)
            check(load.ref(), "name", sourceOutputName(load).text());
    }
    return problems;
}

Plan planOn(const Project &project, Database &database)
{
    if (Problems unfit = unfitNames(project, database.dialect()); !unfit.isEmpty())
        return {.refusals = std::move(unfit)};
    const std::unique_ptr<WarehouseCatalogue> catalogue = project.settings.warehouse().driver == Driver::Odbc
                                                              ? postgresWarehouseCatalogue(database)
                                                              : sqliteWarehouseCatalogue(database);
    Planner planner(project, database, *catalogue);
    ViewPlanner views(project, database, *catalogue);
    planner.droppedViews = views.dropObsolete(planner.plan);
    // A satellite's view, which is a part of its change, joins its parent.
    QList<Table> tables = project.tables;
    std::ranges::stable_partition(tables,
                                  [](const Table &table) { return table.kind != TableKind::Satellite; });
    for (const Table &table : std::as_const(tables))
        planner.add(table);
    if (planner.plan.refusals.isEmpty())
        views.addTo(planner.plan, planner.remade);
    return planner.plan;
}

void applyPlan(const Plan &plan, Database &database)
{
    QStringList statements;
    for (const StoredTable &records : allRecords() + QList{piiColumnRecords()}) {
        if (!database.exists(records.name))
            statements += deployStatements(database.dialect(), records);
    }
    for (const Plan::Change &change : plan.changes)
        statements += change.statements;
    if (statements.isEmpty())
        return;
    Transaction transaction(database);
    database.executeAll(statements);
    transaction.commit();
}

} // namespace starwright
