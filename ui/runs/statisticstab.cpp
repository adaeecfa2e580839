#include "ui/runs/statisticstab.h"

#include "engine/run/maintenance.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/runs/runcontroller.h"
#include "ui/runs/stephistory.h"

#include <QFormLayout>
#include <QPushButton>
#include <QToolButton>

namespace starwright {

StatisticsTab::StatisticsTab(Document &document, RunController &controller, QWidget *parent)
    : QWidget(parent), m_document(document), m_controller(controller), m_figures(new QFormLayout),
      m_rows(addFigure(Tr::tr("Rows"))), m_flagged(addFigure(Tr::tr("Flagged as deleted"))),
      m_versions(addFigure(Tr::tr("Versions"))), m_size(addFigure(Tr::tr("Size"))),
      m_temp(addFigure(Tr::tr("Temp"))), m_quarantined(addFigure(Tr::tr("Quarantined rows"))),
      m_showQuarantined(makeButton(Tr::tr("Show rows"), ButtonLook::Link)), m_notice(new Notice)
{
    m_figures->setVerticalSpacing(space::s);
    m_figures->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_temp->setToolTip(Tr::tr("The scratch space that the Load at work takes"));
    auto *heading = new QWidget;
    auto *headingLayout = new QVBoxLayout(heading);
    headingLayout->setContentsMargins({});
    headingLayout->setSpacing(space::m);
    headingLayout->addWidget(m_notice);
    headingLayout->addLayout(m_figures);
    auto *buttons = new QHBoxLayout;
    headingLayout->addLayout(buttons);
    buttons->addWidget(makeActionButton(controller.truncateAction()));
    buttons->addStretch();
    buttons->addWidget(m_showQuarantined);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new StepHistory(document, controller, heading, Tr::tr("Transformation Runs")));

    connect(m_showQuarantined, &QPushButton::clicked, this, [this] {
        m_controller.showQuarantine({ObjectKind::Table, m_table});
    });
    connect(&document, &Document::selectionChanged, this, &StatisticsTab::refresh);
    connect(&document, &Document::warehouseChanged, this, &StatisticsTab::refresh);
    connect(&controller, &RunController::progressed, this, &StatisticsTab::showTemp);
    connect(&controller, &RunController::stateChanged, this, &StatisticsTab::showTemp);
}

void StatisticsTab::showEvent(QShowEvent * /*event*/)
{
    refresh();
}

Label *StatisticsTab::addFigure(const QString &title)
{
    auto *figure = new Label({}, FontRole::Strong);
    figure->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    figure->setObjectName(title);
    m_figures->addRow(new Label(title, FontRole::Body, Token::Muted), figure);
    return figure;
}

void StatisticsTab::setFigure(Label *figure, const QString &text)
{
    figure->setText(text);
    m_figures->setRowVisible(figure, !text.isEmpty());
}

void StatisticsTab::refresh()
{
    if (!isVisible() || m_document.selection().kind != ObjectKind::Table)
        return;
    if (std::exchange(m_table, m_document.selection().name) != m_document.selection().name) {
        m_notice->clear();
        showStatistics({});
    }
    showTemp();
    m_reading.start([project = m_document.projectInForce(),
                     table = m_table](Job &job) { return tableStatistics(project, table, job); },
                    [this](const Result<std::optional<TableStatistics>> &statistics) {
                        showStatistics(statistics ? *statistics : std::nullopt);
                        if (!statistics)
                            m_notice->showProblem(statistics.problem());
                        else if (!statistics->has_value())
                            m_notice->showMessage(
                                Tone::Info,
                                Tr::tr("%1 is not deployed yet. A run creates it.").arg(m_table.local()));
                        else
                            m_notice->clear();
                    });
}

void StatisticsTab::showStatistics(const std::optional<TableStatistics> &statistics)
{
    const Table *table = m_document.project().table(m_table);
    const TableStatistics known = statistics.value_or(TableStatistics());
    const auto show = [&](Label *figure, const QString &text, bool applies) {
        setFigure(figure, !applies ? QString() : statistics ? text : "–");
    };
    show(m_rows, countText(known.rows), true);
    show(m_flagged, countText(known.flaggedRows), table && table->kind == TableKind::Dimension);
    show(m_versions, countText(known.versions), table && table->hasHistory());
    show(m_size, sizeText(known.bytes), true);
    show(m_quarantined, countText(known.quarantinedRows), true);
    m_quarantined->setToken(known.quarantinedRows > 0 ? Token::Warning : Token::Text);
    m_showQuarantined->setVisible(known.quarantinedRows > 0);
}

void StatisticsTab::showTemp()
{
    const Progress progress = m_controller.isWriting() ? m_controller.job().progress() : Progress();
    const Load *load = m_document.project().load(progress.load);
    const bool isLoading = load && load->into == m_table && progress.scratchBytes > 0;
    setFigure(m_temp, isLoading ? sizeText(progress.scratchBytes) : QString());
}

} // namespace starwright
