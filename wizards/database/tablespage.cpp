#include "wizards/database/tablespage.h"

#include "engine/rows/preview.h"
#include "model/tr.h"
#include "ui/connections/consent.h"
#include "ui/document/document.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/controls.h"
#include "ui/results/rowsview.h"
#include "ui/theme/notice.h"
#include "wizards/database/connectionchoice.h"
#include "wizards/database/tabletree.h"
#include "wizards/frame/wizard.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace starwright {

TablesPage::TablesPage(Document &document)
    : m_document(document), m_choice(new ConnectionChoice(document)), m_notice(new Notice),
      m_search(makeSearchField(Tr::tr("Find a table"))), m_tree(new TableTree), m_rows(new RowsView),
      m_browser(makeBrowser()), m_empty(new EmptyState), m_stack(new QStackedWidget)
{
    auto *progress = new JobProgress(m_listing);
    progress->setActivity(Tr::tr("Listing tables"));
    m_stack->addWidget(m_empty);
    m_stack->addWidget(m_browser);
    setFocusProxy(m_choice);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(m_choice);
    layout->addWidget(progress);
    layout->addWidget(m_notice);
    layout->addWidget(m_stack, 1);

    connect(m_choice, &ConnectionChoice::changed, this, &TablesPage::list);
    connect(m_empty, &EmptyState::triggered, m_choice, &ConnectionChoice::addConnection);
    connect(m_notice, &Notice::triggered, this, &TablesPage::list);
    connect(m_search, &QLineEdit::textChanged, m_tree, &TableTree::filter);
    connect(m_tree, &TableTree::ticksChanged, this, &WizardPage::changed);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, &TablesPage::preview);
    list();
}

QWidget *TablesPage::makeBrowser()
{
    auto *ticks = new QHBoxLayout;
    ticks->setSpacing(space::l);
    for (const bool isTicking : {true, false}) {
        QPushButton *button =
            makeButton(isTicking ? Tr::tr("Tick All Shown") : Tr::tr("Untick All"), ButtonLook::Link);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, m_tree, [this, isTicking] { m_tree->tickShown(isTicking); });
        ticks->addWidget(button);
    }
    ticks->addStretch();
    auto *list = new QWidget;
    list->setFixedWidth(theme::scaled(280));
    auto *column = new QVBoxLayout(list);
    column->setContentsMargins({});
    column->setSpacing(space::s);
    column->addWidget(m_search);
    column->addWidget(framed(m_tree), 1);
    column->addLayout(ticks);

    auto *browser = new QWidget;
    auto *layout = new QHBoxLayout(browser);
    layout->setContentsMargins({});
    layout->setSpacing(space::l);
    layout->addWidget(list);
    layout->addWidget(framed(m_rows), 1);
    return browser;
}

const Name &TablesPage::connection() const
{
    return m_choice->connection();
}

DatabaseTables TablesPage::ticked() const
{
    return m_tree->ticked();
}

QString TablesPage::title() const
{
    return Tr::tr("Tables");
}

QString TablesPage::purpose() const
{
    return Tr::tr("Each ticked table or view becomes a Source. The database is only read.");
}

QString TablesPage::answer() const
{
    const DatabaseTables tables = ticked();
    if (tables.size() <= 1)
        return tables.value(0).name;
    return Tr::tr("%n table(s)", nullptr, int(tables.size()));
}

QString TablesPage::pending() const
{
    if (connection().isEmpty())
        return Tr::tr("Choose or add a connection to go on.");
    return ticked().isEmpty() ? Tr::tr("Tick a table to go on.") : QString();
}

void TablesPage::list()
{
    m_tree->setTables({}, {});
    m_notice->clear();
    m_stack->setCurrentWidget(m_empty);
    if (connection().isEmpty()) {
        m_listing.discard();
        m_empty->setContent(
            "hdd-network",
            Tr::tr("Connect to PostgreSQL, MariaDB or any other database with an ODBC driver."),
            Tr::tr("Add a Connection"));
    } else {
        m_empty->setContent("hdd-network", Tr::tr("The tables of %1 appear here.").arg(connection().text()));
        m_listing.start([project = m_document.projectInForce(),
                         name = connection()](Job &job) { return listTables(project, name, job); },
                        [this](const Result<DatabaseTables> &tables) { showTables(tables); });
    }
    emit changed();
}

void TablesPage::showTables(const Result<DatabaseTables> &tables)
{
    if (!tables) {
        offerToTryAgain(*m_notice, tables.problem());
        return;
    }
    if (tables->isEmpty()) {
        m_empty->setContent("table",
                            Tr::tr("%1 has no table that its user may read.").arg(connection().text()));
        return;
    }
    Names added;
    for (const Source &source : m_document.project().sources) {
        if (source.connection == connection())
            added.append(source.table);
    }
    m_tree->setTables(*tables, added);
    m_search->clear();
    m_stack->setCurrentWidget(m_browser);
    preview();
}

void TablesPage::preview()
{
    const std::optional<DatabaseTable> table = m_tree->currentTable();
    if (!table) {
        m_rows->clear(Tr::tr("Click a table to see its first rows."));
        return;
    }
    const auto open = [project = m_document.projectInForce(), name = connection(),
                       table](Job &job) -> Result<SharedRows> {
        const auto proposed = proposeTables(project, name, {*table}, job);
        if (!proposed)
            return proposed.problem();
        Project previewed = project;
        previewed.put(proposed->first().source);
        return openRows(previewed, proposed->first().source.name, Extent::Sample, job);
    };
    m_rows->open({.open = open, .emptySentence = Tr::tr("%1 has no rows.").arg(table->name)},
                 BackgroundJob::Start::AfterPause);
}

} // namespace starwright
