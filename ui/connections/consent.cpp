#include "ui/connections/consent.h"

#include "engine/secrets/connectiongate.h"
#include "model/connectionstring.h"
#include "model/tr.h"
#include "ui/connections/connectionplan.h"
#include "ui/document/document.h"
#include "ui/problems/lossquestion.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCryptographicHash>
#include <QSettings>

namespace starwright {
namespace {

/// Only the window's thread uses it.
ConsentBar *consentBarInUse = nullptr;

class AllowedConnections : public QSettings
{
public:
    AllowedConnections() : QSettings("starwright", "allowed-connections") {}
};

/// A digest, so that the file holds nothing of a connection string.
QString consentKey(const QString &folder, const Connection &connection)
{
    QCryptographicHash digest(QCryptographicHash::Sha256);
    for (const QString &part : {folder, connection.connectionString, connection.passwordVariable})
        digest.addData(QByteArray::number(part.size()) + ':' + part.toUtf8());
    return QString::fromLatin1(digest.result().toHex());
}

bool isAllowedConnection(const QString &folder, const Connection &connection)
{
    return AllowedConnections().contains(consentKey(folder, connection));
}

QList<Connection> odbcConnectionsOf(const Settings &settings)
{
    QList<Connection> connections = settings.connections;
    for (const Environment &environment : settings.environments)
        connections += environment.connections;
    connections.removeIf([](const Connection &each) { return each.driver != Driver::Odbc; });
    return connections;
}

QString shownConnectionString(const Connection &connection)
{
    ConnectionString settings(connection.connectionString);
    settings.takePassword();
    return settings.toString();
}

QString consentQuestion(const Connection &connection)
{
    const QString server = connectionSummary(connection);
    if (connection.passwordVariable.isEmpty()) {
        return Tr::tr("The connection “%1” of this project leads to %2. Allow it only if you trust the "
                      "project and that server.")
            .arg(connection.name.text(), server);
    }
    return Tr::tr(
               "The connection “%1” of this project leads to %2, and sends it the value of your environment "
               "variable %3. Allow it only if you trust the project and that server.")
        .arg(connection.name.text(), server, connection.passwordVariable);
}

} // namespace

void guardConnectionsOf(const QString &folder)
{
    setConnectionGate([folder](const Connection &connection) {
        if (isAllowedConnection(folder, connection))
            return true;
        const auto ask = [folder, connection] {
            if (consentBarInUse)
                consentBarInUse->ask(folder, connection);
        };
        if (QCoreApplication *application = QCoreApplication::instance())
            QMetaObject::invokeMethod(application, ask, Qt::QueuedConnection);
        return false;
    });
}

void allowMadeConnections(const Project &project, const Settings &edited)
{
    if (!consentBarInUse)
        return;
    QSet<QString> known;
    for (const Connection &connection : odbcConnectionsOf(project.settings)) {
        // The editor takes a password out of the string, which is no edit of the user's.
        ConnectionDraft draft{connection};
        draft.movePassword();
        known << consentKey(project.folder, connection) << consentKey(project.folder, draft.connection);
    }
    for (const Connection &connection : odbcConnectionsOf(edited)) {
        if (const QString key = consentKey(project.folder, connection); !known.contains(key))
            AllowedConnections().setValue(key, true);
    }
}

void whenConnectionAllowed(const QObject *context, const std::function<void()> &retry)
{
    if (consentBarInUse)
        QObject::connect(consentBarInUse, &ConsentBar::allowed, context, retry, Qt::SingleShotConnection);
}

void offerToTryAgain(Notice &notice, const Problem &failure)
{
    notice.showProblem(failure);
    notice.setAction(Tr::tr("Try Again"));
    whenConnectionAllowed(&notice, [&notice, message = failure.message] {
        if (notice.message() == message)
            emit notice.triggered();
    });
}

ConsentBar::ConsentBar(Document &document, QWidget *parent) : NoticeList(parent), m_document(document)
{
    consentBarInUse = this;
    setDismissible(true);
    connect(this, &NoticeList::dismissed, this, [this] { m_wanted.clear(); });
    connect(&document, &Document::changed, this, [this] {
        const QList<Connection> stated = odbcConnectionsOf(m_document.project().settings);
        if (m_wanted.removeIf([&stated](const Connection &each) { return !stated.contains(each); }) > 0)
            refresh();
    });
}

ConsentBar::~ConsentBar()
{
    if (consentBarInUse == this)
        consentBarInUse = nullptr;
}

void ConsentBar::ask(const QString &folder, const Connection &connection)
{
    if (folder != m_document.project().folder || isAllowedConnection(folder, connection))
        return;
    if (!m_wanted.contains(connection)) {
        m_wanted.append(connection);
        refresh();
    }
    if (QWidget *dialog = QApplication::activeModalWidget(); dialog && !m_question)
        askOver(dialog, connection);
}

/// The bar cannot be reached behind a dialog.
void ConsentBar::askOver(QWidget *dialog, const Connection &connection)
{
    QMessageBox *question = makeLossQuestion(
        dialog, consentQuestion(connection) + "\n\n" + shownConnectionString(connection),
        {{Tr::tr("Not Now"), QMessageBox::RejectRole}, {Tr::tr("Allow"), QMessageBox::AcceptRole}});
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::buttonClicked, this, [=, this](QAbstractButton *button) {
        if (question->buttonRole(button) == QMessageBox::AcceptRole)
            allow(connection);
    });
    m_question = question;
    question->open();
}

void ConsentBar::allow(const Connection &connection)
{
    const QString &folder = m_document.project().folder;
    AllowedConnections().setValue(consentKey(folder, connection), true);
    m_wanted.removeIf([&folder](const Connection &each) { return isAllowedConnection(folder, each); });
    refresh();
    m_document.refreshWarehouse();
    emit allowed();
}

void ConsentBar::refresh()
{
    QList<Message> messages;
    for (const Connection &connection : std::as_const(m_wanted)) {
        messages.append({Tone::Warning, consentQuestion(connection), shownConnectionString(connection),
                         Tr::tr("Allow"), [this, connection] { allow(connection); }});
    }
    setMessages(messages);
}

} // namespace starwright
