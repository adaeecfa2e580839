#include "ui/diagram/content.h"

#include "model/graph.h"
#include "model/projectindex.h"
#include "model/sql/generated.h"
#include "model/tr.h"
#include "ui/diagram/itempainting.h"
#include "ui/diagram/sourcecounter.h"
#include "ui/document/figures.h"

namespace starwright::diagram {

namespace {

QString captionOf(const Look &look, const QString &detail)
{
    return look.label + " · " + detail;
}

QString sizeTextOf(const Source &source, const Knowledge &knowledge)
{
    const qint64 rows = knowledge.rowCounts.value(source.name, -1);
    if (rows < 0)
        return Tr::tr("%Ln column(s)", nullptr, int(source.columns.size()));
    return rows > SourceCounter::mostRows ? Tr::tr("%1+ rows").arg(countText(SourceCounter::mostRows))
                                          : rowsText(rows);
}

QList<ColumnRow> rowsOf(const Columns &columns, const Names &untyped = {})
{
    QList<ColumnRow> rows;
    for (const Column &column : columns) {
        rows.append({column.name, untyped.contains(column.name) ? Tr::tr("computed") : column.type.toString(),
                     column.isReference() ? "link-45deg"
                     : column.pii         ? "shield-lock"
                                          : "",
                     column.references});
    }
    return rows;
}

/// An edit changes few Transformations, and reading the SQL of all would take longer than an edit may.
QList<SqlReference> rememberedReferencesIn(const Transformation &transformation)
{
    static QHash<Name, std::pair<Transformation, QList<SqlReference>>> remembered;
    auto &[known, references] = remembered[transformation.name];
    if (known != transformation) {
        known = transformation;
        references = referencesIn(transformation);
    }
    return references;
}

std::optional<Look> statusOf(const LoadActivity &activity)
{
    if (activity.isRunning)
        return lookOf(Status::Running);
    if (activity.isWaiting)
        return Look{Token::Muted, "clock", Tr::tr("Waiting")};
    return activity.latest ? std::optional(lookOf(activity.latest->status)) : std::nullopt;
}

/// A Table shows the most pressing status among its Loads.
int urgencyOf(const LoadActivity &activity)
{
    if (activity.isRunning || activity.isWaiting)
        return activity.isRunning ? 4 : 3;
    if (!activity.latest)
        return 0;
    return activity.latest->status == Status::Succeeded ? 1 : 2;
}

void showCountsOn(Item &pill, const Counts &counts)
{
    pill.counts = {
        {Mark::Insert, counts.inserted}, {Mark::Update, counts.updated}, {Mark::Delete, counts.deleted}};
    pill.counts.removeIf([](const auto &count) { return count.second == 0; });
    if (pill.counts.isEmpty())
        pill.caption = Tr::tr("No changes");
}

void showTestOn(Item &pill, const Load &load, const LoadReport &test)
{
    pill.isTested = true;
    if (test.status != Status::Succeeded) {
        pill.caption = test.status == Status::Failed ? Tr::tr("Would fail") : lookOf(test.status).label;
        pill.captionToken = lookOf(test.status).token;
    } else if (load.pattern == Pattern::Manual) {
        pill.caption = Tr::tr("Not predicted");
    } else {
        showCountsOn(pill, test.counts);
    }
}

Item pillOf(const Load &load, TableKind tableKind, const LoadActivity &activity)
{
    Item pill{.object = load.ref(),
              .look = lookOf(ObjectKind::Load),
              .title =
                  tableKind == TableKind::Plain ? Tr::tr("PP", "persisting") : traits(load.pattern).label,
              .isDraft = load.draft};
    const std::optional<Look> status = statusOf(activity);
    if (activity.tested) {
        showTestOn(pill, load, *activity.tested);
    } else if (urgencyOf(activity) > (load.draft ? 2 : 1)) {
        pill.caption = status->label;
        pill.captionToken = status->token;
    } else if (load.draft) {
        pill.caption = Tr::tr("Draft");
    } else if (activity.latest) {
        showCountsOn(pill, activity.latest->counts);
    }
    return pill;
}

void addLaneCaptions(Content &content)
{
    QHash<QString, QMap<ObjectKind, int>> counts;
    for (int i = 0; i < content.items.size(); ++i)
        ++counts[content.sketch.boxes[i].lane][content.items[i].object.kind];
    for (const auto &[lane, kinds] : counts.asKeyValueRange()) {
        QStringList parts;
        if (const int count = kinds.value(ObjectKind::Source))
            parts.append(Tr::tr("%Ln source(s)", nullptr, count));
        if (const int count = kinds.value(ObjectKind::Transformation))
            parts.append(Tr::tr("%Ln transformation(s)", nullptr, count));
        if (const int count = kinds.value(ObjectKind::Table))
            parts.append(Tr::tr("%Ln table(s)", nullptr, count));
        content.laneCaptions[lane] = parts.join(" · ");
    }
}

class ContentBuilder
{
public:
    ContentBuilder(const Project &project, const Knowledge &knowledge)
        : m_project(project), m_index(project), m_knowledge(knowledge)
    {
        for (const Problem &problem : knowledge.analysis.problems)
            m_problems[problem.object].append(problem);
    }

