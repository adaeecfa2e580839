#include "ui/diagram/overlays.h"

#include "model/tr.h"
#include "ui/diagram/picture.h"
#include "ui/diagram/zoomview.h"
#include "ui/document/figures.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace starwright {

FloatingBox::FloatingBox(QWidget *parent) : QWidget(parent)
{
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
}

void FloatingBox::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    theme::paintBox(painter, rect(), radius::control, theme::color(Token::Surface),
                    theme::color(Token::Border));
}

DiagramBanner::DiagramBanner()
    : m_text(new Label({}, FontRole::Label)), m_action(makeButton({}, ButtonLook::Link))
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::m, space::xs, space::m, space::xs);
    layout->setSpacing(space::m);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_action);
    m_action->setFocusPolicy(Qt::NoFocus);
    connect(m_action, &QPushButton::clicked, this, &DiagramBanner::triggered);
    hide();
}

void DiagramBanner::showText(const QString &text, const QString &action)
{
    const int room = theme::scaled(400);
    const int width = m_text->fontMetrics().horizontalAdvance(text) + space::xs;
    m_text->setWordWrap(width > room);
    m_text->setText(text);
    m_text->setMinimumWidth(std::min(width, room));
    m_action->setText(action);
    m_action->setVisible(!action.isEmpty());
    setVisible(!text.isEmpty());
}

DiagramSearch::DiagramSearch()
    : m_field(makeSearchField(Tr::tr("Search names and columns"))),
      m_count(new Label({}, FontRole::Label, Token::Muted))
{
    QToolButton *close = makeIconButton("x-lg", Tr::tr("Close Search"));
    m_field->setFixedWidth(theme::scaled(220));
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::xs, space::xs, space::xs, space::xs);
    layout->setSpacing(space::s);
    layout->addWidget(m_field);
    layout->addWidget(m_count);
    layout->addWidget(close);
    connect(m_field, &QLineEdit::textChanged, this, &DiagramSearch::changed);
    connect(close, &QToolButton::clicked, this, &DiagramSearch::end);
    hide();
}

void DiagramSearch::begin()
{
    show();
    m_field->setFocus();
    m_field->selectAll();
}

void DiagramSearch::end()
{
    emit ended();
    m_field->clear();
    hide();
}

QString DiagramSearch::text() const
{
    return m_field->text().trimmed();
}

void DiagramSearch::showCount(qsizetype current, qsizetype count)
{
    m_count->setText(text().isEmpty() ? QString()
                     : current == 0   ? Tr::tr("%1 found").arg(countText(count))
                                      : Tr::tr("%1 of %2").arg(countText(current), countText(count)));
}

void DiagramSearch::keyPressEvent(QKeyEvent *event)
{
    switch (event->key()) {
    case Qt::Key_Escape: end(); break;
    case Qt::Key_Up: emit stepped(-1); break;
    case Qt::Key_Down:
    case Qt::Key_Return:
    case Qt::Key_Enter: emit stepped(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); break;
    default: break;
    }
}

Minimap::Minimap(ZoomView &view, const diagram::Picture &picture) : m_view(view), m_picture(picture)
{
    setFixedSize(theme::scaled(144), theme::scaled(92));
    setAccessibleName(Tr::tr("Minimap"));
    hide();
}

QTransform Minimap::fromPlane() const
{
    // A large project is far taller than wide, so each direction has its own scale.
    const QRectF plane = m_picture.bounds();
    const QRectF room = rect().adjusted(space::xs, space::xs, -space::xs, -space::xs);
    return QTransform::fromTranslate(room.left(), room.top())
        .scale(room.width() / plane.width(), room.height() / plane.height())
        .translate(-plane.left(), -plane.top());
}

void Minimap::paintEvent(QPaintEvent *event)
{
    FloatingBox::paintEvent(event);
    QPainter painter(this);
    const QTransform toMap = fromPlane();
    for (int i = 0; i < m_picture.content.items.size(); ++i) {
        const diagram::Item &item = m_picture.content.items[i];
        if (item.isPill())
            continue;
        const QRect box = toMap.mapRect(m_picture.arrangement.boxes[i]);
        painter.fillRect(QRect(box.topLeft(), box.size().expandedTo({1, 1})),
                         m_picture.highlight.items.contains(i)
                             ? theme::color(Token::Accent)
                             : theme::mixed(item.look.token, Token::Surface, 0.45F));
    }
    QRectF sight = toMap.mapRect(QRectF(m_view.sight()));
    sight.setHeight(std::max<qreal>(sight.height(), space::xs));
    theme::paintBox(painter, sight & QRectF(rect().adjusted(2, 2, -2, -2)), 2, {},
                    theme::color(Token::Accent), 1.5);
}

void Minimap::mousePressEvent(QMouseEvent *event)
{
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF inside(std::clamp(event->pos().x(), 0, width()), std::clamp(event->pos().y(), 0, height()));
    if (event->buttons().testFlag(Qt::LeftButton))
        m_view.centreOn(fromPlane().inverted().map(inside).toPoint());
}

} // namespace starwright
