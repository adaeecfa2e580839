#include "ui/diagram/picture.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/theme/painting.h"

#include <QPainter>

namespace starwright::diagram {

namespace {

/// The part of the viewport that a lane covers. The outer lanes reach to its sides.
QRect bandOf(const QList<Lane> &lanes, int lane, const Picture::View &view)
{
    const auto shown = [&](int x) { return qRound(view.transform.map(QPointF(x, 0)).x()); };
    const int left = lane == 0 ? -1 : shown(lanes[lane].left);
    const int right = lane + 1 == lanes.size() ? view.viewport.width() : shown(lanes[lane].right);
    return {left, 0, std::max(0, right - left), view.viewport.height()};
}

void paintBand(QPainter &painter, const QRect &band, int lane)
{
    painter.fillRect(band, theme::color(lane % 2 ? Token::Window : Token::Canvas));
    painter.fillRect(band.left(), band.top(), 1, band.height(), theme::color(Token::Line));
}

void paintLaneHeaders(QPainter &painter, const Picture &picture, const Picture::View &view)
{
    const QList<Lane> &lanes = picture.arrangement.lanes;
    const QFont font = theme::font(FontRole::Label, QFont::DemiBold);
    for (int lane = 0; lane < lanes.size(); ++lane) {
        QRect header = bandOf(lanes, lane, view);
        header.setHeight(laneHeaderHeight());
        if (!header.intersects(view.viewport))
            continue;
        paintBand(painter, header, lane);
        painter.fillRect(header.left(), header.bottom(), header.width(), 1, theme::color(Token::Line));

        QRect text = (header & view.viewport).adjusted(0, 0, -space::xs, 0);
        text.setLeft(std::max(text.left(), view.transform.map(QPoint(lanes[lane].left, 0)).x()) + space::l);
        theme::paintText(painter, text, lanes[lane].name, font, Token::Text);
        text.setLeft(text.left() + QFontMetrics(font).horizontalAdvance(lanes[lane].name) + space::s);
        const QString caption = picture.content.laneCaptions.value(lanes[lane].name);
        const QFont captionFont = theme::font(FontRole::Label);
        if (QFontMetrics(captionFont).horizontalAdvance(caption) < text.width())
            theme::paintText(painter, text, caption, captionFont, Token::Muted);
    }
}

constexpr qreal fadedOpacity = 0.25;

/// Those of the selection and the highlight, or all the others.
void paintEdges(QPainter &painter, const Picture &picture, const Picture::View &view, const QRect &visible,
                Emphasis emphasis)
{
    const Content &content = picture.content;
    for (int i = 0; i < content.sketch.edges.size(); ++i) {
        const Edge &edge = content.sketch.edges[i];
        const QPolygon &route = picture.arrangement.routes[i];
        const bool touchesPill = content.items[edge.from].isPill() || content.items[edge.to].isPill();
        const auto lights = [&](int end) {
            return view.selected.contains(end) && (!touchesPill || content.items[end].isPill());
        };
        const bool isLit = picture.highlight.items.isEmpty()
                               ? lights(edge.from) || lights(edge.to)
                               : picture.highlight.edges.contains({edge.from, edge.to});
        if (isLit != (emphasis == Emphasis::Selected) || !route.boundingRect().intersects(visible))
            continue;
        QPen pen =
            edgePen(edge.kind, content.items[edge.from].isDraft || content.items[edge.to].isDraft, emphasis);
        if (view.detail >= Detail::Blocks) {
            // Dashes and curves are too small to see, and slow to draw by the thousand.
            painter.setPen(QPen(pen.color(), 0));
            painter.drawPolyline(route);
            continue;
        }
        const EdgeEnd end = edge.kind == EdgeKind::Reference  ? EdgeEnd::CrowsFoot
                            : content.items[edge.to].isPill() ? EdgeEnd::Plain
                                                              : EdgeEnd::Arrow;
        paintEdge(painter, route, pen, end);
    }
}

void paintItems(QPainter &painter, const Picture &picture, const Picture::View &view, const QRect &visible)
{
    const Highlight &highlight = picture.highlight;
    for (const bool areSelected : {false, true}) {
        for (int i = 0; i < picture.content.items.size(); ++i) {
            const QRect &box = picture.arrangement.boxes[i];
            if (!box.intersects(visible) || view.selected.contains(i) != areSelected)
                continue;
            const auto lit = highlight.items.constFind(i);
            const bool isLit = lit != highlight.items.cend();
            const Emphasis emphasis = areSelected         ? Emphasis::Selected
                                      : i == view.hovered ? Emphasis::Hovered
                                      : isLit             ? Emphasis::Lit
                                                          : Emphasis::None;
            painter.setOpacity(highlight.fadesRest && !isLit && !areSelected ? fadedOpacity : 1);
            paintItem(painter, isLit ? *lit : picture.content.items[i], box, view.detail, emphasis);
        }
    }
    painter.setOpacity(1);
}

} // namespace

int laneHeaderHeight()
{
    return theme::scaled(36);
}

void Picture::setNotes(const QList<DiagramNote> &shown)
{
    notes = shown;
    noteBoxes.clear();
    for (const DiagramNote &note : shown)
        noteBoxes.append(rectOfNote(note));
}

QRect Picture::bounds() const
{
    QRect all = arrangement.bounds;
    for (const QRect &box : noteBoxes)
        all |= box.adjusted(-space::m, -space::m, space::m, space::m);
    return all;
}

std::optional<int> Picture::rowAt(int item, QPoint position) const
{
    for (int row = 0; row < content.items[item].rows.size(); ++row) {
        if (rectOfRow(arrangement.boxes[item], row).contains(position))
            return row;
    }
    return {};
}

std::optional<int> Picture::noteAt(QPoint position) const
{
    for (int i = int(noteBoxes.size()) - 1; i >= 0; --i) {
        if (noteBoxes[i].contains(position))
            return i;
    }
    return {};
}

std::optional<int> Picture::itemAt(QPoint position) const
{
    for (int i = int(arrangement.boxes.size()) - 1; i >= 0; --i) {
        const QRect &box = arrangement.boxes[i];
        const Item &item = content.items[i];
        if (box.contains(position) || (item.canExpand() && expanderOf(box).contains(position))
            || (!item.isPill() && handleOf(box).contains(position)))
            return i;
    }
    return {};
}

std::optional<int> Picture::neighbourOf(int item, Qt::Key arrow) const
{
    const auto portAt = [&](int i) {
        return QPoint(arrangement.boxes[i].center().x(),
                      arrangement.boxes[i].top() + content.sketch.boxes[i].port);
    };
    QList<int> candidates;
    for (const Edge &edge : content.sketch.edges) {
        if (arrow == Qt::Key_Right && edge.from == item)
            candidates.append(edge.to);
        if (arrow == Qt::Key_Left && edge.to == item)
            candidates.append(edge.from);
    }
    for (int i = 0; i < arrangement.boxes.size(); ++i) {
        const int drop = portAt(i).y() - portAt(item).y();
        if ((arrow == Qt::Key_Down && drop > 0) || (arrow == Qt::Key_Up && drop < 0))
            candidates.append(i);
    }
    const auto distance = [&](int i) {
        const QPoint way = portAt(i) - portAt(item);
        const bool isVertical = arrow == Qt::Key_Up || arrow == Qt::Key_Down;
        return way.manhattanLength() + 3 * std::abs(isVertical ? way.x() : way.y());
    };
    const auto nearest = std::min_element(candidates.begin(), candidates.end(),
                                          [&](int a, int b) { return distance(a) < distance(b); });
    return nearest == candidates.end() ? std::nullopt : std::optional(*nearest);
}

QString Picture::descriptionOf(int item) const
{
    const Item &shown = content.items[item];
    QStringList lines{shown.object.name.text(), shown.caption};
    for (const auto &[mark, count] : shown.counts)
        lines.append(lookOf(mark).label + ' ' + countText(count));
    if (shown.isTested)
        lines.append(
            Tr::tr("As tested; nothing was written. Click the badge, or choose Show Results, for the rows."));
    if (shown.status)
        lines.append(shown.status->label);
    for (const Problem &problem : shown.problems.mid(0, 3))
        lines.append(problem.message);
    lines.removeAll(QString());
    return lines.join(u'\n');
}

void Picture::paint(QPainter &painter, const View &view) const
{
    painter.fillRect(view.viewport, theme::color(Token::Canvas));
    for (int lane = 0; lane < arrangement.lanes.size(); ++lane)
        paintBand(painter, bandOf(arrangement.lanes, lane, view), lane);

    painter.save();
    painter.setTransform(view.transform, true);
    painter.setRenderHint(QPainter::Antialiasing, view.detail < Detail::Blocks);
    const QRect visible =
        view.transform.inverted().mapRect(view.viewport).adjusted(-space::l, -space::l, space::l, space::l);
    painter.setOpacity(highlight.fadesRest ? fadedOpacity : 1);
    paintEdges(painter, *this, view, visible, Emphasis::None);
    painter.setOpacity(1);
    paintEdges(painter, *this, view, visible, Emphasis::Selected);
    painter.setRenderHint(QPainter::Antialiasing, view.detail != Detail::Specks);
    for (const auto &[route, kind] : highlight.routes)
        paintEdge(painter, route, edgePen(kind, false, Emphasis::Lit), EdgeEnd::Arrow);
    paintItems(painter, *this, view, visible);
    for (int i = 0; i < notes.size(); ++i) {
        if (noteBoxes[i].intersects(visible))
            paintNote(painter, notes[i], noteBoxes[i], i == view.selectedNote);
    }
    painter.restore();

    paintLaneHeaders(painter, *this, view);
}

} // namespace starwright::diagram