    Content build()
    {
        addCards();
        for (const Transformation &transformation : m_project.transformations) {
            QSet<int> inputs;
            for (const SqlReference &reference : rememberedReferencesIn(transformation)) {
                if (const std::optional<int> card = cardOf(reference.name); card && !inputs.contains(*card)) {
                    inputs.insert(*card);
                    m_content.sketch.edges.append({*card, m_cards.value(transformation.name)});
                }
            }
        }
        for (const Table &table : m_project.tables)
            addReferences(table);
        addPills();
        addLaneCaptions(m_content);
        return m_content;
    }

private:
    int add(Item item, const Name &laneOf)
    {
        item.problems = m_problems.value(item.object);
        // Schemas compare ignoring case, so a lane keeps the first spelling that it meets.
        const QString lane =
            m_lanes.insert(laneOf.schema(), m_lanes.value(laneOf.schema(), laneOf.schema())).value();
        m_content.sketch.boxes.append({.lane = lane, .size = sizeOf(item), .port = portOf(item)});
        m_content.indexes.insert(item.object, int(m_content.items.size()));
        m_content.items.append(item);
        return int(m_content.items.size()) - 1;
    }

    bool isExpanded(const Name &card) const { return m_knowledge.expanded.contains(card); }

    void addCard(Item card)
    {
        const Name name = card.object.name;
        card.title = name.local();
        m_cards[name] = add(std::move(card), name);
        if (m_project.layout.positions.contains(name))
            m_content.sketch.boxes.last().placed = m_project.layout.positions[name];
    }

    void addTable(const Table &table)
    {
        Item card{.object = table.ref(), .look = lookOf(table.kind), .columns = table.columns};
        card.caption = m_knowledge.rowCounts.contains(table.name)
                           ? captionOf(card.look, rowsText(m_knowledge.rowCounts[table.name]))
                           : card.look.label;
        const bool hasKey = table.isVault() || table.isKeyed();
        if (hasKey)
            card.columns.prepend({.name = table.isVault() ? "hash_key" : "source_id",
                                  .references = table.kind == TableKind::Satellite ? table.parent : Name()});
        if (isExpanded(table.name)) {
            card.rows = rowsOf(card.columns);
            if (hasKey)
                card.rows.first().iconName = "key";
            if (table.isKeyed())
                card.rows.first().stored = std::exchange(card.rows.first().name, Tr::tr("Source ID"));
        }
        addCard(card);
    }

    void addCards()
    {
        const auto addNode = [this](const ObjectRef &object, const Look &look, const QString &caption,
                                    const Columns &columns) {
            addCard({.object = object,
                     .look = look,
                     .caption = caption,
                     .columns = columns,
                     .rows = isExpanded(object.name)
                                 ? rowsOf(columns, m_knowledge.analysis.untypedColumns.value(object.name))
                                 : QList<ColumnRow>()});
        };
        Look look = lookOf(ObjectKind::Source);
        for (const Source &each : m_project.sources)
            addNode(each.ref(), look, captionOf(look, sizeTextOf(each, m_knowledge)), each.columns);
        look = lookOf(ObjectKind::Transformation);
        for (const Transformation &each : m_project.transformations)
            addNode(each.ref(), look, look.label, m_knowledge.analysis.columns.value(each.name));
        for (const Table &table : m_project.tables)
            addTable(table);
    }

    std::optional<int> cardOf(const Name &name) const
    {
        if (m_cards.contains(name))
            return m_cards[name];
        const Table *dimension = m_index.tableBehind(name);
        return dimension ? std::optional(m_cards[dimension->name]) : std::nullopt;
    }

