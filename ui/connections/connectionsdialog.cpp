#include "ui/connections/connectionsdialog.h"

#include "engine/secrets/passwords.h"
#include "model/tr.h"
#include "model/validation.h"
#include "ui/connections/connectioneditor.h"
#include "ui/connections/consent.h"
#include "ui/connections/production.h"
#include "ui/connections/savedpasswords.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/theme/dialogbands.h"
#include "ui/theme/notice.h"
#include "ui/theme/switches.h"
#include "ui/tree/outline.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QTreeWidget>

namespace starwright {

ConnectionsDialog::ConnectionsDialog(const Project &project, QWidget *parent)
    : QDialog(parent), m_project(project), m_plan(project.settings), m_tree(new QTreeWidget),
      m_remove(makeButton({}, ButtonLook::Quiet, "trash3")), m_pages(new QStackedWidget),
      m_editor(new ConnectionEditor(project)), m_inherited(new EmptyState), m_environmentName(new QLineEdit),
      m_environmentDescription(new QLineEdit), m_production(new SwitchBox(Tr::tr("Production"))),
      m_environmentPage(makeEnvironmentPage()), m_notice(new Notice)
{
    setWindowTitle(Tr::tr("Connections"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(theme::scaled(980), theme::scaled(660));
    for (QWidget *page : std::initializer_list<QWidget *>{m_editor, m_inherited, m_environmentPage})
        m_pages->addWidget(page);

    auto *right = new QVBoxLayout;
    right->setContentsMargins(space::xl, space::l, space::xl, space::l);
    right->addWidget(m_pages, 1);
    right->addWidget(m_notice);
    auto *body = new Panel;
    auto *layout = new QHBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeList());
    layout->addLayout(right, 1);
    QPushButton *cancel = makeButton(Tr::tr("Cancel"), ButtonLook::Quiet);
    QPushButton *confirm = makeButton(Tr::tr("OK"), ButtonLook::Primary);
    QWidget *footer = makeDialogFooter({}, {cancel, confirm});
    static_cast<QBoxLayout *>(footer->layout())->insertWidget(0, m_remove);
    stackDialog(*this,
                makeDialogHeader({Token::Accent, "plug"}, windowTitle(),
                                 Tr::tr("Where Sources are read and the warehouse is written. An environment "
                                        "replaces some of them.")),
                body, footer);
    m_remove->setAutoDefault(false);
    confirm->setDefault(true);

    connect(m_tree, &QTreeWidget::currentItemChanged, this, &ConnectionsDialog::showCurrent);
    connect(m_editor, &ConnectionEditor::edited, this, &ConnectionsDialog::takeConnection);
    connect(m_inherited, &EmptyState::triggered, this, &ConnectionsDialog::replaceInEnvironment);
    connect(m_remove, &QPushButton::clicked, this, &ConnectionsDialog::removeCurrent);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm, &QPushButton::clicked, this, &QDialog::accept);
    rebuild(0, 0);
}

QWidget *ConnectionsDialog::makeList()
{
    m_tree->setAccessibleName(Tr::tr("Connections"));
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setColumnCount(2);
    m_tree->setAllColumnsShowFocus(true);
    m_tree->setHeaderHidden(true);
    m_tree->setRootIsDecorated(false);
    m_tree->setItemsExpandable(false);
    m_tree->header()->resizeSection(0, theme::scaled(150));
    QPushButton *connection = makeButton(Tr::tr("Add Connection"), ButtonLook::Link, "plus-lg");
    QPushButton *environment = makeButton(Tr::tr("Add Environment"), ButtonLook::Link, "plus-lg");
    connect(connection, &QPushButton::clicked, this, &ConnectionsDialog::addConnection);
    connect(environment, &QPushButton::clicked, this, [this] {
        rebuild(m_plan.addEnvironment(), -1);
        m_environmentName->setFocus();
        m_environmentName->selectAll();
    });

    auto *buttons = new QHBoxLayout;
    buttons->setContentsMargins(space::s, 0, space::s, 0);
    for (QPushButton *button : {connection, environment}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    auto *list = new Panel(Token::Surface, Qt::RightEdge);
    list->setFixedWidth(theme::scaled(330));
    auto *layout = new QVBoxLayout(list);
    layout->setContentsMargins(space::s, space::m, space::s, space::m);
    layout->addWidget(m_tree, 1);
    layout->addLayout(buttons);
    return list;
}

QWidget *ConnectionsDialog::makeEnvironmentPage()
{
    m_production->setAccessibleName(m_production->text());
    auto *remark = new Remark;
    remark->setText(
        Tr::tr("The designer marks a production environment, and asks before it writes there. On the "
               "command line, --env chooses an environment by its name."));
    auto *page = new QWidget;
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(space::m);
    layout->addWidget(labelled(Tr::tr("Name"), m_environmentName));
    layout->addWidget(labelled(Tr::tr("Description"), m_environmentDescription));
    layout->addWidget(m_production);
    layout->addWidget(remark);
    layout->addStretch();
    for (const QLineEdit *field : {m_environmentName, m_environmentDescription})
        connect(field, &QLineEdit::textEdited, this, &ConnectionsDialog::takeEnvironment);
    connect(m_production, &QCheckBox::clicked, this, [this](bool isOn) {
        m_plan.environments[m_environment].production = isOn;
        labelItems();
    });
    return page;
}

void ConnectionsDialog::showConnection(const Name &connection, const Name &environment)
{
    const qsizetype row = std::max<qsizetype>(namesOf(m_plan.rows).indexOf(connection), 0);
    const qsizetype index = namesOf(m_plan.environments).indexOf(environment);
    rebuild(index > 0 && m_plan.rows[row].drafts[index] ? index : 0, row);
}

void ConnectionsDialog::addConnection()
{
    rebuild(0, m_plan.addConnection(Driver::Odbc));
    m_editor->setFocus();
}

void ConnectionsDialog::rebuild(qsizetype environment, qsizetype row)
{
    {
        const QSignalBlocker blocker(m_tree);
        m_tree->clear();
        const QSize size(0, theme::scaled(extent::treeRow));
        for (qsizetype index = 0; index < m_plan.environments.size(); ++index) {
            auto *parent = new QTreeWidgetItem(m_tree);
            parent->setFont(0, theme::font(FontRole::Strong));
            parent->setSizeHint(0, size);
            parent->setFirstColumnSpanned(true);
            while (parent->childCount() < m_plan.rows.size())
                (new QTreeWidgetItem(parent))->setSizeHint(0, size);
        }
        m_tree->topLevelItem(0)->setFlags(Qt::ItemIsEnabled);
        m_tree->expandAll();
    }
    labelItems();
    QTreeWidgetItem *parent = m_tree->topLevelItem(int(environment));
    m_tree->setCurrentItem(row < 0 ? parent : parent->child(int(row)));
}

void ConnectionsDialog::labelItems()
{
    m_notice->clear();
    for (int index = 0; index < m_plan.environments.size(); ++index) {
        const Environment &environment = m_plan.environments[index];
        QTreeWidgetItem *parent = m_tree->topLevelItem(index);
        parent->setText(0, index == 0 ? defaultEnvironmentLabel() : environment.name.text());
        parent->setIcon(0, lookOf(environment).icon());
        for (int row = 0; row < m_plan.rows.size(); ++row) {
            const std::optional<ConnectionDraft> &draft = m_plan.rows[row].drafts[index];
            QTreeWidgetItem *item = parent->child(row);
            item->setText(0, m_plan.rows[row].name.text());
            item->setIcon(0, theme::icon(draft ? connectionIconName(draft->connection) : "arrow-return-right",
                                         Token::Muted));
            item->setForeground(0, theme::color(draft ? Token::Text : Token::Muted));
            item->setText(1, draft       ? connectionSummary(draft->connection)
                             : index > 0 ? Tr::tr("as in Default")
                                         : QString());
            item->setToolTip(1, plainToolTip(item->text(1)));
            item->setForeground(1, theme::color(Token::Muted));
        }
    }
}

void ConnectionsDialog::showCurrent()
{
    QTreeWidgetItem *item = m_tree->currentItem();
    if (!item)
        return;
    m_environment = m_tree->indexOfTopLevelItem(item->parent() ? item->parent() : item);
    m_row = item->parent() ? item->parent()->indexOfChild(item) : -1;
    const Environment &environment = m_plan.environments[m_environment];
    QString removal;
    if (m_row < 0 && m_environment == 0) {
        m_inherited->setContent("hdd-stack",
                                Tr::tr("These connections serve while no environment is chosen."));
        m_pages->setCurrentWidget(m_inherited);
    } else if (m_row < 0) {
        m_environmentName->setText(environment.name.text());
        m_environmentDescription->setText(environment.description);
        m_production->setChecked(environment.isProduction());
        m_pages->setCurrentWidget(m_environmentPage);
        removal = Tr::tr("Remove Environment");
    } else if (std::optional<ConnectionDraft> draft = m_plan.rows[m_row].drafts[m_environment]) {
        const Name name = draft->connection.name = m_plan.rows[m_row].name;
        m_editor->setDraft(*draft, m_row == 0 ? Tr::tr("The warehouse always has this name.")
                                   : !readersOf(name).isEmpty() ? Tr::tr("Sources refer to it by this name.")
                                                                : QString());
        m_pages->setCurrentWidget(m_editor);
        removal = m_environment > 0 ? Tr::tr("Use Default’s Connection")
                  : m_row > 0       ? Tr::tr("Remove Connection")
                                    : QString();
    } else {
        const QString name = m_plan.rows[m_row].name.text();
        if (m_environment == 0)
            m_inherited->setContent("plug", Tr::tr("Only environments have %1.").arg(name),
                                    Tr::tr("Add It Here"));
        else
            m_inherited->setContent(
                "arrow-return-right",
                Tr::tr("%1 uses the same %2 as Default.").arg(environment.name.text(), name),
                Tr::tr("Replace It Here"));
        m_pages->setCurrentWidget(m_inherited);
    }
    m_remove->setText(removal);
    m_remove->setVisible(!removal.isEmpty());
}

void ConnectionsDialog::takeConnection()
{
    ConnectionPlan::Row &row = m_plan.rows[m_row];
    row.name = m_editor->draft().connection.name;
    row.drafts[m_environment] = m_editor->draft();
    labelItems();
}

void ConnectionsDialog::takeEnvironment()
{
    Environment &environment = m_plan.environments[m_environment];
    environment.name = m_environmentName->text().trimmed();
    environment.description = m_environmentDescription->text();
    m_production->setChecked(environment.isProduction());
    labelItems();
}

void ConnectionsDialog::replaceInEnvironment()
{
    QList<std::optional<ConnectionDraft>> &drafts = m_plan.rows[m_row].drafts;
    drafts[m_environment] = {drafts[0].value_or(ConnectionDraft()).connection};
    rebuild(m_environment, m_row);
}

void ConnectionsDialog::removeCurrent()
{
    if (m_row < 0) {
        m_plan.removeEnvironment(m_environment);
        rebuild(0, 0);
    } else if (m_environment > 0) {
        m_plan.rows[m_row].drafts[m_environment].reset();
        rebuild(m_environment, m_row);
    } else if (const Names readers = readersOf(currentConnection()); !readers.isEmpty()) {
        m_notice->showMessage(
            Tone::Error,
            Tr::tr("This connection is used by %n Source(s), such as %1. Delete those, or give them another.",
                   nullptr, int(readers.size()))
                .arg(readers.first().text()));
    } else {
        m_plan.rows.removeAt(m_row);
        rebuild(0, m_row - 1);
    }
}

Names ConnectionsDialog::readersOf(const Name &connection) const
{
    Names readers;
    for (const Source &source : m_project.sources) {
        if (source.connection == connection)
            readers.append(source.name);
    }
    return readers;
}

std::optional<Problem> ConnectionsDialog::firstError() const
{
    if (namesOf(m_plan.environments).count(Name()) > 1)
        return Problem{.message = Tr::tr("An environment has no name. Give it one.")};
    Project edited = m_project;
    edited.settings = settings();
    for (const Problem &problem : validate(edited, {})) {
        if (problem.field.startsWith("connections") || problem.field.startsWith("environments"))
            return problem;
    }
    return {};
}

void ConnectionsDialog::accept()
{
    if (const std::optional<Problem> error = firstError()) {
        m_notice->showProblem(*error);
        return;
    }
    allowMadeConnections(m_project, settings());
    if (m_plan.draftsWithPasswords().isEmpty()) {
        QDialog::accept();
        return;
    }
    m_notice->showMessage(Tone::Info, Tr::tr("Waiting for the keychain…"));
    m_pages->setEnabled(false);
    m_saving.start(
        [drafts = m_plan.draftsWithPasswords()](Job &) {
            Result<Done> all = Done();
            for (const ConnectionDraft &draft : drafts) {
                if (Result<Done> saved = savePassword(draft.connection, draft.password); !saved)
                    all = saved;
            }
            return all;
        },
        [this](const Result<Done> &saved) {
            m_pages->setEnabled(true);
            emit SavedPasswords::instance().changed();
            if (saved || std::exchange(m_hasWarnedOfKeychain, true)) {
                QDialog::accept();
                return;
            }
            m_notice->showMessage(
                Tone::Warning,
                saved.problem().message + u' '
                    + Tr::tr("The password serves only until Starwright closes. Name a password "
                             "variable for later, or press OK again to go on."),
                saved.problem().details);
        });
}

ConnectionsDialog *openConnections(Document &document, const Name &connection, QWidget *parent)
{
    document.finishEditing();
    auto *dialog = new ConnectionsDialog(document.project(), parent);
    dialog->showConnection(connection, document.environment());
    QObject::connect(dialog, &QDialog::accepted, &document, [&document, dialog] {
        document.apply(Tr::tr("Edit Connections"), putting(document.project(), {dialog->settings()}));
    });
    dialog->open();
    return dialog;
}

} // namespace starwright
