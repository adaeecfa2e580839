#include "model/files/format.h"

#include "model/files/codec.h"

#include <QRegularExpression>

namespace starwright {

namespace {

using namespace codecs;
using enum Presence;

/// The keys that every object and column has, followed by its own.
template<class Record>
Codec<Record> namedRecordOf(const std::vector<Field<Record>> &own)
{
    std::vector<Field<Record>> fields = {
        {"name", &Record::name, Required},
        {"id", &Record::id},
        {"description", &Record::description},
    };
    fields.insert(fields.end(), own.begin(), own.end());
    return recordOf(fields);
}

Codec<Source> formatOf(Of<Source>)
{
    const Codec<Column> column = namedRecordOf<Column>({
        {"type", &Column::type, Required},
        {"header", &Column::header},
        {"format", &Column::format},
    });
    const Codec<ForeignKey> foreignKey = recordOf<ForeignKey>({
        {"columns", &ForeignKey::columns, Required},
        {"references", &ForeignKey::references, Required},
        {"referencedColumns", &ForeignKey::referencedColumns, Required},
    });
    return namedRecordOf<Source>({
        {"connection", &Source::connection},
        {"file", &Source::file},
        {"table", &Source::table},
        {"query", &Source::query},
        {"sheet", &Source::sheet},
        {"range", &Source::range},
        {"encoding", &Source::encoding},
        {"delimiter", &Source::delimiter},
        {"headerRow", &Source::headerRow},
        {"decimalSeparator", &Source::decimalSeparator},
        {"nullValues", &Source::nullValues},
        {"skipRows", &Source::skipRows},
        {"columns", &Source::columns, listOf(column)},
        {"key", &Source::key},
        {"foreignKeys", &Source::foreignKeys, listOf(foreignKey)},
    });
}

Codec<TransformationInput> transformationInputFormat()
{
    const Codec<JoinCondition> condition = recordOf<JoinCondition>({
        {"column", &JoinCondition::column, Required},
        {"otherInput", &JoinCondition::otherInput, Required},
        {"otherColumn", &JoinCondition::otherColumn, Required},
        {"asText", &JoinCondition::asText},
    });
    const Codec<UnionMapping> mapping{
        [](const Json &json, UnionMapping &each, const Place &place) {
            return json.is_null() || codec(Of<Name>()).read(json, each.column, place);
        },
        [](const UnionMapping &each) {
            return each.column.isEmpty() ? Json() : codec(Of<Name>()).write(each.column);
        }};
    return recordOf<TransformationInput>({
        {"name", &TransformationInput::name, Required},
        {"from", &TransformationInput::from, Required},
        {"join", &TransformationInput::join},
        {"on", &TransformationInput::on, listOf(condition)},
        {"mapping", &TransformationInput::mapping, byName(mapping)},
    });
}

Codec<Transformation> formatOf(Of<Transformation>)
{
    const Codec<OutputColumn> column = recordOf<OutputColumn>({
        {"name", &OutputColumn::name, Required},
        {"input", &OutputColumn::input},
        {"column", &OutputColumn::column},
        {"expression", &OutputColumn::expression},
        {"aggregate", &OutputColumn::aggregate},
        {"condition", &OutputColumn::condition},
        {"ifEmpty", &OutputColumn::ifEmpty},
        {"asText", &OutputColumn::asText},
    });
    const Codec<CoveredColumn> covered = recordOf<CoveredColumn>({
        {"from", &CoveredColumn::from, Required},
        {"column", &CoveredColumn::column, Required},
    });
    const Codec<Calendar> calendar = recordOf<Calendar>({
        {"first", &Calendar::first},
        {"last", &Calendar::last},
        {"covers", &Calendar::covers, listOf(covered)},
        {"fiscalStartMonth", &Calendar::fiscalStartMonth},
        {"language", &Calendar::language},
    });
    return namedRecordOf<Transformation>({
        {"type", &Transformation::type, Written},
        {"inputs", &Transformation::inputs, listOf(transformationInputFormat())},
        {"columns", &Transformation::columns, listOf(column)},
        {"filter", &Transformation::filter},
        {"distinct", &Transformation::isDistinct},
        {"calendar", &Transformation::calendar, calendar},
    });
}

/// A reference has the type of the key that it holds, and every other column states its type.
Codec<Column> tableColumnFormat(TypeKind key)
{
    const Codec<Column> record = namedRecordOf<Column>({
        {"type", &Column::type, Written},
        {"references", &Column::references},
        {"measure", &Column::measure},
        {"onChange", &Column::onChange},
        {"required", &Column::required},
        {"pii", &Column::pii},
    });
    const auto read = [record, key](const Json &json, Column &column, const Place &place) {
        if (!record.read(json, column, place))
            return false;
        if (!json.contains("type") && !json.contains("references"))
            place.member("type").missing();
        if (column.isReference() && json.contains("type") && column.type.kind != key)
            place.member("type").wrong(
                Tr::tr("%1 or left out, since the column is a reference").arg(keyOf(key)));
        if (column.isReference())
            column.type = {key};
        return true;
    };
    const auto write = [record](const Column &column) {
        Json json = record.write(column);
        if (column.isReference())
            json.erase("type");
        return json;
    };
    return {read, write};
}

Codec<Table> tableFormat(TypeKind key)
{
    return namedRecordOf<Table>({
        {"kind", &Table::kind},
        {"parent", &Table::parent},
        {"hash", &Table::hash},
        {"keys", &Table::keys},
        {"storeHistory", &Table::storeHistory},
        {"snapshot", &Table::snapshot},
        {"oneRowPerSourceId", &Table::oneRowPerSourceId},
        {"columns", &Table::columns, listOf(tableColumnFormat(key))},
    });
}

Codec<Table> formatOf(Of<Table>)
{
    const Codec<Table> usual = tableFormat(TypeKind::Integer);
    const Codec<Table> link = tableFormat(TypeKind::Text);
    const auto read = [usual, link](const Json &json, Table &table, const Place &place) {
        Problems ignored;
        Table peeked;
        usual.read(json, peeked, {ignored, place.file});
        return (peeked.kind == TableKind::Link ? link : usual).read(json, table, place);
    };
    return {read, usual.write};
}

Codec<Mapping> mappingFormat()
{
    const Codec<Names> columns = nameOrNames();
    const Codec<Mapping> lookup = recordOf<Mapping>({
        {"columns", &Mapping::columns, Written},
        {"sourceSystem", &Mapping::sourceSystem},
        {"orphans", &Mapping::orphans, optionalOf(codec(Of<Orphans>()))},
        {"asOf", &Mapping::asOf},
    });
    const auto read = [=](const Json &json, Mapping &mapping, const Place &place) {
        if (!json.is_object())
            return json.is_null() || columns.read(json, mapping.columns, place);
        mapping.columns = {mapping.name};
        return lookup.read(json, mapping, place);
    };
    const auto write = [=](const Mapping &mapping) {
        if (mapping != Mapping{mapping.name, mapping.columns})
            return lookup.write(mapping);
        return mapping.columns.isEmpty() ? Json() : columns.write(mapping.columns);
    };
    return {read, write};
}

bool readLookBack(const Json &json, LookBack &lookBack, const Place &place)
{
    if (json.is_number()) {
        lookBack = {json.get<double>()};
        return true;
    }
    static const QRegularExpression form(R"(^\s*(\d{1,15}(?:\.\d+)?)\s*([a-z]+?)s?\s*$)");
    const QRegularExpressionMatch match =
        form.match(json.is_string() ? QString::fromStdString(json.get<std::string>()).toLower() : QString());
    for (const Choice<LookBackUnit> &unit : choices<LookBackUnit>()) {
        if (match.captured(2) + u's' == unit.key) {
            lookBack = {match.captured(1).toDouble(), unit.value};
            return true;
        }
    }
    return place.wrong(Tr::tr("a number, or a text such as \"2 hours\" in seconds, minutes, hours or days"));
}

Json lookBackJson(const LookBack &lookBack)
{
    const QString amount = QString::number(lookBack.amount, 'f', QLocale::FloatingPointShortest);
    if (lookBack.unit == LookBackUnit::OfColumn)
        return Json::parse(amount.toStdString(), nullptr, false);
    return (amount + u' ' + keyOf(lookBack.unit).chopped(lookBack.amount == 1 ? 1 : 0)).toStdString();
}

Codec<Load> formatOf(Of<Load>)
{
    const Codec<Deduplication> deduplication = recordOf<Deduplication>({
        {"method", &Deduplication::method, Required},
        {"by", &Deduplication::by},
    });
    const Codec<Check> check = recordOf<Check>({
        {"name", &Check::name},
        {"condition", &Check::condition},
        {"when", &Check::when},
        {"action", &Check::action},
    });
    const Codec<DeleteDetection> deleteDetection = recordOf<DeleteDetection>({
        {"indicator", &DeleteDetection::indicator},
        {"keysFrom", &DeleteDetection::keysFrom},
    });
    const Codec<QuerySettings> querySettings = recordOf<QuerySettings>({
        {"preset", &QuerySettings::preset},
        {"text", &QuerySettings::text},
        {"emptySourceOutput", &QuerySettings::emptySourceOutput},
        {"emptyTargetOutput", &QuerySettings::emptyTargetOutput},
        {"history", &QuerySettings::history},
    });
    return namedRecordOf<Load>({
        {"from", &Load::from, nameOrNames()},
        {"into", &Load::into},
        {"package", &Load::package},
        {"pattern", &Load::pattern, Required},
        {"replacement", &Load::replacement},
        {"sourceSystem", &Load::sourceSystem},
        {"sourceId", &Load::sourceId},
        {"snapshot", &Load::snapshot},
        {"incrementalColumn", &Load::incrementalColumn},
        {"validFrom", &Load::validFrom},
        {"mapping", &Load::mapping, byName(mappingFormat())},
        {"orphans", &Load::orphans},
        {"badRows", &Load::badRows},
        {"deduplicate", &Load::deduplicate, deduplication},
        {"checks", &Load::checks, listOf(check)},
        {"deleteDetection", &Load::deleteDetection, deleteDetection},
        {"synchronizeDays", &Load::synchronizeDays},
        {"loopIncrement", &Load::loopIncrement},
        {"fullReloadWhenPartitionEmpty", &Load::fullReloadWhenPartitionEmpty},
        {"fullReloadStartDate", &Load::fullReloadStartDate},
        {"validateForeignKeys", &Load::validateForeignKeys},
        {"lookBack", &Load::lookBack, Codec<LookBack>{readLookBack, lookBackJson}},
        {"querySettings", &Load::querySettings, querySettings},
        {"draft", &Load::draft},
    });
}

Codec<Settings> formatOf(Of<Settings>)
{
    const Codec<QList<Connection>> connections = byName(recordOf<Connection>({
        {"driver", &Connection::driver, Required},
        {"description", &Connection::description},
        {"path", &Connection::path},
        {"connectionString", &Connection::connectionString},
        {"passwordVariable", &Connection::passwordVariable},
    }));
    const Codec<Environment> environment = recordOf<Environment>({
        {"description", &Environment::description},
        {"production", &Environment::production},
        {"connections", &Environment::connections, connections},
    });
    // The format belongs to the file, so its codec makes no use of the member that it is given.
    const Codec<QString> format = {
        [](const Json &json, QString &, const Place &place) {
            return json == projectFormat || place.wrong(QString::number(projectFormat));
        },
        [](const QString &) { return Json(projectFormat); },
    };
    return recordOf<Settings>({
        {"format", &Settings::name, format, Written},
        {"name", &Settings::name},
        {"description", &Settings::description},
        {"timeZone", &Settings::timeZone},
        {"undoRuns", &Settings::undoRuns},
        {"connections", &Settings::connections, connections},
        {"environments", &Settings::environments, byName(environment)},
    });
}

Codec<Layout> formatOf(Of<Layout>)
{
    using Positions = QMap<Name, QPoint>;
    const Codec<QPoint> point = codec(Of<QPoint>());
    const auto read = [point](const Json &json, Positions &positions, const Place &place) {
        if (!json.is_object())
            return place.wrong(Tr::tr("an object, in { }"));
        for (const auto &entry : json.items()) {
            const QString name = QString::fromStdString(entry.key());
            if (QPoint position; point.read(entry.value(), position, place.member(name)))
                positions.insert(name, position);
        }
        return true;
    };
    const auto write = [point](const Positions &positions) {
        Json json = Json::object();
        for (const auto &[name, position] : positions.asKeyValueRange())
            json[name.text().toStdString()] = point.write(position);
        return json;
    };
    const Codec<DiagramNote> note = recordOf<DiagramNote>({
        {"text", &DiagramNote::text, Required},
        {"position", &DiagramNote::position, Written},
    });
    return recordOf<Layout>({
        {"positions", &Layout::positions, Codec<Positions>{read, write}},
        {"notes", &Layout::notes, listOf(note)},
    });
}

/// Not its file's, which holds only the text, but that of unsaved work.
Codec<SavedTest> formatOf(Of<SavedTest>)
{
    return recordOf<SavedTest>({{"name", &SavedTest::name}, {"text", &SavedTest::text}});
}

template<class T>
const Codec<T> &sharedFormat()
{
    static const Codec<T> format = formatOf(Of<T>());
    return format;
}

} // namespace

Problems readObject(const Json &json, Object &object, const QString &file)
{
    Problems problems;
    std::visit([&]<class T>(T &each) { sharedFormat<T>().read(json, each, {problems, file}); }, object);
    for (Problem &problem : problems)
        problem.object = refOf(object);
    return problems;
}

Json objectJson(const Object &object)
{
    return std::visit([]<class T>(const T &each) { return sharedFormat<T>().write(each); }, object);
}

} // namespace starwright