    void addEdge(const Name &from, int to, EdgeKind kind, std::optional<int> port = {})
    {
        if (const std::optional<int> card = cardOf(from))
            m_content.sketch.edges.append({*card, to, kind, port});
    }

    void addReferences(const Table &table)
    {
        const int card = m_cards.value(table.name);
        const QList<ColumnRow> &rows = m_content.items[card].rows;
        QList<int> ports;
        for (int row = 0; row < rows.size(); ++row) {
            if (!rows[row].references.isEmpty()) {
                ports.append(portOfRow(row));
                addEdge(rows[row].references, card, EdgeKind::Reference, ports.last());
            }
        }
        // The card then lines up with its middle Dimension.
        if (!ports.isEmpty())
            m_content.sketch.boxes[card].port = ports[(ports.size() - 1) / 2];
        if (!rows.isEmpty())
            return;
        for (const Name &dimension : referencesOf(m_project, table))
            addEdge(dimension, card, EdgeKind::Reference);
    }

    void addPills()
    {
        QHash<int, int> urgencies;
        for (const Load &load : m_project.loads) {
            const Table *table = m_index.table(load.into);
            if (!table)
                continue;
            const int card = m_cards.value(table->name);
            const LoadActivity activity = m_knowledge.activity.value(load.name);
            if (urgencyOf(activity) > urgencies.value(card)) {
                urgencies[card] = urgencyOf(activity);
                m_content.items[card].status = statusOf(activity);
            }

            const int pill = add(pillOf(load, table->kind, activity), table->name);
            m_content.sketch.boxes[pill].leadsTo = card;
            for (const Name &input : load.from)
                addEdge(input, pill, EdgeKind::Flow);
            addEdge(load.deleteDetection.keysFrom, pill, EdgeKind::Flow);
            m_content.sketch.edges.append({pill, card});
        }
    }

    const Project &m_project;
    ProjectIndex m_index;
    const Knowledge &m_knowledge;
    QHash<ObjectRef, Problems> m_problems;
    QHash<Name, int> m_cards;
    QHash<Name, QString> m_lanes;
    Content m_content;
};

} // namespace

std::optional<int> Item::rowOf(const Name &column) const
{
    const auto found = std::ranges::find(rows, column, &ColumnRow::column);
    return found == rows.end() ? std::nullopt : std::optional(int(found - rows.begin()));
}

std::optional<int> Content::indexOf(const ObjectRef &object) const
{
    const auto found = indexes.constFind(object);
    return found == indexes.cend() ? std::nullopt : std::optional(*found);
}

std::optional<int> Content::cardNamed(const Name &name) const
{
    for (const ObjectKind kind : {ObjectKind::Source, ObjectKind::Transformation, ObjectKind::Table}) {
        if (const std::optional<int> card = indexOf({kind, name}))
            return card;
    }
    return {};
}

QSet<int> Content::withNeighbours(const QSet<int> &centres) const
{
    QSet<int> near = centres;
    for (const Edge &edge : sketch.edges) {
        if (centres.contains(edge.from) || centres.contains(edge.to))
            near << edge.from << edge.to;
    }
    for (const Edge &edge : sketch.edges) {
        const int pill = items[edge.from].isPill() ? edge.from : edge.to;
        if (items[pill].isPill() && near.contains(pill))
            near << edge.from << edge.to;
    }
    return near;
}

Content Content::narrowedTo(const QSet<int> &kept) const
{
    Content narrow;
    QHash<int, int> places;
    for (int i = 0; i < items.size(); ++i) {
        if (!kept.contains(i))
            continue;
        places.insert(i, int(narrow.items.size()));
        narrow.indexes.insert(items[i].object, places[i]);
        narrow.items.append(items[i]);
        Box box = sketch.boxes[i];
        box.placed.reset();
        if (box.leadsTo)
            box.leadsTo = places.value(*box.leadsTo);
        narrow.sketch.boxes.append(box);
    }
    for (const Edge &edge : sketch.edges) {
        if (kept.contains(edge.from) && kept.contains(edge.to))
            narrow.sketch.edges.append({places[edge.from], places[edge.to], edge.kind, edge.port});
    }
    addLaneCaptions(narrow);
    return narrow;
}

Content contentOf(const Project &project, const Knowledge &knowledge)
{
    return ContentBuilder(project, knowledge).build();
}

} // namespace starwright::diagram
