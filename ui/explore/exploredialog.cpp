#include "ui/explore/exploredialog.h"

#include "model/graph.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/explore/totalschart.h"
#include "ui/forms/controls.h"
#include "ui/forms/sqleditor.h"
#include "ui/results/celltext.h"
#include "ui/theme/dialogbands.h"
#include "ui/theme/notice.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabWidget>
#include <QTreeWidget>

namespace starwright {
namespace {

/// Keeps the choice that was made, if it is still on offer.
void offerAmong(QComboBox &box, const QStringList &labels, qsizetype usual)
{
    const qsizetype kept = labels.indexOf(box.itemText(box.currentIndex()));
    box.clear();
    box.addItems(labels);
    box.setCurrentIndex(int(kept < 0 ? usual : kept));
}

} // namespace

ExploreDialog::ExploreDialog(Document &document, Name fact, QWidget *parent)
    : QDialog(parent), m_document(document), m_fact(std::move(fact)), m_measure(new ChoiceBox),
      m_axis(new ChoiceBox), m_total(new Label({}, FontRole::Title)),
      m_totalCaption(new Label({}, FontRole::Label, Token::Muted)), m_notice(new Notice),
      m_pages(new QStackedWidget), m_empty(new EmptyState), m_chart(new TotalsChart),
      m_table(new QTreeWidget), m_sql(new SqlEditor),
      m_copy(makeButton(Tr::tr("Copy Table"), ButtonLook::Outlined, "clipboard"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Explore %1").arg(m_fact.local()));
    resize(QSize(theme::scaled(1160), theme::scaled(660)).boundedTo(screen()->availableSize() * 0.95));
    QPushButton *close = makeButton(Tr::tr("Close"), ButtonLook::Primary);
    stackDialog(*this,
                makeDialogHeader({Token::Fact, "bar-chart-line"}, windowTitle(),
                                 Tr::tr("Worked out by the warehouse, from every row that is loaded")),
                makeBody(), makeDialogFooter({}, {m_copy, close}));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_copy, &QPushButton::clicked, this, &ExploreDialog::copyTable);
    connect(m_empty, &EmptyState::triggered, this, [this] { calculate(); });
    for (QComboBox *box : {m_measure, m_axis})
        connect(box, &QComboBox::activated, this, [this] { calculate(); });
    connect(&document, &Document::warehouseChanged, this, [this] {
        if (const Basis now = basis(); std::exchange(m_basis, now) == now)
            return;
        offerChoices();
        calculate(BackgroundJob::Start::AfterPause);
    });
    m_basis = basis();
    present({});
    m_empty->setContent({}, {});
    offerChoices();
    calculate();
}

ExploreDialog::Basis ExploreDialog::basis() const
{
    const Project project = m_document.projectInForce();
    Basis basis{.warehouse = project.settings.warehouse(), .rowCounts = m_document.warehouse().rowCounts};
    if (const Table *fact = project.table(m_fact)) {
        for (const Name &name : Names{m_fact} + referencesOf(project, *fact))
            basis.tables.append(*project.table(name));
    }
    const RunReport latest = m_document.warehouse().runs.value(0);
    basis.latestRun = {latest.processId, int(latest.status)};
    return basis;
}

QWidget *ExploreDialog::makeBody()
{
    m_table->setAccessibleName(Tr::tr("Totals"));
    m_table->setColumnCount(3);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_sql->setAccessibleName(Tr::tr("SQL"));
    m_sql->setReadOnly(true);
    auto *tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->addTab(m_table, Tr::tr("Table"));
    tabs->addTab(m_sql, Tr::tr("SQL"));
    auto *sides = new QSplitter;
    sides->setChildrenCollapsible(false);
    sides->addWidget(m_chart);
    sides->addWidget(tabs);
    sides->setSizes({theme::scaled(720), theme::scaled(440)});
    m_pages->addWidget(m_empty);
    m_pages->addWidget(sides);

    auto *body = new Panel;
    auto *layout = new QVBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeChoices());
    layout->addWidget(m_notice);
    layout->addWidget(m_pages, 1);
    layout->addWidget(new JobProgress(m_totalling));
    return body;
}

