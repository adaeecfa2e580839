#include "ui/runs/worktablesdialog.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/problems/noticelist.h"
#include "ui/results/rowsview.h"
#include "ui/results/summarylist.h"
#include "ui/theme/dialogbands.h"

#include <QGridLayout>
#include <QPushButton>

namespace starwright {

WorkTablesDialog::WorkTablesDialog(Project project, QWidget *parent)
    : QDialog(parent), m_project(std::move(project)), m_notices(new NoticeList), m_list(new SummaryList),
      m_rows(new RowsView),
      m_empty(makeButton(Tr::tr("Empty This Work Table"), ButtonLook::Outlined, "trash3")),
      m_emptyAll(makeButton(Tr::tr("Empty All")))
{
    setWindowTitle(Tr::tr("Work Tables"));
    resize(theme::scaled(1120), theme::scaled(600));
    m_list->setAccessibleName(windowTitle());
    m_list->setFixedWidth(theme::scaled(320));
    auto *body = new Panel(Token::Line);
    auto *top = new Panel;
    auto *topLayout = new QVBoxLayout(top);
    topLayout->setContentsMargins({});
    topLayout->addWidget(new JobProgress(m_job));
    topLayout->addWidget(m_notices);
    auto *layout = new QGridLayout(body);
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(1);
    layout->setVerticalSpacing(0);
    layout->addWidget(top, 0, 0, 1, 2);
    layout->addWidget(m_list, 1, 0);
    layout->addWidget(m_rows, 1, 1);
    layout->setRowStretch(1, 1);
    QPushButton *close = makeButton(Tr::tr("Close"), ButtonLook::Primary);
    close->setDefault(true);
    stackDialog(
        *this,
        makeDialogHeader({Token::Table, "table"}, windowTitle(),
                         Tr::tr("The SOURCE_OUTPUT and TARGET_OUTPUT copies that runs have kept")),
        body,
        makeDialogFooter(Tr::tr("Emptying them changes none of your Tables."), {m_empty, m_emptyAll, close}));

    connect(m_list, &SummaryList::currentRowChanged, this, &WorkTablesDialog::showCurrentTable);
    connect(m_empty, &QPushButton::clicked, this,
            [this] { refresh({m_tables.value(m_list->currentRow()).name}); });
    connect(m_emptyAll, &QPushButton::clicked, this, [this] { refresh(namesOf(m_tables)); });
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    showTables({});
    refresh({});
}

void WorkTablesDialog::refresh(const Names &emptied)
{
    // An open row set could hold a lock on its table.
    m_rows->clear();
    for (QWidget *control : QList<QWidget *>{m_list, m_empty, m_emptyAll})
        control->setEnabled(false);
    m_job.start(
        [project = m_project, emptied](Job &job) -> Result<QList<WorkTable>> {
            const Result<> dropped = emptied.isEmpty() ? Done() : dropWorkTables(project, emptied, job);
            if (!dropped)
                return dropped.problem();
            return workTables(project, job);
        },
        [this](const Result<QList<WorkTable>> &tables) {
            showTables(tables ? *tables : QList(m_tables));
            m_notices->setMessages(tables ? QList<Message>() : QList{messageOf(tables.problem())});
        });
}

void WorkTablesDialog::showTables(const QList<WorkTable> &tables)
{
    m_tables = tables;
    QList<SummaryList::Entry> entries;
    for (const WorkTable &table : tables) {
        entries.append({{Token::Table, "table"},
                        table.name.local(),
                        {},
                        rowsText(table.rows) + "  ·  " + sizeText(table.bytes)});
    }
    m_list->setEntries(entries);
    m_list->setHidden(tables.isEmpty());
    for (QWidget *control : QList<QWidget *>{m_list, m_empty, m_emptyAll})
        control->setEnabled(!tables.isEmpty());
    m_list->setCurrentRow(0);
    showCurrentTable();
}

void WorkTablesDialog::showCurrentTable()
{
    const Name name = m_tables.value(m_list->currentRow()).name;
    if (name.isEmpty()) {
        m_rows->clear(Tr::tr("No work table is kept. A Load keeps its own if its query settings say not to "
                             "empty them after a run."));
        return;
    }
    m_rows->open({.open = [project = m_project, name](Job &job) { return openWorkTable(project, name, job); },
                  .emptySentence = Tr::tr("%1 has no rows.").arg(name.text())});
}

} // namespace starwright
