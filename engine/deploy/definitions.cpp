#include "engine/deploy/definitions.h"

#include "engine/load/scd.h"
#include "engine/load/shape.h"
#include "model/files/format.h"
#include "model/graph.h"
#include "model/lineage.h"
#include "model/personaldata.h"
#include "model/sql/condition.h"
#include "model/tr.h"

#include <QSet>

namespace starwright {
namespace {

template<class T>
QString identityOf(const T &item)
{
    return (item.id.isEmpty() ? item.name : item.id).text().toCaseFolded();
}

Json jsonOfInputs(const QMap<QString, KeptInputs> &lists)
{
    Json json = Json::object();
    for (const auto &[key, inputs] : lists.asKeyValueRange()) {
        Json &list = json[key.toStdString()] = Json::array();
        for (const KeptInput &input : inputs) {
            list.push_back({{"name", input.name.text().toStdString()},
                            {"origin", input.origin.toStdString()},
                            {"column", input.column.text().toStdString()},
                            {"type", input.type ? input.type->toString().toStdString() : std::string()},
                            {"marked", input.isMarked},
                            {"token", input.isToken}});
        }
    }
    return json;
}

QString textIn(const Json &json)
{
    return QString::fromStdString(json.get<std::string>());
}

QMap<QString, KeptInputs> inputsIn(const Json &json)
{
    QMap<QString, KeptInputs> lists;
    for (const auto &item : json.items()) {
        KeptInputs &inputs = lists[QString::fromStdString(item.key())];
        for (const Json &each : item.value()) {
            inputs.append({textIn(each.at("name")), textIn(each.at("origin")), textIn(each.at("column")),
                           Type::parse(textIn(each.at("type"))), each.at("marked").get<bool>(),
                           each.at("token").get<bool>()});
        }
    }
    return lists;
}

Definition definitionIn(const Json &json)
{
    Object table = Table();
    readObject(json.at("table"), table, {});
    Definition definition{textIn(json.at("project")), std::get<Table>(table)};
    for (const Json &name : json.at("tokenColumns"))
        definition.tokenColumns.append(textIn(name));
    definition.sourceIds = inputsIn(json.at("sourceIds"));
    definition.inputs = inputsIn(json.at("inputs"));
    return definition;
}

class Definer
{
public:
    explicit Definer(const Project &project)
        : m_project(project), m_lineage(project), m_hasTokens(holdsPersonalData(project))
    {}

    Definition define(const Table &table);

private:
    bool holdsTokens(const ObjectColumn &column);
    /// Of the first of the Load's inputs that has the column.
    std::optional<ObjectColumn> placeOf(const Load &load, const Name &input) const;
    KeptInput kept(const Table &table, const Load &load, const Name &name, const Names &personal);
    KeptInputs inputsOf(const Table &table, const Load &load, const Names &personal);

