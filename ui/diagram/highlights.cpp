#include "ui/diagram/highlights.h"

#include "model/tr.h"
#include "ui/diagram/layout/detours.h"

namespace starwright::diagram {

namespace {

/// A column that has no row is named in the card's caption.
void light(Item &card, const Name &column, const QString &expression)
{
    if (const std::optional<int> row = card.rowOf(column)) {
        card.rows[*row].isLit = true;
        if (!expression.isEmpty())
            card.rows[*row].type = expression;
        return;
    }
    const QString text = expression.isEmpty() ? column.text() : QString(column.text() + " = " + expression);
    card.caption = card.captionToken == Token::Accent ? QString(card.caption + ", " + text) : text;
    card.captionToken = Token::Accent;
}

void addFlows(Highlight &highlight, const Picture &picture, const QList<ColumnFlow> &flows)
{
    const Content &content = picture.content;
    QList<int> heights;
    for (const ColumnFlow &flow : flows) {
        const std::optional<int> from = content.cardNamed(flow.from.object);
        const std::optional<int> to = content.cardNamed(flow.to.object);
        if (!from || !to || from == to)
            continue;
        const std::optional<int> fromRow = content.items[*from].rowOf(flow.from.column);
        const std::optional<int> toRow = content.items[*to].rowOf(flow.to.column);
        if (!fromRow && !toRow) {
            if (const std::optional<int> pill = content.indexOf({ObjectKind::Load, flow.load});
                pill && !flow.isLookup)
                highlight.edges << std::pair(*from, *pill) << std::pair(*pill, *to);
            else
                highlight.edges << std::pair(*from, *to);
            continue;
        }
        const auto heightOf = [&](int card, std::optional<int> row) {
            return picture.arrangement.boxes[card].top()
                   + (row ? portOfRow(*row) : portOf(content.items[card]));
        };
        const QPolygon ends{QPoint(picture.arrangement.boxes[*from].right() + 1, heightOf(*from, fromRow)),
                            QPoint(picture.arrangement.boxes[*to].left(), heightOf(*to, toRow))};
        heights << ends.first().y() << ends.last().y();
        highlight.routes.append({ends, flow.isLookup ? EdgeKind::Reference : EdgeKind::Flow});
    }
    if (heights.isEmpty())
        return;
    Detours detours(picture.arrangement.boxes, heights);
    for (auto &[route, kind] : highlight.routes)
        route = simplified(detours.between(route.first(), route.last()));
}

} // namespace

QSet<int> itemsOn(const Content &content, const ColumnTrace &trace)
{
    QSet<int> items;
    for (const ObjectColumn &column : trace.columns) {
        if (const std::optional<int> card = content.cardNamed(column.object))
            items.insert(*card);
    }
    for (const ColumnFlow &flow : trace.flows) {
        if (const std::optional<int> pill = content.indexOf({ObjectKind::Load, flow.load}))
            items.insert(*pill);
    }
    return items;
}

void makeRoomFor(Content &content, const Lineage &lineage, const ColumnTrace &trace)
{
    constexpr int widestTracedCard = 380;
    for (const ObjectColumn &column : trace.columns) {
        if (const std::optional<int> card = content.cardNamed(column.object)) {
            const int wanted = widthOfRow({column.column, lineage.expressionOf(column)});
            int &width = content.sketch.boxes[*card].size.rwidth();
            width = std::max(width, std::min(wanted, theme::scaled(widestTracedCard)));
        }
    }
}

Highlight highlightOfLineage(const Picture &picture, const Lineage &lineage, const ObjectColumn &column)
{
    const ColumnTrace trace = lineage.traceOf(column);
    Highlight highlight;
    for (const int item : itemsOn(picture.content, trace))
        highlight.items.insert(item, picture.content.items[item]);
    for (const ObjectColumn &each : trace.columns) {
        if (const std::optional<int> card = picture.content.cardNamed(each.object))
            light(highlight.items[*card], each.column, lineage.expressionOf(each));
    }
    addFlows(highlight, picture, trace.flows);
    return highlight;
}

QString lineageText(const Lineage &lineage, const ObjectColumn &column)
{
    constexpr int mostLines = 20;
    const QList<ObjectColumn> columns = lineage.traceOf(column).columns;
    const qsizetype first = std::max<qsizetype>(0, columns.indexOf(column) - mostLines / 2);
    QStringList lines;
    for (const ObjectColumn &each : columns.mid(first, mostLines)) {
        lines.append(each.object.text() + u'.' + each.column.text());
        if (const QString expression = lineage.expressionOf(each); !expression.isEmpty())
            lines.last() += " = " + expression;
    }
    if (lines.size() < columns.size())
        lines.append(Tr::tr("and %1 more").arg(columns.size() - lines.size()));
    return lines.join(u'\n');
}

Highlight highlightOfMatches(const Content &content, const QString &text)
{
    Highlight highlight{.fadesRest = true};
    const auto matches = [&](const Name &name) { return name.text().contains(text, Qt::CaseInsensitive); };
    for (int i = 0; i < content.items.size(); ++i) {
        Item item = content.items[i];
        bool isMatch = matches(item.object.name);
        for (const Column &column : content.items[i].columns) {
            if (matches(column.name)) {
                light(item, column.name, {});
                isMatch = true;
            }
        }
        if (isMatch)
            highlight.items.insert(i, item);
    }
    return highlight;
}

} // namespace starwright::diagram
