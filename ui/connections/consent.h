#pragma once

#include "model/project.h"
#include "ui/problems/noticelist.h"

#include <QPointer>

namespace starwright {

class Document;
class Notice;

/// From now on, only those ODBC connections open that this user has allowed for this project folder. It holds
/// until the next call, because a closed project's jobs may still be starting.
void guardConnectionsOf(const QString &folder);
/// Allows those of `edited` that the project does not have with the same string and variable: the user has
/// just made them.
void allowMadeConnections(const Project &project, const Settings &edited);

/// Calls `retry` if the user allows a connection while `context` lives, for work that has just failed.
void whenConnectionAllowed(const QObject *context, const std::function<void()> &retry);
/// Shows a failure with Try Again, which allowing a connection then presses too.
void offerToTryAgain(Notice &notice, const Problem &failure);

/// Asks about each connection of the open project that was needed and is not allowed yet.
class ConsentBar : public NoticeList
{
    Q_OBJECT

public:
    explicit ConsentBar(Document &document, QWidget *parent = nullptr);
    ~ConsentBar() override;

    void ask(const QString &folder, const Connection &connection);

signals:
    void allowed();

private:
    void askOver(QWidget *dialog, const Connection &connection);
    void allow(const Connection &connection);
    void refresh();

    Document &m_document;
    QList<Connection> m_wanted;
    QPointer<QWidget> m_question;
};

} // namespace starwright