QWidget *ExploreDialog::makeChoices()
{
    m_axis->setMaxVisibleItems(20);
    // A star has scores of attributes, so typing narrows the list.
    m_axis->setEditable(true);
    m_axis->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_axis->completer()->setFilterMode(Qt::MatchContains);
    m_axis->setToolTip(Tr::tr("Type part of a name to narrow the list"));
    // Queued, because the focus also moves while the box is being destroyed.
    connect(
        qApp, &QApplication::focusChanged, m_axis,
        [this] {
            if (QApplication::activePopupWidget())
                return;
            m_axis->setEditText(m_axis->itemText(m_axis->currentIndex()));
            if (m_axis->hasFocus())
                m_axis->lineEdit()->selectAll();
        },
        Qt::QueuedConnection);
    m_total->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *total = new QVBoxLayout;
    total->setSpacing(0);
    total->addWidget(m_totalCaption, 0, Qt::AlignRight);
    total->addWidget(m_total, 0, Qt::AlignRight);
    auto *bar = new Panel(Token::Surface, Qt::BottomEdge);
    auto *layout = new QHBoxLayout(bar);
    layout->setContentsMargins(space::xl, space::m, space::xl, space::m);
    layout->setSpacing(space::m);
    layout->addWidget(labelled(Tr::tr("Measure"), m_measure), 2);
    layout->addWidget(labelled(Tr::tr("By"), m_axis), 3);
    layout->addLayout(total, 4);
    return bar;
}

void ExploreDialog::offerChoices()
{
    const Table *fact = m_document.project().table(m_fact);
    if (!fact)
        return;
    m_measures = measuresOf(*fact);
    m_axes = axesOf(m_document.project(), *fact);
    QStringList labels;
    for (const FactMeasure &measure : std::as_const(m_measures))
        labels.append(measure.label());
    offerAmong(*m_measure, labels, 0);
    labels.clear();
    for (const FactAxis &axis : std::as_const(m_axes))
        labels.append(axis.label);
    offerAmong(*m_axis, labels, likeliestAxis(m_axes));
}

void ExploreDialog::calculate(BackgroundJob::Start when)
{
    m_totalling.start([project = m_document.projectInForce(), fact = m_fact,
                       measure = m_measures.value(m_measure->currentIndex()),
                       axis = m_axes.value(m_axis->currentIndex())](
                          Job &job) { return totalFact(project, fact, measure, axis, job); },
                      [this](const Result<FactTotals> &totals) {
                          present(totals ? *totals : FactTotals());
                          if (totals)
                              return;
                          m_empty->setContent("bar-chart-line", Tr::tr("The totals were not worked out."),
                                              Tr::tr("Try Again"));
                          if (!m_totalling.wasCancelled())
                              m_notice->showProblem(totals.problem());
                      },
                      when);
}

void ExploreDialog::present(const FactTotals &totals)
{
    m_totals = totals;
    const bool hasRows = !totals.groups.isEmpty();
    m_notice->clear();
    m_empty->setContent("bar-chart-line", Tr::tr("%1 has no rows yet. Run its Loads.").arg(m_fact.local()));
    m_pages->setCurrentIndex(int(hasRows));
    m_copy->setEnabled(hasRows);
    m_total->setText(hasRows ? groupValueText(totals.total) : QString());
    m_totalCaption->setText(hasRows ? m_measure->currentText() + " · " + rowsText(totals.total.rows)
                                    : QString());
    m_chart->setGroups(totals.charted, m_axes.value(m_axis->currentIndex()).level);
    m_sql->setSql(totals.sql);
    fillTable();
}

void ExploreDialog::fillTable()
{
    m_table->clear();
    m_table->setHeaderLabels(
        {m_axes.value(m_axis->currentIndex()).column.name.text(), m_measure->currentText(), Tr::tr("Rows")});
    QList<QTreeWidgetItem *> items;
    for (const FactGroup &group : m_totals.groups + QList{m_totals.total}) {
        items.append(
            new QTreeWidgetItem({groupLabelText(group), groupValueText(group), countText(group.rows)}));
        if (group.kind == FactGroup::Kind::Member)
            continue;
        const bool isTotal = group.kind == FactGroup::Kind::Total;
        QFont font = theme::font(isTotal ? FontRole::Strong : FontRole::Body);
        font.setItalic(!isTotal);
        for (int column = 0; column < m_table->columnCount(); ++column)
            items.last()->setFont(column, font);
    }
    for (QTreeWidgetItem *item : items + QList{m_table->headerItem()}) {
        for (const int column : {1, 2})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_table->addTopLevelItems(items);
}

void ExploreDialog::copyTable() const
{
    const QTreeWidgetItem *header = m_table->headerItem();
    QList<QList<Cell>> rows = {{header->text(0), header->text(1), header->text(2)}};
    for (const FactGroup &group : m_totals.groups + QList{m_totals.total})
        rows.append({group.label, group.value, QString::number(group.rows)});
    const CopiedCells copied = copiedCells(rows, {{}, {.isNumber = true}, {.isNumber = true}});
    auto *content = new QMimeData;
    content->setText(copied.tabSeparated);
    content->setHtml(copied.html);
    QApplication::clipboard()->setMimeData(content);
}

ExploreDialog *openExplore(Document &document, const Name &fact, QWidget *parent)
{
    auto *dialog = new ExploreDialog(document, fact, parent);
    dialog->show();
    return dialog;
}

} // namespace starwright
