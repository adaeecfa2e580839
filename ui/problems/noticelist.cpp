#include "ui/problems/noticelist.h"

#include <QBoxLayout>

namespace starwright {

Message messageOf(const Problem &problem)
{
    return {problem.severity == Severity::Error ? Tone::Error : Tone::Warning, problem.message,
            problem.details};
}

NoticeList::NoticeList(QWidget *parent) : QWidget(parent)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::s, space::s, space::s, space::s);
    layout->setSpacing(space::xs);
    hide();
}

void NoticeList::setMessages(const QList<Message> &messages)
{
    // One of them may be in the middle of its own action.
    for (Notice *notice : std::exchange(m_notices, {})) {
        notice->hide();
        notice->deleteLater();
    }
    for (const Message &message : messages) {
        auto *notice = new Notice(this);
        layout()->addWidget(notice);
        notice->setDismissible(m_isDismissible && m_notices.isEmpty());
        notice->showMessage(message.tone, message.text, message.details);
        if (message.action) {
            notice->setAction(message.actionText);
            connect(notice, &Notice::triggered, this, message.action);
        }
        connect(notice, &Notice::dismissed, this, [this] {
            clear();
            emit dismissed();
        });
        m_notices.append(notice);
    }
    setVisible(!messages.isEmpty());
}

} // namespace starwright
