#pragma once

#include "ui/theme/notice.h"

#include <functional>

namespace starwright {

/// What a notice says, and the one thing that it offers.
struct Message
{
    Tone tone = Tone::Info;
    QString text;
    QString details;
    QString actionText;
    std::function<void()> action;
};

Message messageOf(const Problem &problem);

/// Notices one under another. It is hidden while there are none.
class NoticeList : public QWidget
{
    Q_OBJECT

public:
    explicit NoticeList(QWidget *parent = nullptr);

    void setMessages(const QList<Message> &messages);
    void showProblem(const Problem &problem) { setMessages({messageOf(problem)}); }
    void clear() { setMessages({}); }
    /// Whether the first notice has a button that hides them all.
    void setDismissible(bool isDismissible) { m_isDismissible = isDismissible; }

signals:
    void dismissed();

private:
    QList<Notice *> m_notices;
    bool m_isDismissible = false;
};

} // namespace starwright
