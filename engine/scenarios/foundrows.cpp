#include "engine/scenarios/foundrows.h"

#include "engine/scenarios/malformed.h"
#include "engine/sql/workspace.h"
#include "model/scenario/testrenames.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

QString withTableNames(QString text, const Dialect &dialect)
{
    static const QRegularExpression name(R"(\{([^{}]+)\})");
    // CREATE INDEX does not take it.
    static const QRegularExpression sqliteSchema(R"(^main\.)");
    qsizetype position = 0;
    for (QRegularExpressionMatch match; (match = name.match(text, position)).hasMatch();) {
        const QString table = dialect.table(match.captured(1)).remove(sqliteSchema);
        text.replace(match.capturedStart(), match.capturedLength(), table);
        position = match.capturedStart() + table.size();
    }
    return text;
}

FoundRows spelledValues(Database &database, const QList<Expression> &values, const QString &from)
{
    FoundRows found;
    QStringList spelled;
    for (const Expression &value : values) {
        found.columns.append({{}, value.type});
        // The mark tells empty text from NULL, whatever a driver makes of it.
        spelled.append("'=' || " + database.dialect().spelled(value, Spelling::Fixed));
    }
    for (const Record &record : database.records(sql("SELECT %1 FROM %2", commas(spelled), from))) {
        ScenarioRow &row = found.rows.emplace_back();
        for (const QString &text : record)
            row.append(text.isEmpty() ? ScenarioCell() : text.mid(1));
    }
    return found;
}

const ResultColumn &headedColumn(const ResultColumns &columns, const Name &object, const Name &name)
{
    if (const ResultColumn *column = findNamed(columns, name))
        return *column;
    throw MalformedScenario(withNearestName(Tr::tr("%1 has no column %2.").arg(object.text(), name.text()),
                                            name, namesOf(columns)));
}

} // namespace

FoundRows spelledRows(Database &database, const QString &relation)
{
    QList<Expression> values;
    for (const ResultColumn &column : database.describe(relation))
        values.append({database.dialect().quoted(column.name), column.type});
    return spelledValues(database, values, relation + " AS t");
}

FoundRows rowsOfQuery(const Project &project, const QString &select)
{
    const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
    return spelledRows(*database, u'(' + withTableNames(select, database->dialect()) + u')');
}

void runByHand(const Project &project, const QString &statement)
{
    const std::unique_ptr<Database> database = openWarehouse(project, Access::Write);
    // On PostgreSQL a table goes only with its views.
    const bool cascades =
        statement.startsWith("DROP TABLE") && project.settings.warehouse().driver == Driver::Odbc;
    database->execute(withTableNames(statement, database->dialect()) + (cascades ? " CASCADE" : ""));
}

FoundRows rowsOfObject(const Project &project, const Name &object, const Names &heading, Job &job)
{
    Workspace space(project, Access::Read);
    const Database::Watch watch(space.database, &job);
    const Dialect &dialect = space.dialect;
    const Table *table = project.tableBehind(object);
    Input input{.relation = dialect.table(object)};
    if (project.transformation(object) && !space.database.exists(object))
        input = space.resolver.open(object, job);
    else if (!table || space.database.exists(table->name))
        input.columns = space.database.describe(input.relation);
    else
        throw MalformedScenario(
            Tr::tr("%1 does not exist yet. Put a run before this line.").arg(object.text()));

    QList<Expression> values;
    for (const Name &name : heading) {
        const std::optional<ReferencedHeading> via = referencedHeading(project, object, name);
        if (!via) {
            const ResultColumn &column = headedColumn(input.columns, object, name);
            values.append({"t." + dialect.quoted(column.name), column.type});
            continue;
        }
        const QString target = dialect.table(via->reference.references);
        const ResultColumns columns = space.database.describe(target);
        const ResultColumn &column = headedColumn(columns, via->reference.references, via->column);
        // Each kind of table has its key first.
        const Name key = project.declaredColumns(via->reference.references).value_or(Columns()).value(0).name;
        values.append({sql("(SELECT r.%1 FROM %2 AS r WHERE r.%3 = t.%4)", dialect.quoted(column.name),
                           target, dialect.quoted(key), dialect.quoted(via->reference.name)),
                       column.type});
    }
    const bool hasUnknownMember =
        table && table->kind == TableKind::Dimension && findNamed(input.columns, "surrogate_key");
    return spelledValues(space.database, values,
                         input.relation + (hasUnknownMember ? " AS t WHERE t.surrogate_key <> 0" : " AS t"));
}

ScenarioCell inFixedSpelling(const ScenarioCell &cell, std::optional<Type> type)
{
    if (!cell || !type || type->kind == TypeKind::Text)
        return cell;
    // A decimal is compared as it is written, whatever the column's scale.
    constexpr int anyScale = 18;
    const Type wanted = type->kind == TypeKind::Decimal ? Type::decimal(Type::maxPrecision, anyScale) : *type;
    const std::string text = cell->toStdString();
    std::string stored;
    std::string spelled;
    const std::optional<Value> value =
        Conversion{.to = wanted, .rules = {.decimals = DecimalForm::Text}}(std::string_view(text), stored);
    return value ? QString::fromStdString(std::string(spelling(*value, wanted, spelled))) : cell;
}

} // namespace starwright
