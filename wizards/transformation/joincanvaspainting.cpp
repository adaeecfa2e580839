#include "model/choices.h"
#include "model/tr.h"
#include "ui/theme/painting.h"
#include "wizards/transformation/joincanvas.h"
#include "wizards/transformation/transformationdraft.h"

#include <QPainter>
#include <QPainterPath>
#include <QStyleOption>

namespace starwright {

namespace {

/// Where a row has its tick or icon.
QRect leadingSquare(const QRect &row, int size)
{
    QRect square(0, 0, theme::scaled(size), theme::scaled(size));
    square.moveCenter({row.left() + theme::scaled(space::l), row.center().y()});
    return square;
}

QRect afterLeadingSquare(const QRect &row)
{
    return row.adjusted(theme::scaled(space::xl + space::xs), 0, -space::xs, 0);
}

void paintJoinLine(QPainter &painter, const QPainterPath &path, Token token,
                   Qt::PenStyle style = Qt::SolidLine)
{
    painter.strokePath(path, QPen(theme::color(token), 1.5, style));
    for (const QPointF &end : {path.pointAtPercent(0), path.currentPosition()})
        theme::paintBox(painter, {end - QPointF(3, 3), QSizeF(6, 6)}, 3, theme::color(token));
}

} // namespace

void JoinCanvas::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), theme::color(Token::Canvas));
    if (m_columns.size() < 2) {
        painter.setPen(theme::color(Token::Muted));
        const QRect room = visibleRegion().boundingRect();
        painter.drawText(room.adjusted(minimumSizeHint().width() + space::l, 0, -space::xl, 0),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         m_columns.isEmpty() ? Tr::tr("Drag an object here, or double-click it in the list.")
                                             : Tr::tr("Drag another object here to join it."));
    }
    for (qsizetype input = 0; input < m_columns.size(); ++input)
        paintCard(painter, input);
    for (qsizetype input = 1; input < m_columns.size(); ++input)
        paintJoins(painter, input);
    if (m_joining.input >= 0) {
        const QRectF row = rectOf(m_joining);
        QPainterPath path({m_pointer.x() < row.center().x() ? row.left() : row.right(), row.center().y()});
        path.lineTo(m_pointer);
        paintJoinLine(painter, path, Token::Accent, Qt::DashLine);
    }
}

void JoinCanvas::paintJoins(QPainter &painter, qsizetype input) const
{
    const QList<TransformationInput> &inputs = m_draft.value().inputs;
    const qreal bend = kindRectOf(input).width() / 2.0;
    for (const JoinCondition &condition : inputs[input].on) {
        const qsizetype other = namesOf(inputs.first(input)).indexOf(condition.otherInput);
        if (other < 0)
            continue;
        const QRectF from = rectOf({other, condition.otherColumn});
        const QRectF to = rectOf({input, condition.column});
        const QPointF start(from.right(), from.center().y());
        const QPointF end(to.left(), to.center().y());
        QPainterPath path(start);
        if (other + 1 == input) {
            path.cubicTo(start + QPointF(bend, 0), end - QPointF(bend, 0), end);
        } else {
            const qreal lane = space::xs + 3.0 * double(input % 3);
            for (const QPointF &corner :
                 {QPointF(start.x() + space::s, start.y()), QPointF(start.x() + space::s, lane),
                  QPointF(end.x() - bend, lane), QPointF(end.x() - bend, end.y()), end})
                path.lineTo(corner);
        }
        paintJoinLine(painter, path, Token::Accent);
    }
    if (!inputs[input].on.isEmpty())
        theme::paintBadge(painter, kindRectOf(input), labelOf(inputs[input].join), Token::Accent);
}

void JoinCanvas::paintCard(QPainter &painter, qsizetype input) const
{
    theme::paintBox(painter, cardOf(input), radius::card, theme::color(Token::Surface),
                    theme::color(Token::Border));
    paintRow(painter, {input, {}});
    theme::paintIcon(painter, leadingSquare(removeRectOf(input).translated(-2, 0), 10), "x-lg",
                     theme::color(Token::Muted));

    const QRect line = verdictRectOf(input);
    const Look look = m_draft.verdictOn(input).look;
    if (!look.iconName.isEmpty())
        theme::paintIcon(painter, leadingSquare(line, 12), look.iconName, theme::color(look.token));
    theme::paintText(painter, afterLeadingSquare(line), look.label, theme::font(FontRole::Caption),
                     look.token);
    painter.fillRect(QRect(line.left() + 1, line.bottom() + 2, line.width() - 2, 1),
                     theme::color(Token::Line));
    for (const Name &column : m_columns[input])
        paintRow(painter, {input, column});
}

void JoinCanvas::paintRow(QPainter &painter, const drafting::InputColumn &column) const
{
    const QRect row = rectOf(column);
    const bool isTitle = column.column.isEmpty();
    if (column == m_joining || (column == m_current && hasFocus()))
        theme::paintBox(painter, row.adjusted(2, isTitle ? 2 : 0, -2, isTitle ? -2 : 0), radius::badge,
                        theme::tint(Token::Accent), theme::color(Token::Accent));
    QStyleOptionButton tick;
    tick.initFrom(this);
    tick.rect = leadingSquare(row, 14);
    tick.state = QStyle::State_Enabled | (isTicked(column) ? QStyle::State_On : QStyle::State_Off);
    style()->drawPrimitive(QStyle::PE_IndicatorCheckBox, &tick, &painter, this);
    theme::paintText(painter, afterLeadingSquare(row).adjusted(0, 0, isTitle ? -space::l : 0, 0),
                     (isTitle ? m_draft.value().inputs[column.input].name : column.column).text(),
                     theme::font(isTitle ? FontRole::Strong : FontRole::Label), Token::Text);
}

} // namespace starwright
