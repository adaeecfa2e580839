#include "wizards/transformation/unioneditor.h"

#include "model/tr.h"
#include "ui/forms/editgrid.h"
#include "ui/theme/widgets.h"
#include "wizards/frame/wizard.h"
#include "wizards/transformation/drafting.h"
#include "wizards/transformation/outputseditor.h"
#include "wizards/transformation/transformationdraft.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QToolButton>

namespace starwright {

UnionEditor::UnionEditor(TransformationDraft &draft) : m_draft(draft)
{
    (new QVBoxLayout(this))->setContentsMargins({});
    connect(&draft, &TransformationDraft::changed, this, &UnionEditor::present);
    present();
}

void UnionEditor::makeGrid()
{
    if (m_content) {
        if (m_grid)
            m_grid->disconnect(this);
        m_content->hide();
        m_content->deleteLater();
    }
    m_grid = nullptr;
    if (m_inputs.isEmpty()) {
        m_content =
            framed(new EmptyState("union", Tr::tr("Drag objects here, or double-click them in the list.")));
        layout()->addWidget(m_content);
        return;
    }
    m_grid = new EditGrid(QStringList{Tr::tr("Name")} + texts(m_inputs) + QStringList{Tr::tr("As text")});
    m_grid->setAccessibleName(Tr::tr("Columns"));
    m_grid->verticalHeader()->setDefaultSectionSize(theme::scaled(extent::field));
    m_grid->horizontalHeader()->setSectionResizeMode(int(m_inputs.size()) + 1, QHeaderView::ResizeToContents);
    m_grid->horizontalHeader()->setMinimumSectionSize(theme::scaled(72));
    m_grid->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    QToolButton *addUnused = makeIconButton("plus-lg", Tr::tr("Add the columns that are left out"));
    m_remove = makeIconButton("dash-lg", Tr::tr("Remove column"));
    QToolButton *removeInput = makeIconButton("trash", Tr::tr("Remove an input"));
    auto *menu = new QMenu(removeInput);
    for (qsizetype input = 0; input < m_inputs.size(); ++input) {
        menu->addAction(Tr::tr("Remove %1").arg(QString(m_inputs[input].text()).replace(u'&', "&&")), this,
                        [this, input] {
                            m_draft.change(
                                [input](Transformation &value) { drafting::removeInput(value, input); });
                        });
    }
    removeInput->setMenu(menu);
    removeInput->setPopupMode(QToolButton::InstantPopup);
    m_content = new QWidget;
    m_content->setLayout(gridWithButtons(m_grid, {addUnused, m_remove, removeInput}));
    layout()->addWidget(m_content);

    connect(m_grid, &EditGrid::cellEdited, this, &UnionEditor::take);
    connect(m_grid, &EditGrid::currentRowChanged, this, &UnionEditor::present);
    connect(addUnused, &QToolButton::clicked, this, [this] {
        m_draft.change([this](Transformation &value) {
            for (qsizetype input = 0; input < value.inputs.size(); ++input)
                drafting::addUnusedColumns(value, input, m_draft.context());
        });
    });
    connect(m_remove, &QToolButton::clicked, this, [this] {
        m_grid->finishEditing();
        m_draft.change(
            [this](Transformation &value) { drafting::removeColumn(value, m_grid->currentIndex().row()); });
    });
}

void UnionEditor::present()
{
    const Transformation &value = m_draft.value();
    const Names inputs = value.type == TransformationType::Union ? namesOf(value.inputs) : Names();
    if (std::exchange(m_inputs, inputs) != inputs || !m_content)
        makeGrid();
    if (!m_grid)
        return;
    QList<QStringList> offered;
    for (qsizetype input = 0; input < inputs.size(); ++input)
        offered.append(QStringList{QString()} + texts(m_draft.columnsOf(input)));
    QList<GridRow> rows;
    for (const OutputColumn &column : value.columns) {
        GridRow row = {{.kind = GridCell::Kind::Text,
                        .text = column.name.text(),
                        .problem = m_draft.problemAt(QString("columns[%1]").arg(rows.size()))}};
        for (qsizetype input = 0; input < inputs.size(); ++input) {
            const QString field = QString("inputs[%1].").arg(input);
            row.append({.kind = GridCell::Kind::Choice,
                        .text = value.inputs[input].columnFor(column.name).text(),
                        .options = offered[input],
                        .placeholder = "NULL",
                        .isCode = true,
                        .problem = m_draft.problemAt(field + "from")
                                   + m_draft.problemAt(field + "mapping." + column.name.text())});
        }
        row.append(
            {.kind = GridCell::Kind::Tick, .isTicked = column.asText, .placeholder = Tr::tr("As text")});
        rows.append(row);
    }
    m_grid->setRows(rows);
    m_remove->setEnabled(m_grid->currentIndex().isValid());
}

void UnionEditor::take(int row, int cell, const GridCell &edited)
{
    m_draft.change([&](Transformation &value) {
        if (cell > m_inputs.size()) {
            value.columns[row].asText = edited.isTicked;
        } else if (cell > 0) {
            drafting::mapColumn(value, row, {cell - 1, edited.text}, m_draft.context());
        } else if (const Name name = edited.text.trimmed(); !name.isEmpty()) {
            // Mappings go by the name, so two columns cannot share one even for a moment.
            Names others = namesOf(value.columns);
            others.removeAt(row);
            drafting::renameColumn(value, row, unusedName(name, others));
        }
    });
}

} // namespace starwright