    const Project &m_project;
    const Lineage m_lineage;
    const bool m_hasTokens;
    QHash<ObjectColumn, bool> m_holdsTokens;
};

bool Definer::holdsTokens(const ObjectColumn &column)
{
    if (!m_hasTokens || m_holdsTokens.contains(column))
        return m_holdsTokens.value(column);
    const Table *table = m_project.table(column.object);
    const Column *declared = table ? findNamed(table->columns, column.column) : nullptr;
    if (declared && declared->pii)
        return true;
    // This ends a cycle.
    m_holdsTokens.insert(column, false);
    const QList<ColumnFlow> flows = m_lineage.flowsInto(column);
    const bool holds = !flows.isEmpty() && m_lineage.expressionOf(column).isEmpty()
                       && (!declared || declared->type == Type())
                       && std::ranges::all_of(flows, [&](const ColumnFlow &flow) {
                              const Load *load = m_project.load(flow.load);
                              const bool isJoined = load && !declared && load->sourceId.size() > 1;
                              return !isJoined && holdsTokens(flow.from);
                          });
    return m_holdsTokens[column] = holds;
}

std::optional<ObjectColumn> Definer::placeOf(const Load &load, const Name &input) const
{
    for (const Name &from : load.from) {
        ObjectColumn place{m_project.node(from).value_or(ObjectRef()).name, input};
        const Columns declared = m_project.declaredColumns(readNameOf(m_project, from)).value_or(Columns());
        if (findNamed(declared, input) || !m_lineage.flowsInto(place).isEmpty()
            || !m_lineage.expressionOf(place).isEmpty())
            return place;
    }
    return {};
}

KeptInput Definer::kept(const Table &table, const Load &load, const Name &name, const Names &personal)
{
    KeptInput input{.name = name, .isMarked = personal.contains(name)};
    ObjectColumn place = placeOf(load, name).value_or(ObjectColumn());
    input.isToken = input.isMarked || holdsTokens(place);
    for (QSet<ObjectColumn> seen; m_project.transformation(place.object) && !seen.contains(place);) {
        seen.insert(place);
        if (m_lineage.flowsInto(place).size() == 1 && m_lineage.expressionOf(place).isEmpty())
            place = m_lineage.flowsInto(place).first().from;
    }
    const auto comesFrom = [&](const auto *owner) {
        if (const Column *column = owner ? findNamed(owner->columns, place.column) : nullptr) {
            input.origin = identityOf(*owner) + u'/' + identityOf(*column);
            input.type = column->type;
        }
    };
    comesFrom(m_project.source(place.object));
    comesFrom(m_project.table(place.object));
    if (const Column *column = columnTaking(table, load, name)) {
        input.column = column->name;
        input.type = column->type;
    }
    return input;
}

KeptInputs Definer::inputsOf(const Table &table, const Load &load, const Names &personal)
{
    Names names =
        load.sourceId + load.deduplicate.by + Names{load.snapshot, load.incrementalColumn, load.validFrom};
    for (const Column &column : table.columns) {
        const Mapping mapping = load.mappingOf(column.name);
        names << mapping.columns << mapping.asOf;
    }
    if (table.keys == Keys::Mapped)
        names << load.mappingOf("surrogate_key").columns;
    for (const Name &name : namesInCondition(load.deleteDetection.indicator) + validityNames()) {
        if (placeOf(load, name))
            names << name;
    }
    KeptInputs inputs;
    for (const Name &name : std::as_const(names)) {
        if (!name.isEmpty() && !findNamed(inputs, name))
            inputs.append(kept(table, load, name, isStoredInClear(table, load, name) ? Names() : personal));
    }
    return inputs;
}

Definition Definer::define(const Table &table)
{
    Definition definition{m_project.settings.name, table};
    definition.table.description.clear();
    for (Column &column : definition.table.columns) {
        column.description.clear();
        if (holdsTokens({table.name, column.name}))
            definition.tokenColumns.append(column.name);
    }
    for (const Load &load : m_project.loadsInto(table.name)) {
        if (load.draft || load.pattern == Pattern::Manual)
            continue;
        const Names personal = personalInputs(m_project, load);
        definition.inputs.insert(loadIdOf(load), inputsOf(table, load, personal));
        if (table.isVault() || load.sourceId.isEmpty() || definition.sourceIds.contains(load.sourceSystem))
            continue;
        KeptInputs &parts = definition.sourceIds[load.sourceSystem];
        for (const Name &name : load.sourceId)
            parts.append(kept(table, load, name, personal));
        // A plain Table's key is spelled only in the quarantine, in the order of its columns.
        if (!table.isKeyed())
            std::ranges::sort(parts, {}, [&](const KeptInput &part) {
                return namesOf(table.columns).indexOf(part.column);
            });
    }
    return definition;
}

} // namespace

QString Definition::json() const
{
    Json tokens = Json::array();
    for (const Name &name : tokenColumns)
        tokens.push_back(name.text().toStdString());
    const Json all = {{"project", project.toStdString()},
                      {"table", objectJson(table)},
                      {"tokenColumns", tokens},
                      {"sourceIds", jsonOfInputs(sourceIds)},
                      {"inputs", jsonOfInputs(inputs)}};
    return QString::fromStdString(all.dump());
}

const StoredTable &definitionRecords()
{
    static const StoredTable table{.name = "sw_definitions", .columns = {{"table_name"}, {"definition"}}};
    return table;
}

QList<Definition> deployedDefinitions(Database &database)
{
    QList<Definition> definitions;
    if (!database.exists(definitionRecords().name))
        return definitions;
    for (const Record &record : database.records(sql("SELECT table_name, definition FROM %1 ORDER BY 1",
                                                     database.dialect().table(definitionRecords().name)))) {
        try {
            definitions.append(definitionIn(Json::parse(record[1].toStdString())));
        } catch (const Json::exception &) {
            throw Failure(
                {.message =
                     Tr::tr("The record of %1 in sw_definitions is damaged. Restore that row from a backup.")
                         .arg(record[0])});
        }
    }
    return definitions;
}

QList<Definition> modelDefinitions(const Project &project)
{
    Definer definer(project);
    QList<Definition> definitions;
    for (const Table &table : project.tables)
        definitions.append(definer.define(table));
    return definitions;
}

QString loadIdOf(const Load &load)
{
    return identityOf(load);
}

} // namespace starwright
