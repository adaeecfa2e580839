#include "ui/results/historypane.h"

#include "model/tr.h"
#include "ui/results/rowgrid.h"
#include "ui/results/validitybar.h"
#include "ui/results/versionlist.h"
#include "ui/theme/notice.h"

#include <QBoxLayout>
#include <QToolButton>

namespace starwright {

HistoryPane::HistoryPane(RowGrid &grid, QWidget *parent)
    : Panel(Token::Surface, Qt::LeftEdge, parent), m_grid(grid),
      m_model(*static_cast<RowModel *>(grid.model())),
      m_sourceId(new Label({}, FontRole::Code, Token::Muted)),
      m_summary(new Label({}, FontRole::Label, Token::Muted)), m_notice(new Notice), m_bar(new ValidityBar),
      m_list(new VersionList)
{
    setAccessibleName(Tr::tr("History"));
    setFixedWidth(theme::scaled(320));
    m_sourceId->setElided(true);
    m_summary->setWordWrap(true);
    QToolButton *close = makeIconButton("x-lg", Tr::tr("Close History; double-click a row to open it again"));
    auto *title = new QHBoxLayout;
    title->setSpacing(space::s);
    title->addWidget(new Label(Tr::tr("History"), FontRole::Section));
    title->addWidget(m_sourceId, 1);
    title->addWidget(close);
    auto *head = new QVBoxLayout;
    head->setContentsMargins(space::l, space::xs, space::m, 0);
    head->setSpacing(space::xs);
    head->addLayout(title);
    for (QWidget *part : QList<QWidget *>{m_notice, m_summary, m_bar})
        head->addWidget(part);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 0, 0, 0);
    layout->setSpacing(space::xs);
    layout->addLayout(head);
    layout->addWidget(m_list, 1);
    hide();

    connect(close, &QToolButton::clicked, this, [this] {
        m_isClosed = true;
        hide();
    });
    // The frozen columns are a view of their own.
    for (const QTableView *view : QList<QTableView *>{&grid, grid.findChild<QTableView *>()}) {
        connect(view, &QTableView::activated, this, [this] {
            m_isClosed = false;
            m_row = -1;
            follow();
        });
    }
    connect(grid.selectionModel(), &QItemSelectionModel::currentChanged, this, &HistoryPane::follow);
    connect(&m_model, &RowModel::pageArrived, this, &HistoryPane::follow);
    connect(&m_model, &RowModel::modelReset, this, [this] {
        m_isClosed = false;
        m_row = -1;
        m_reading.discard();
        hide();
    });
}

void HistoryPane::setSubject(const Project &project, const Name &node, const QString &sourceSystem)
{
    m_project = project;
    m_node = node;
    m_sourceSystem = sourceSystem;
}

void HistoryPane::follow()
{
    const int number = m_grid.currentIndex().row();
    const Table *table = m_project.table(m_node);
    if (m_isClosed || number < 0 || number == m_row || !table || !table->hasHistory())
        return;
    const Row *row = m_model.row(number);
    if (!row)
        return;
    m_row = number;
    const Names names = namesOf(m_model.rows()->columns());
    const QString sourceId = row->cells.value(names.indexOf("source_id")).value_or(QString());
    const QString system = row->cells.value(names.indexOf("source_system_id")).value_or(m_sourceSystem);
    m_sourceId->setText(sourceId);
    m_summary->setText(Tr::tr("Reading…"));
    m_notice->clear();
    m_bar->setVersions({});
    m_list->setVersions({});
    if (isHidden()) {
        show();
        emit opened();
    }
    m_reading.start([project = m_project, node = m_node, system,
                     sourceId](Job &job) { return versionsOf(project, node, system, sourceId, job); },
                    [this, table = *table, row = *row](const Result<QList<Version>> &stored) {
                        m_summary->clear();
                        if (stored)
                            showVersions(table, *stored, row);
                        else
                            m_notice->showProblem(stored.problem());
                    });
}

void HistoryPane::showVersions(const Table &table, const QList<Version> &stored, const Row &row)
{
    QList<ShownVersion> versions = shownVersions(table, stored);
    QString summary = stored.isEmpty() ? Tr::tr("No stored version")
                                       : Tr::tr("%Ln stored version(s)", nullptr, int(stored.size()));
    const std::optional<ShownVersion> pending =
        pendingVersion(table, m_model.columns(), row, stored.size() + 1);
    if (pending && !stored.value(0).isPlaceholder) {
        versions.prepend(*pending);
        summary = Tr::tr("%1, 1 to come").arg(summary);
    } else if (pending || (row.mark == Mark::Update && !row.isIgnored)) {
        summary = Tr::tr("%1. This change is written in place, and makes no version.").arg(summary);
    }
    m_summary->setText(summary);
    m_bar->setVersions(versions);
    m_list->setVersions(versions);
}

} // namespace starwright
