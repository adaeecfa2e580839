#include "engine/deploy/planning.h"

#include "engine/deploy/records.h"
#include "engine/load/worktables.h"
#include "engine/run/locks.h"
#include "model/choices.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// What `sw_model` says a table is.
QString deployedKindOf(const Table &table)
{
    const bool hasOtherKeys = table.kind == TableKind::Dimension && table.keys != Keys::Sequence;
    return hasOtherKeys ? keyOf(table.kind) + ", " + keyOf(table.keys) : keyOf(table.kind);
}

class Planner
{
public:
    explicit Planner(Database &database) : m_database(database), m_dialect(database.dialect())
    {
        if (!database.exists(modelRecords().name))
            return;
        for (const Record &record :
             database.records("SELECT table_name, kind FROM " + m_dialect.table("sw_model")))
            m_deployedKinds.insert(record[0], record[1]);
    }

    void add(const Table &table);

    Plan plan;

private:
    bool isDeployed(const Name &name) { return m_deployedKinds.contains(name) && m_database.exists(name); }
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

    Database &m_database;
    const Dialect &m_dialect;
    QHash<Name, QString> m_deployedKinds;
};

void Planner::add(const Table &table)
{
    for (const StoredTable &stored : storedTables(table)) {
        if (!m_deployedKinds.contains(stored.name) && m_database.exists(stored.name)) {
            plan.refusals.append(
                {table.ref(), "name",
                 Tr::tr("The warehouse already has a table for %1, which Starwright did not create "
                        "and will not take over. Rename one of them.")
                     .arg(stored.name.text())});
            return;
        }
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
    }
}

/// Whether dropping a deployed table loses nothing.
bool Planner::isDisposable(const Name &name)
{
    const QString kind = m_deployedKinds.value(name);
    const bool hasUnknownMember = kind == "history" || kind.startsWith(keyOf(TableKind::Dimension));
    // A run that is under way may be about to fill it.
    return !isAnyRunAlive(m_database)
           && !m_database.hasRows(m_dialect.table(name), hasUnknownMember ? "surrogate_key <> 0" : "TRUE")
           && !m_database.isCustomised(name, kind == keyOf(TableKind::Plain) ? 0 : 2);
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
    } else if (m_deployedKinds.value(table.name) != deployedKindOf(table)) {
        refuse(table, m_deployedKinds.value(table.name).startsWith(keyOf(table.kind)) ? "keys" : "kind",
               Tr::tr("%1 was deployed as “%2”, and is now “%3”.")
                   .arg(name, m_deployedKinds.value(table.name), deployedKindOf(table)));
    } else if (table.hasHistory()
               != (m_deployedKinds.value(table.historyName()) == "history"
                   && isDeployed(table.historyName()))) {
        refuse(table, "storeHistory",
               Tr::tr("%1 was deployed with another setting of Store History.").arg(name));
    } else {
        for (const StoredTable &stored : storedTables(table))
            compare(table, stored);
    }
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
                literal(stored.name == table.name ? deployedKindOf(table) : "history"));
    }
    // Derived keys come back, and their members are then no placeholders.
    if (m_deployedKinds.contains(table.name)) {
        change.statements += sql("DELETE FROM %1 WHERE table_name = %2",
                                 m_dialect.table(placeholderRecords().name), recordKey(table.name));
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
        check(table.ref(), "name", (table.hasHistory() ? table.historyName() : table.name).local());
        checkColumns(table);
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
    Planner planner(database);
    for (const Table &table : project.tables)
        planner.add(table);
    return planner.plan;
}

void applyPlan(const Plan &plan, Database &database)
{
    QStringList statements;
    for (const StoredTable &records : allRecords()) {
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
