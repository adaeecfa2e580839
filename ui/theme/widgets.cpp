#include "ui/theme/widgets.h"

#include "model/tr.h"
#include "ui/theme/painting.h"

#include <QEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace starwright {

namespace {

constexpr const char *buttonLookProperty = "buttonLook";

/// Where its placeholder would be cut off, the icon says enough.
class SearchField : public QLineEdit
{
public:
    explicit SearchField(QString placeholder) : m_placeholder(std::move(placeholder))
    {
        setPlaceholderText(m_placeholder);
    }

protected:
    void resizeEvent(QResizeEvent *event) override
    {
        QLineEdit::resizeEvent(event);
        const int room = width() - theme::scaled(44) - (layout() ? layout()->sizeHint().width() : 0);
        setPlaceholderText(fontMetrics().horizontalAdvance(m_placeholder) <= room ? m_placeholder
                                                                                  : QString());
    }

private:
    QString m_placeholder;
};

} // namespace

void setButtonLook(QAbstractButton *button, ButtonLook look)
{
    button->setProperty(buttonLookProperty, int(look));
    button->setCursor(look == ButtonLook::Link ? Qt::PointingHandCursor : Qt::ArrowCursor);
    // A button keeps its size hint until it hears of such a change.
    QEvent change(QEvent::StyleChange);
    QCoreApplication::sendEvent(button, &change);
}

ButtonLook buttonLookOf(const QWidget *button)
{
    const QVariant stated = button ? button->property(buttonLookProperty) : QVariant();
    if (stated.isValid())
        return ButtonLook(stated.toInt());
    return qobject_cast<const QToolButton *>(button) ? ButtonLook::Quiet : ButtonLook::Outlined;
}

QPushButton *makeButton(const QString &text, ButtonLook look, const QString &iconName)
{
    auto *button =
        new QPushButton(theme::icon(iconName, look == ButtonLook::Link ? Token::Accent : Token::Text), text);
    button->setAutoDefault(false);
    setButtonLook(button, look);
    return button;
}

QToolButton *makeIconButton(const QString &iconName, const QString &name)
{
    auto *button = new QToolButton;
    button->setIcon(theme::icon(iconName, Token::Muted));
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

QLineEdit *makeSearchField(const QString &placeholder)
{
    auto *field = new SearchField(placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->findChild<QAbstractButton *>()->setAccessibleName(Tr::tr("Clear the search"));
    field->addAction(theme::icon("search", Token::Muted), QLineEdit::LeadingPosition);
    field->findChildren<QAbstractButton *>().last()->setAccessibleName(placeholder);
    field->setTextMargins(-space::xs, 0, 0, 0);
    return field;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

Label::Label(const QString &text, FontRole role, Token token, QWidget *parent)
    : QLabel(parent), m_token(token)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setFont(theme::font(role));
    setForegroundRole(QPalette::WindowText);
    setToken(token);
}

void Label::setToken(Token token)
{
    m_token = token;
    if (palette().color(QPalette::Active, QPalette::WindowText) == theme::color(token))
        return;
    QPalette own;
    for (const QPalette::ColorGroup group : {QPalette::Active, QPalette::Inactive})
        own.setColor(group, QPalette::WindowText, theme::color(token));
    setPalette(own);
}

void Label::setElided(bool isElided)
{
    m_isElided = isElided;
    updateGeometry();
}

QSize Label::minimumSizeHint() const
{
    const QSize whole = QLabel::minimumSizeHint();
    return m_isElided ? QSize(0, whole.height()) : whole;
}

void Label::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        setToken(m_token);
    QLabel::changeEvent(event);
}

void Label::paintEvent(QPaintEvent *event)
{
    if (!m_isElided) {
        QLabel::paintEvent(event);
        return;
    }
    QPainter painter(this);
    theme::paintText(painter, contentsRect(), text(), font(), m_token,
                     alignment() & Qt::AlignHorizontal_Mask);
}

IconLabel::IconLabel(Look look, int size, QWidget *parent)
    : QWidget(parent), m_look(std::move(look)), m_isTile(size > extent::icon)
{
    setFixedSize(theme::scaled(size), theme::scaled(size));
    setAccessibleName(m_look.label);
}

void IconLabel::setLook(const Look &look)
{
    m_look = look;
    setAccessibleName(look.label);
    update();
}

void IconLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (m_isTile)
        theme::paintTile(painter, rect(), m_look);
    else
        theme::paintIcon(painter, rect(), m_look.iconName, theme::color(m_look.token));
}

Panel::Panel(Token background, Qt::Edges dividers, QWidget *parent)
    : QWidget(parent), m_background(background), m_dividers(dividers)
{
    setContentsMargins(dividers.testFlag(Qt::LeftEdge), dividers.testFlag(Qt::TopEdge),
                       dividers.testFlag(Qt::RightEdge), dividers.testFlag(Qt::BottomEdge));
}

void Panel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::color(m_background));
    const auto divide = [&](Qt::Edge edge, const QRect &line) {
        if (m_dividers.testFlag(edge))
            painter.fillRect(line, theme::color(Token::Line));
    };
    divide(Qt::LeftEdge, {0, 0, 1, height()});
    divide(Qt::TopEdge, {0, 0, width(), 1});
    divide(Qt::RightEdge, {width() - 1, 0, 1, height()});
    divide(Qt::BottomEdge, {0, height() - 1, width(), 1});
}

EmptyState::EmptyState(const QString &iconName, const QString &sentence, const QString &actionText,
                       QWidget *parent)
    : QWidget(parent), m_icon(new IconLabel({}, 40)), m_sentence(new Label({}, FontRole::Body, Token::Muted)),
      m_action(makeButton({}))
{
    m_sentence->setAlignment(Qt::AlignCenter);
    m_sentence->setWordWrap(true);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::l, space::s, space::l, space::s);
    layout->setSpacing(space::m);
    layout->addStretch();
    layout->addWidget(m_icon, 0, Qt::AlignHCenter);
    layout->addWidget(m_sentence);
    layout->addWidget(m_action, 0, Qt::AlignHCenter);
    layout->addStretch();

    setContent(iconName, sentence, actionText);
    connect(m_action, &QPushButton::clicked, this, &EmptyState::triggered);
}

void EmptyState::setContent(const QString &iconName, const QString &sentence, const QString &actionText)
{
    m_icon->setLook({Token::Muted, iconName});
    m_icon->setVisible(!iconName.isEmpty());
    m_sentence->setText(sentence);
    m_action->setText(actionText);
    m_action->setVisible(!actionText.isEmpty());
}

} // namespace starwright
