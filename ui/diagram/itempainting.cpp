#include "ui/diagram/itempainting.h"

#include "ui/document/figures.h"
#include "ui/theme/painting.h"

#include <QPainter>
#include <QPainterPath>

namespace starwright::diagram {

using theme::color;
using theme::scaled;

namespace {

constexpr int leastCardWidth = 176;
constexpr int widestCard = 300;
constexpr int headHeight = 48;
constexpr int rowHeight = 20;
constexpr int titleLeft = 46;
constexpr int markSize = 13;
constexpr int pillHeight = 22;
constexpr int pillCaptionHeight = 20;
constexpr int noteWidth = 208;
constexpr int noteWrapping = Qt::TextWordWrap | Qt::AlignTop;

QFont pillFont()
{
    return theme::font(FontRole::Caption, QFont::DemiBold);
}

int widthOf(const QString &text, const QFont &font)
{
    // Shaping takes longer than all else in a rebuild, and the texts are mostly those of the last one.
    constexpr int mostKept = 20'000;
    static QHash<std::pair<QString, int>, int> widths;
    if (widths.size() > mostKept)
        widths.clear();
    int &width = widths[{text, font.pixelSize() * 1000 + font.weight()}];
    if (width == 0)
        width = QFontMetrics(font).horizontalAdvance(text) + 1;
    return width;
}

QString signedCount(const std::pair<Mark, qint64> &count)
{
    return signOf(count.first) + countText(count.second);
}

int countsWidth(const Item &pill)
{
    int width = -space::s;
    for (const auto &count : pill.counts)
        width += widthOf(signedCount(count), pillFont()) + space::s;
    return width;
}

int pillCaptionWidth(const Item &pill)
{
    return std::max(countsWidth(pill), widthOf(pill.caption, theme::font(FontRole::Caption, QFont::Medium)))
           + (pill.isTested ? scaled(markSize) + space::l : 0);
}

int pillWidth(const Item &pill)
{
    return widthOf(pill.title, pillFont()) + scaled(20);
}

std::optional<Look> problemMarkOf(const Item &item)
{
    if (item.problems.isEmpty())
        return {};
    return lookOf(hasErrors(item.problems) ? Severity::Error : Severity::Warning);
}

/// It sits on the top right corner, where it takes no room from the name.
void paintProblemMark(QPainter &painter, const Item &item, const QRectF &box, Detail detail)
{
    const std::optional<Look> mark = problemMarkOf(item);
    if (!mark)
        return;
    const qreal size = scaled(detail == Detail::Blocks ? space::xxl : space::l);
    const QRectF place(box.right() - size * 0.7, box.top() - size * 0.4, size, size);
    theme::paintBox(painter, place.adjusted(-2, -2, 2, 2), size, color(Token::Canvas));
    theme::paintIcon(painter, place, mark->iconName, color(mark->token));
}

void paintRows(QPainter &painter, const Item &card, const QRect &rect, Detail detail)
{
    painter.fillRect(rect.left() + 1, rect.top() + scaled(headHeight), rect.width() - 2, 1,
                     color(Token::Line));
    const QFont nameFont = theme::font(FontRole::Label);
    const QFont litFont = theme::font(FontRole::Label, QFont::DemiBold);
    const QFont typeFont = theme::font(FontRole::Caption);
    for (int i = 0; i < card.rows.size(); ++i) {
        const ColumnRow &row = card.rows[i];
        const int middle = rect.top() + portOfRow(i);
        const QRect line(rect.left() + scaled(30), middle - scaled(rowHeight) / 2, rect.width() - scaled(40),
                         scaled(rowHeight));
        const QFont &font = row.isLit ? litFont : nameFont;
        const int nameWidth = std::min(line.width(), widthOf(row.name.text(), font));
        if (row.isLit)
            painter.fillRect(rectOfRow(rect, i), theme::tint(Token::Accent));
        if (detail != Detail::Full) {
            theme::paintBox(painter, QRect(line.left(), middle - 3, nameWidth, 6), 3,
                            color(row.isLit ? Token::Accent : Token::Line));
            continue;
        }
        const int size = scaled(markSize);
        theme::paintIcon(painter, QRect(rect.left() + scaled(11), middle - size / 2, size, size),
                         row.iconName, color(Token::Muted));
        theme::paintText(painter, line, row.name.text(), font, row.isLit ? Token::Accent : Token::Text);
        theme::paintText(painter, line.adjusted(nameWidth + space::s, 0, 0, 0), row.type, typeFont,
                         row.isLit ? Token::Accent : Token::Muted, Qt::AlignRight);
    }
}

void paintBlock(QPainter &painter, const Item &card, const QRect &rect, Emphasis emphasis)
{
    const bool isSelected = emphasis == Emphasis::Selected;
    theme::paintBox(painter, rect, radius::card, theme::tint(card.look.token),
                    color(isSelected ? Token::Accent : card.look.token), isSelected ? 7 : 2);
    theme::paintIcon(painter, QRect(rect.topLeft() + QPoint(8, scaled(11)), QSize(scaled(26), scaled(26))),
                     card.look.iconName, color(card.look.token));
    theme::paintText(
        painter, QRect(rect.left() + scaled(40), rect.top(), rect.width() - scaled(44), scaled(headHeight)),
        card.title, theme::font(FontRole::Title), Token::Text);
}

void paintCard(QPainter &painter, const Item &card, const QRect &rect, Detail detail, Emphasis emphasis)
{
    theme::paintBox(painter, rect, radius::card, color(Token::Surface));
    if (!card.rows.isEmpty())
        paintRows(painter, card, rect, detail);
    const bool isSelected = emphasis == Emphasis::Selected;
    const Token outline = emphasis >= Emphasis::Lit       ? Token::Accent
                          : emphasis == Emphasis::Hovered ? Token::Edge
                                                          : Token::Border;
    theme::paintBox(painter, rect, radius::card, {}, color(outline), isSelected ? 2 : 1);
    theme::paintTile(
        painter, QRect(rect.left() + scaled(10), rect.top() + scaled(10), scaled(28), scaled(28)), card.look);

    const int mark = scaled(markSize);
    if (card.status) {
        theme::paintIcon(painter, QRect(rect.right() - mark - 8, rect.top() + scaled(10), mark, mark),
                         card.status->iconName, color(card.status->token));
    }
    const QRect text = rect.adjusted(scaled(titleLeft), 0, -space::s, 0);
    const int titleWidth = text.width() - (card.status ? mark + space::xs : 0);
    if (detail != Detail::Full) {
        theme::paintText(painter, QRect(text.left(), text.top(), titleWidth, scaled(headHeight)), card.title,
                         theme::font(FontRole::Strong), Token::Text);
        return;
    }
    theme::paintText(painter, QRect(text.left(), text.top() + scaled(7), titleWidth, scaled(18)), card.title,
                     theme::font(FontRole::Strong), Token::Text);
    theme::paintText(painter, QRect(text.left(), text.top() + scaled(25), text.width(), scaled(16)),
                     card.caption, theme::font(FontRole::Caption), card.captionToken);
    if (card.canExpand() && (isSelected || emphasis == Emphasis::Hovered)) {
        const QRect expander = expanderOf(rect).adjusted(0, 5, 0, -5);
        theme::paintBox(painter, expander, expander.height() / 2.0, color(Token::Surface), color(outline));
        theme::paintIcon(painter, expander.adjusted(0, 2, 0, -2),
                         card.rows.isEmpty() ? "chevron-down" : "chevron-up", color(Token::Text));
    }
}

void paintPillCaption(QPainter &painter, const Item &pill, const QRect &rect)
{
    QRect line = rect.adjusted(0, scaled(pillHeight) + 2, 0, 0);
    if (pill.isTested) {
        line = testBadgeOf(pill, rect);
        const int size = scaled(markSize) - 2;
        theme::paintBox(painter, line, radius::badge, theme::tint(Token::Accent),
                        theme::mixed(Token::Accent, Token::Surface, 0.4F));
        theme::paintIcon(painter, QRect(line.left() + 6, line.top() + (line.height() - size) / 2, size, size),
                         "check2-square", color(Token::Accent));
        line.setLeft(line.left() + size + space::xs);
    }
    theme::paintText(painter, line, pill.caption, theme::font(FontRole::Caption, QFont::Medium),
                     pill.captionToken, Qt::AlignHCenter);
    line.setLeft(line.left() + (line.width() - countsWidth(pill)) / 2);
    for (const auto &count : pill.counts) {
        theme::paintText(painter, line, signedCount(count), pillFont(), lookOf(count.first).token);
        line.setLeft(line.left() + widthOf(signedCount(count), pillFont()) + space::s);
    }
}

void paintPill(QPainter &painter, const Item &pill, const QRect &rect, Detail detail, Emphasis emphasis)
{
    const bool isSelected = emphasis == Emphasis::Selected;
    const int middle = rect.top() + portOf(pill);
    QPen pen = edgePen(EdgeKind::Flow, pill.isDraft, emphasis);
    const int width = detail == Detail::Blocks ? scaled(pillHeight) : pillWidth(pill);
    const QRectF shape(rect.left() + (rect.width() - width) / 2.0, rect.top(), width, scaled(pillHeight));
    // A faded pill is translucent, so no line may run beneath it.
    painter.setPen(pen);
    painter.drawLine(QPointF(rect.left(), middle), QPointF(shape.left(), middle));
    painter.drawLine(QPointF(shape.right(), middle), QPointF(rect.left() + rect.width(), middle));
    pen.setWidth(1);
    if (emphasis != Emphasis::None)
        pen.setColor(color(Token::Accent));
    painter.setPen(pen);
    painter.setBrush(color(isSelected                 ? Token::Accent
                           : detail == Detail::Blocks ? pill.captionToken
                                                      : Token::Surface));
    painter.drawRoundedRect(shape.adjusted(0.5, 0.5, -0.5, -0.5), shape.height() / 2, shape.height() / 2);
    if (detail != Detail::Blocks) {
        const Token ink = isSelected ? Token::OnAccent : pill.isDraft ? Token::Muted : Token::Text;
        theme::paintText(painter, shape, pill.title, pillFont(), ink, Qt::AlignHCenter);
    }
    if (detail == Detail::Full)
        paintPillCaption(painter, pill, rect);
    paintProblemMark(painter, pill, shape, detail);
}

QPainterPath rounded(const QPolygonF &route)
{
    QPainterPath path(route.first());
    for (int i = 1; i + 1 < route.size(); ++i) {
        QLineF back(route[i], route[i - 1]);
        QLineF on(route[i], route[i + 1]);
        const qreal corner = std::min({qreal(radius::card), back.length() / 2, on.length() / 2});
        back.setLength(corner);
        on.setLength(corner);
        path.lineTo(back.p2());
        path.quadTo(route[i], on.p2());
    }
    path.lineTo(route.last());
    return path;
}

} // namespace

QSize sizeOf(const Item &item)
{
    if (item.isPill())
        return {std::max(pillWidth(item), pillCaptionWidth(item)), scaled(pillHeight + pillCaptionHeight)};
    const int statusRoom = item.object.kind == ObjectKind::Table ? scaled(markSize) + space::xs : 0;
    const int text = std::max(widthOf(item.title, theme::font(FontRole::Strong)) + statusRoom,
                              widthOf(item.caption, theme::font(FontRole::Caption)));
    const int rows = item.rows.isEmpty() ? 0 : int(item.rows.size()) * scaled(rowHeight) + space::m;
    return {std::clamp(scaled(titleLeft) + text + space::s, scaled(leastCardWidth), scaled(widestCard)),
            scaled(headHeight) + rows};
}

int portOf(const Item &item)
{
    return scaled(item.isPill() ? pillHeight : headHeight) / 2;
}

int portOfRow(int row)
{
    return scaled(headHeight) + space::xs + row * scaled(rowHeight) + scaled(rowHeight) / 2;
}

QRect rectOfRow(const QRect &card, int row)
{
    return {card.left(), card.top() + portOfRow(row) - scaled(rowHeight) / 2, card.width(),
            scaled(rowHeight)};
}

int widthOfRow(const ColumnRow &row)
{
    return scaled(40) + widthOf(row.name.text(), theme::font(FontRole::Label, QFont::DemiBold)) + space::s
           + widthOf(row.type, theme::font(FontRole::Caption));
}

QRect handleOf(const QRect &card)
{
    return {card.right() - 11, card.top() + scaled(headHeight) / 2 - 12, 24, 24};
}

QRect expanderOf(const QRect &card)
{
    return {card.center().x() - 13, card.bottom() - 11, 28, 24};
}

QRect testBadgeOf(const Item &pill, const QRect &rect)
{
    const int margin = (rect.width() - pillCaptionWidth(pill)) / 2;
    return pill.isTested ? rect.adjusted(margin, scaled(pillHeight) + 2, -margin, 0) : QRect();
}

void paintItem(QPainter &painter, const Item &item, const QRect &rect, Detail detail, Emphasis emphasis)
{
    if (detail == Detail::Specks) {
        const Token token = emphasis >= Emphasis::Lit  ? Token::Accent
                            : hasErrors(item.problems) ? Token::Danger
                                                       : item.look.token;
        if (!item.isPill() || token != item.look.token || emphasis >= Emphasis::Lit)
            painter.fillRect(rect, emphasis >= Emphasis::Lit ? color(token)
                                                             : theme::mixed(token, Token::Canvas, 0.6F));
        return;
    }
    if (item.isPill()) {
        paintPill(painter, item, rect, detail, emphasis);
        return;
    }
    if (detail == Detail::Blocks)
        paintBlock(painter, item, rect, emphasis);
    else
        paintCard(painter, item, rect, detail, emphasis);
    paintProblemMark(painter, item, rect, detail);
}

void paintHandle(QPainter &painter, const QRect &card)
{
    const QRect knob = handleOf(card).adjusted(4, 4, -4, -4);
    theme::paintBox(painter, knob, knob.height() / 2.0, color(Token::Accent));
    theme::paintIcon(painter, knob.adjusted(1, 1, -1, -1), "arrow-right-short", color(Token::OnAccent));
}

QRect rectOfNote(const DiagramNote &note)
{
    const QRect room(0, 0, scaled(noteWidth) - 2 * space::m, 0);
    const QRect text = QFontMetrics(theme::font(FontRole::Label)).boundingRect(room, noteWrapping, note.text);
    return {note.position,
            QSize(std::max(room.width(), text.width()) + 2 * space::m, text.height() + 2 * space::s)};
}

void paintNote(QPainter &painter, const DiagramNote &note, const QRect &rect, bool isSelected)
{
    theme::paintBox(painter, rect, radius::badge, theme::tint(Token::Warning),
                    isSelected ? color(Token::Accent) : theme::mixed(Token::Warning, Token::Surface, 0.35F),
                    isSelected ? 2 : 1);
    painter.setFont(theme::font(FontRole::Label));
    painter.setPen(color(Token::Text));
    painter.drawText(rect.adjusted(space::m, space::s, -space::m, 0), noteWrapping | Qt::TextDontClip,
                     note.text);
}

QPen edgePen(EdgeKind kind, bool isDraft, Emphasis emphasis)
{
    const bool isSelected = emphasis >= Emphasis::Lit;
    QPen pen(color(isSelected ? Token::Accent : Token::Edge), isSelected ? 2 : 1.5, Qt::SolidLine,
             Qt::FlatCap);
    if (kind == EdgeKind::Reference) {
        pen.setWidthF(1.5);
        pen.setDashPattern({1, 2});
    } else if (isDraft) {
        pen.setDashPattern({3.5, 2.5});
    }
    return pen;
}

void paintEdge(QPainter &painter, const QPolygon &route, const QPen &pen, EdgeEnd end)
{
    if (route.size() < 2)
        return;
    QPolygonF line(route);
    const QPointF tip = line.last();
    if (end != EdgeEnd::Plain)
        line.last().rx() -= 7;
    // Whatever overlaps then keeps its dots in step near the shared end.
    painter.strokePath(rounded(line).toReversed(), pen);

    if (end == EdgeEnd::Arrow) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(pen.color());
        painter.drawPolygon(QPolygonF{tip, tip + QPointF(-8, -4), tip + QPointF(-8, 4)});
    } else if (end == EdgeEnd::CrowsFoot) {
        painter.setPen(QPen(pen.color(), 1.2));
        for (const qreal spread : {-4.5, 0.0, 4.5})
            painter.drawLine(tip - QPointF(9, 0), tip + QPointF(0, spread));
    }
}

} // namespace starwright::diagram
