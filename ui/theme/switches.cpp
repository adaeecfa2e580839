#include "ui/theme/switches.h"

#include "ui/theme/buttonface.h"
#include "ui/theme/icons.h"
#include "ui/theme/painting.h"

#include <QBoxLayout>
#include <QPainter>
#include <QRadioButton>

namespace starwright {

namespace {

constexpr int switchWidth = 32;
constexpr int switchHeight = 18;

bool hasFocusRing(const QWidget &widget)
{
    QStyleOption option;
    option.initFrom(&widget);
    return theme::showsFocus(option);
}

class SegmentButton : public QRadioButton
{
public:
    SegmentButton(const QString &text, QString iconName) : QRadioButton(text), m_iconName(std::move(iconName))
    {}

    QSize sizeHint() const override { return {contentWidth() + space::s, theme::scaled(extent::field)}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool hitButton(const QPoint &position) const override { return rect().contains(position); }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const bool hasRing = hasFocusRing(*this);
        if (isChecked() || hasRing) {
            theme::paintBox(painter, rect(), radius::control,
                            isChecked() ? theme::color(Token::Surface) : QColor(),
                            theme::color(hasRing ? Token::Accent : Token::Border), hasRing ? 2 : 1);
        }
        const Token ink = isChecked() || underMouse() ? Token::Text : Token::Muted;
        const int size = theme::scaled(extent::icon);
        const int left = (width() - contentWidth()) / 2;
        theme::paintIcon(painter, QRect(left, (height() - size) / 2, size, size), m_iconName,
                         theme::color(ink));
        theme::paintText(painter, rect().adjusted(left + size + space::xs, 0, 0, 0), text(), font(), ink);
    }

private:
    int contentWidth() const
    {
        return theme::scaled(extent::icon) + space::xs + fontMetrics().horizontalAdvance(text());
    }

    QString m_iconName;
};

} // namespace

QSize SwitchBox::sizeHint() const
{
    return {theme::scaled(switchWidth) + space::m + fontMetrics().horizontalAdvance(text()),
            theme::scaled(space::xl)};
}

QSize SwitchBox::minimumSizeHint() const
{
    return {theme::scaled(switchWidth), sizeHint().height()};
}

bool SwitchBox::hitButton(const QPoint &position) const
{
    return rect().contains(position) && position.x() < sizeHint().width();
}

void SwitchBox::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const qreal tall = theme::scaled(switchHeight);
    const QRectF track(0, (height() - tall) / 2, theme::scaled(switchWidth), tall);
    theme::paintBox(painter, track, tall / 2,
                    theme::color(isChecked() && isEnabled() ? Token::Accent : Token::Edge),
                    hasFocusRing(*this) ? theme::color(Token::Text) : QColor(), 2);
    const QRectF knob(isChecked() ? track.right() - tall : 0, track.top(), tall, tall);
    theme::paintBox(painter, knob.adjusted(3, 3, -3, -3), tall / 2 - 3, theme::color(Token::OnAccent));
    theme::paintText(painter, QRectF(rect()).adjusted(track.width() + space::s, 0, 0, 0), text(), font(),
                     isEnabled() ? Token::Text : Token::Muted);
}

SegmentBar::SegmentBar(QWidget *parent) : QWidget(parent)
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(0);
}

void SegmentBar::addSegment(const QString &text, const QString &iconName, const QString &toolTip)
{
    auto *segment = new SegmentButton(text, iconName);
    segment->setToolTip(toolTip);
    connect(segment, &QAbstractButton::clicked, this,
            [this, index = int(m_segments.size())] { emit chosen(index); });
    m_segments.append(segment);
    layout()->addWidget(segment);
}

void SegmentBar::setCurrent(int index)
{
    m_segments[index]->setChecked(true);
    setFocusProxy(m_segments[index]);
}

void SegmentBar::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    theme::paintBox(painter, rect(), radius::card, theme::color(Token::Hover));
}

WordBadge::WordBadge(QWidget *parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    hide();
}

void WordBadge::setWord(const QString &word, Token token)
{
    m_token = token;
    setText(word);
    setFixedSize(theme::badgeSize(word));
    setVisible(!word.isEmpty());
    update();
}

void WordBadge::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    theme::paintBadge(painter, rect(), text(), m_token);
}

} // namespace starwright
