#include "ui/theme/notice.h"

#include "model/tr.h"
#include "ui/theme/painting.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace starwright {

namespace {

Look lookOfTone(Tone tone)
{
    switch (tone) {
    case Tone::Info: return {Token::Accent, "info-circle-fill", Tr::tr("Information")};
    case Tone::Success: return lookOf(Status::Succeeded);
    case Tone::Warning: return lookOf(Severity::Warning);
    case Tone::Error: return lookOf(Severity::Error);
    }
    Q_UNREACHABLE();
}

} // namespace

Notice::Notice(QWidget *parent)
    : QWidget(parent), m_icon(new IconLabel), m_message(new Label),
      m_action(makeButton({}, ButtonLook::Link)),
      m_showDetails(makeButton(Tr::tr("Details"), ButtonLook::Link)),
      m_copy(makeButton(Tr::tr("Copy"), ButtonLook::Link)), m_dismiss(makeIconButton("x", Tr::tr("Dismiss"))),
      m_details(new QPlainTextEdit), m_body(new QBoxLayout(QBoxLayout::LeftToRight))
{
    m_message->setWordWrap(true);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_message->setMinimumHeight(theme::scaled(space::xl));
    m_showDetails->setCheckable(true);
    m_dismiss->setFixedSize(theme::scaled(space::xl), theme::scaled(space::xl));
    m_details->setReadOnly(true);
    m_details->setFont(theme::font(FontRole::Code));
    m_details->setFixedHeight(theme::scaled(96));
    m_details->setAccessibleName(Tr::tr("Details"));

    auto *links = new QHBoxLayout;
    links->setSpacing(space::s);
    for (QPushButton *link : {m_action, m_showDetails, m_copy})
        links->addWidget(link);
    m_body->setSpacing(space::xs);
    m_body->addWidget(m_message, 1);
    m_body->addLayout(links);
    m_body->setAlignment(links, Qt::AlignLeft);
    auto *row = new QHBoxLayout;
    row->setSpacing(space::s);
    row->addWidget(m_icon);
    row->addLayout(m_body, 1);
    row->addWidget(m_dismiss);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::m, space::s, space::m, space::s);
    layout->addLayout(row);
    layout->addWidget(m_details);

    m_dismiss->hide();
    clear();

    connect(m_action, &QPushButton::clicked, this, &Notice::triggered);
    connect(m_showDetails, &QPushButton::toggled, m_details, &QWidget::setVisible);
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(message() + "\n\n" + m_details->toPlainText()); });
    connect(m_dismiss, &QToolButton::clicked, this, [this] {
        clear();
        emit dismissed();
    });
}

void Notice::showMessage(Tone tone, const QString &message, const QString &details)
{
    m_tone = tone;
    m_icon->setLook(lookOfTone(tone));
    m_message->setText(message);
    m_details->setPlainText(details);
    m_details->hide();
    m_showDetails->setChecked(false);
    m_showDetails->setVisible(!details.isEmpty());
    m_copy->setVisible(!details.isEmpty());
    setAction({});
    setAccessibleName(message);
    setVisible(!message.isEmpty());
    update();
}

void Notice::showProblem(const Problem &problem)
{
    showMessage(problem.severity == Severity::Error ? Tone::Error : Tone::Warning, problem.message,
                problem.details);
}

void Notice::setAction(const QString &text)
{
    m_action->setText(text);
    m_action->setVisible(!text.isEmpty());
}

void Notice::setDismissible(bool isDismissible)
{
    m_dismiss->setVisible(isDismissible);
}

void Notice::clear()
{
    showMessage(Tone::Info, {});
}

void Notice::resizeEvent(QResizeEvent * /*event*/)
{
    // In a narrow panel, links beside the message would leave it a word or two to a line.
    m_body->setDirection(width() < theme::scaled(420) ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void Notice::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    theme::paintBox(painter, rect(), radius::control, theme::tint(lookOfTone(m_tone).token));
}

} // namespace starwright
