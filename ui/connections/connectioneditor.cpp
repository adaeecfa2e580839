#include "ui/connections/connectioneditor.h"

#include "engine/sources/catalogue.h"
#include "model/choices.h"
#include "model/tr.h"
#include "ui/connections/consent.h"
#include "ui/connections/serverfields.h"
#include "ui/forms/controls.h"
#include "ui/theme/notice.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace starwright {
namespace {

QList<Driver> driversFor(const Connection &connection)
{
    QList<Driver> drivers = {Driver::Odbc, Driver::Sqlite};
    if (connection.name != "warehouse" || connection.driver == Driver::Files)
        drivers.append(Driver::Files);
    return drivers;
}

Option driverOption(Driver driver, bool isWarehouse)
{
    const QString server = isWarehouse ? Tr::tr("PostgreSQL through ODBC") : Tr::tr("Database through ODBC");
    return {keyOf(driver),
            driver == Driver::Odbc     ? server
            : driver == Driver::Sqlite ? Tr::tr("SQLite file")
                                       : Tr::tr("Folder of files"),
            {Token::Muted, connectionIconName({.driver = driver})}};
}

} // namespace

ConnectionEditor::ConnectionEditor(Project project, QWidget *parent)
    : QWidget(parent), m_project(std::move(project)), m_name(new QLineEdit), m_kind(new ChoiceBox),
      m_path(new QLineEdit), m_pathRow(makePathRow()), m_server(new ServerFields), m_result(new Notice)
{
    QPushButton *test = makeButton(Tr::tr("Test Connection"), ButtonLook::Outlined, "plug");
    test->setAutoDefault(false);
    connect(m_result, &Notice::triggered, this, &ConnectionEditor::test);
    setFocusProxy(m_name);
    auto *top = new QHBoxLayout;
    top->setSpacing(space::m);
    top->addWidget(labelled(Tr::tr("Name"), m_name), 1);
    top->addWidget(labelled(Tr::tr("Kind"), m_kind), 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::m);
    layout->addLayout(top);
    layout->addWidget(m_pathRow);
    layout->addWidget(m_server);
    layout->addWidget(test, 0, Qt::AlignLeft);
    layout->addWidget(m_result);
    layout->addStretch();

    connect(m_name, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_draft.connection.name = text.trimmed();
        emit edited();
    });
    connect(m_kind, &QComboBox::activated, this, &ConnectionEditor::chooseKind);
    connect(m_path, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_draft.connection.path = text.trimmed();
        announceEdit();
    });
    connect(m_server, &ServerFields::edited, this, [this] {
        const Name name = m_draft.connection.name;
        m_draft = m_server->draft();
        m_draft.connection.name = name;
        announceEdit();
    });
    connect(test, &QPushButton::clicked, this, &ConnectionEditor::test);
}

QWidget *ConnectionEditor::makePathRow()
{
    m_path->setPlaceholderText(Tr::tr("A relative path starts at the project folder"));
    QPushButton *choose = makeButton(Tr::tr("Browse…"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, &ConnectionEditor::browse);
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(labelled(Tr::tr("Path"), m_path), 1);
    layout->addWidget(choose, 0, Qt::AlignBottom);
    return row;
}

void ConnectionEditor::setDraft(const ConnectionDraft &draft, const QString &nameLock)
{
    m_draft = draft;
    m_name->setText(draft.connection.name.text());
    m_name->setEnabled(nameLock.isEmpty());
    m_name->setToolTip(nameLock);
    if (nameLock.isEmpty())
        m_name->selectAll();
    setFocusProxy(nameLock.isEmpty() ? static_cast<QWidget *>(m_name) : m_kind);
    Options kinds;
    for (const Driver driver : driversFor(draft.connection))
        kinds.append(driverOption(driver, draft.connection.name == "warehouse"));
    m_kind->setOptions(kinds, keyOf(draft.connection.driver));
    showKind();
}

/// A project file may hold only the keys of the driver in force.
void ConnectionEditor::chooseKind()
{
    const Connection old = m_draft.connection;
    const Driver driver = QList{Driver::Odbc, Driver::Sqlite, Driver::Files}.at(m_kind->currentIndex());
    if (driver == old.driver)
        return;
    m_draft = {{.name = old.name, .driver = driver, .description = old.description}};
    if (driver == Driver::Sqlite && old.name == "warehouse")
        m_draft.connection.path = Settings().warehouse().path;
    showKind();
    emit edited();
}

void ConnectionEditor::showKind()
{
    const bool isServer = m_draft.connection.driver == Driver::Odbc;
    m_path->setText(m_draft.connection.path);
    m_pathRow->setVisible(!isServer);
    m_server->setDraft(m_draft);
    m_server->setVisible(isServer);
    m_testing.discard();
    m_result->clear();
}

void ConnectionEditor::browse()
{
    const QString start = m_project.absolutePath(m_draft.connection.path);
    const QString path = m_draft.connection.driver == Driver::Files
                             ? QFileDialog::getExistingDirectory(this, Tr::tr("Choose the Folder"), start)
                             : QFileDialog::getOpenFileName(this, Tr::tr("Choose the SQLite File"), start);
    if (path.isEmpty())
        return;
    const QString relative = QDir(m_project.folder).relativeFilePath(path);
    m_draft.connection.path = relative.section(u'/', 0, 0) == ".." ? path : relative;
    m_path->setText(m_draft.connection.path);
    announceEdit();
}

void ConnectionEditor::test()
{
    m_result->showMessage(Tone::Info, Tr::tr("Connecting…"));
    allowMadeConnections(m_project, {.connections = {m_draft.connection}});
    m_testing.start(
        [project = m_project, draft = m_draft](Job &) {
            return testConnection(project, draft.connection,
                                  draft.password.isEmpty() ? std::nullopt : std::optional(draft.password));
        },
        [this](const Result<QString> &found) {
            if (found)
                m_result->showMessage(Tone::Success, Tr::tr("Connected: %1.").arg(*found));
            else
                offerToTryAgain(*m_result, found.problem());
        });
}

void ConnectionEditor::announceEdit()
{
    m_testing.discard();
    m_result->clear();
    emit edited();
}

} // namespace starwright
