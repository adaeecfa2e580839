#include "wizards/database/connectionchoice.h"

#include "model/tr.h"
#include "ui/connections/connectionsdialog.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

ConnectionChoice::ConnectionChoice(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_box(new ChoiceBox), m_edit(makeButton(Tr::tr("Edit…")))
{
    m_box->setPlaceholderText(Tr::tr("Choose a database"));
    QPushButton *add = makeButton(Tr::tr("New Connection…"), ButtonLook::Outlined, "plus-lg");
    setFocusProxy(m_box);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(labelled(Tr::tr("Connection"), m_box), 1);
    for (QPushButton *button : {m_edit, add}) {
        button->setAutoDefault(false);
        layout->addWidget(button, 0, Qt::AlignBottom);
    }
    connect(m_box, &QComboBox::activated, this, [this] { choose(m_box->key()); });
    connect(m_edit, &QPushButton::clicked, this, &ConnectionChoice::editConnection);
    connect(add, &QPushButton::clicked, this, &ConnectionChoice::addConnection);

    Name latest;
    for (const Connection &each : document.project().settings.connections) {
        if (each.driver != Driver::Files && each.name != "warehouse")
            latest = each.name;
    }
    choose(latest);
}

void ConnectionChoice::addConnection()
{
    ConnectionsDialog *dialog = openConnections(m_document, {}, window());
    dialog->addConnection();
    connect(dialog, &QDialog::accepted, this, [this, dialog] { choose(dialog->currentConnection()); });
}

void ConnectionChoice::editConnection()
{
    ConnectionsDialog *dialog = openConnections(m_document, m_connection, window());
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        choose(m_document.project().settings.connection(m_connection) ? m_connection
                                                                      : dialog->currentConnection());
    });
}

void ConnectionChoice::choose(const Name &connection)
{
    Settings settings = m_document.projectInForce().settings;
    settings.setConnection(settings.warehouse());
    m_connection = {};
    Options options;
    for (const Connection &each : std::as_const(settings.connections)) {
        if (each.driver == Driver::Files)
            continue;
        options.append({each.name.text(),
                        each.name.text() + "  ·  " + connectionSummary(each),
                        {Token::Muted, connectionIconName(each)}});
        if (each.name == connection)
            m_connection = connection;
    }
    m_box->setOptions(options, m_connection.text());
    m_edit->setEnabled(!m_connection.isEmpty());
    emit changed();
}

} // namespace starwright
