#include "ui/connections/serverfields.h"

#include "engine/database/odbcdrivers.h"
#include "engine/secrets/passwords.h"
#include "model/tr.h"
#include "ui/connections/savedpasswords.h"
#include "ui/forms/controls.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace starwright {
namespace {

/// Their keys are `DSN=name` and `Driver=name`.
Options driverAndDsnOptions()
{
    Options options;
    for (const QString &dsn : odbcDataSources())
        options.append({"DSN=" + dsn, Tr::tr("%1 (DSN)").arg(dsn), {Token::Muted, "bookmark"}});
    for (const QString &driver : installedOdbcDrivers())
        options.append({"Driver=" + driver, driver, {Token::Muted, "plug"}});
    return options;
}

} // namespace

ServerFields::ServerFields(QWidget *parent)
    : QWidget(parent), m_driver(new ChoiceBox), m_password(new QLineEdit),
      m_forget(makeButton(Tr::tr("Forget Password"), ButtonLook::Link)), m_variable(new QLineEdit),
      m_string(new QLineEdit), m_remark(new Remark)
{
    m_driver->setPlaceholderText(installedOdbcDrivers().isEmpty() ? Tr::tr("No ODBC driver is installed")
                                                                  : Tr::tr("Choose one"));
    m_password->setEchoMode(QLineEdit::Password);
    m_variable->setPlaceholderText(Tr::tr("For scheduled runs"));
    m_variable->setToolTip(
        Tr::tr("The name of an environment variable. Where it is set, it holds the password."));
    m_string->setFont(theme::font(FontRole::Code));
    m_forget->setAutoDefault(false);

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(space::m);
    grid->addWidget(labelled(Tr::tr("Driver or DSN"), m_driver), 0, 0, 1, 3);
    grid->addWidget(addPart(Tr::tr("Database"), {"Database", "DB"}), 0, 3, 1, 3);
    grid->addWidget(addPart(Tr::tr("Server"), {"Server", "Servername", "Host"}), 1, 0, 1, 4);
    grid->addWidget(addPart(Tr::tr("Port"), {"Port"}), 1, 4, 1, 2);
    grid->addWidget(addPart(Tr::tr("User"), {"UID", "User", "Username"}), 2, 0, 1, 2);
    grid->addWidget(labelled(Tr::tr("Password"), m_password), 2, 2, 1, 2);
    grid->addWidget(labelled(Tr::tr("Password variable"), m_variable), 2, 4, 1, 2);
    grid->addWidget(labelled(Tr::tr("Connection string"), m_string), 3, 0, 1, 6);
    auto *below = new QHBoxLayout;
    below->addWidget(m_remark, 1);
    below->addWidget(m_forget, 0, Qt::AlignTop);
    grid->addLayout(below, 4, 0, 1, 6);
    for (int column = 0; column < grid->columnCount(); ++column)
        grid->setColumnStretch(column, 1);

    connect(m_driver, &QComboBox::activated, this, &ServerFields::chooseDriver);
    connect(m_string, &QLineEdit::textEdited, this, &ServerFields::takeString);
    connect(m_string, &QLineEdit::editingFinished, this,
            [this] { m_string->setText(m_draft.connection.connectionString); });
    connect(m_password, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_draft.password = text;
        emit edited();
    });
    connect(m_variable, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_draft.connection.passwordVariable = text.trimmed();
        emit edited();
    });
    connect(m_forget, &QPushButton::clicked, this, [this] {
        m_askingKeychain.start(
            [connection = m_draft.connection](Job &) { return forgetPassword(connection); },
            [this](const Result<Done> &) {
                emit SavedPasswords::instance().changed();
                lookForPassword();
            });
    });
}

QWidget *ServerFields::addPart(const QString &label, const QStringList &keys)
{
    auto *field = new QLineEdit;
    m_parts.append({field, keys});
    connect(field, &QLineEdit::textEdited, this, [this, keys](const QString &text) {
        ConnectionString settings(m_draft.connection.connectionString);
        settings.set(settings.keyAmong(keys), text.trimmed());
        m_string->setText(settings.toString());
        takeString(settings.toString());
    });
    return labelled(label, field);
}

void ServerFields::setDraft(const ConnectionDraft &draft)
{
    m_draft = draft;
    m_string->setText(draft.connection.connectionString);
    m_string->setCursorPosition(0);
    m_variable->setText(draft.connection.passwordVariable);
    showParts();
}

void ServerFields::chooseDriver()
{
    ConnectionString settings(m_draft.connection.connectionString);
    settings.set("Driver", {});
    settings.set("DSN", {});
    settings.set(m_driver->key().section(u'=', 0, 0), m_driver->key().section(u'=', 1));
    m_string->setText(settings.toString());
    takeString(settings.toString());
}

void ServerFields::takeString(const QString &text)
{
    m_draft.connection.connectionString = text.trimmed();
    const bool hasMoved = m_draft.movePassword();
    showParts();
    if (hasMoved)
        m_remark->setText(Tr::tr("The password was moved out of the connection string."),
                          {Token::Success, "shield-lock"});
    emit edited();
}

void ServerFields::showParts()
{
    const ConnectionString settings(m_draft.connection.connectionString);
    const QString key = settings.keyAmong({"Driver", "DSN"});
    const QString chosen = settings.value(key).isEmpty() ? QString() : key + u'=' + settings.value(key);
    m_driver->setOptions(driverAndDsnOptions(), chosen);
    for (const auto &[field, keys] : std::as_const(m_parts)) {
        if (const QString value = settings.value(settings.keyAmong(keys)); value != field->text().trimmed())
            field->setText(value);
        field->setPlaceholderText(key == "DSN" ? Tr::tr("As in the DSN") : QString());
    }
    m_password->setText(m_draft.password);
    m_remark->setText(
        Tr::tr("The password goes to the keychain, for this very connection string, and never into "
               "the project."));
    lookForPassword();
}

void ServerFields::lookForPassword()
{
    showPassword(false);
    if (m_draft.connection.connectionString.isEmpty()) {
        m_askingKeychain.discard();
        return;
    }
    m_askingKeychain.start(
        [text = m_draft.connection.connectionString](Job &) {
            const auto saved = passwordOf({.connectionString = text});
            return saved && saved->has_value();
        },
        [this](bool isSaved) { showPassword(isSaved); }, BackgroundJob::Start::AfterPause);
}

void ServerFields::showPassword(bool isSaved)
{
    m_password->setPlaceholderText(isSaved ? Tr::tr("Saved") : QString());
    m_forget->setVisible(isSaved);
}

} // namespace starwright
