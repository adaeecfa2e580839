#include "ui/forms/mappingeditor.h"

#include "model/choices.h"
#include "model/graph.h"
#include "model/mappedcolumns.h"
#include "model/projectindex.h"
#include "model/tr.h"
#include "ui/forms/columncells.h"
#include "ui/forms/controls.h"
#include "ui/forms/loadsections.h"

#include <QLayout>

namespace starwright {

MappingEditor::MappingEditor()
    : m_grid(new EditGrid({Tr::tr("Column"), Tr::tr("From")})), m_system(new ChoiceBox),
      m_orphans(new ChoiceBox), m_asOf(new ChoiceBox)
{
    fillWith(m_grid);
    layout()->setSpacing(space::s);
    layout()->addWidget(labelled(Tr::tr("Look up in source system"), m_system));
    layout()->addWidget(labelled(Tr::tr("Orphans of this reference"), m_orphans));
    layout()->addWidget(labelled(Tr::tr("Version as of"), m_asOf));

    connect(m_grid, &EditGrid::currentRowChanged, this, &MappingEditor::showLookup);
    connect(m_grid, &EditGrid::cellEdited, this, [this](int row, int, const GridCell &cell) {
        editMapping(row, [&](Mapping &mapping) {
            mapping.columns = columnsIn(cell);
            if (mapping.columns.isEmpty() || !m_columns[row].isReference())
                mapping = {mapping.name, mapping.columns};
        });
    });
    connect(m_system, &QComboBox::activated, this, [this] {
        editMapping(m_grid->currentIndex().row(),
                    [&](Mapping &mapping) { mapping.sourceSystem = m_system->key(); });
    });
    connect(m_orphans, &QComboBox::activated, this, [this](int index) {
        editMapping(m_grid->currentIndex().row(), [&](Mapping &mapping) {
            mapping.orphans = index == 0 ? std::nullopt : std::optional(choices<Orphans>()[index - 1].value);
        });
    });
    connect(m_asOf, &QComboBox::activated, this, [this] {
        editMapping(m_grid->currentIndex().row(), [&](Mapping &mapping) { mapping.asOf = m_asOf->key(); });
    });
}

void MappingEditor::present(const Object &object, const FormContext &context)
{
    m_load = std::get<Load>(object);
    m_context = context;
    m_columns = m_mapped = mappedColumns(tableFilledBy(m_load, context));
    for (const Mapping &mapping : std::as_const(m_load.mapping)) {
        if (!findNamed(m_columns, mapping.name))
            m_columns.append({.name = mapping.name});
    }
    showGrid();
    showLookup();
}

void MappingEditor::store(Object &object) const
{
    std::get<Load>(object).mapping = m_load.mapping;
}

void MappingEditor::markProblems(const Problems &problems)
{
    m_problems = problems;
    showGrid();
}

void MappingEditor::reveal(const QString &field)
{
    m_grid->setCurrentIndex(m_grid->model()->index(rowOfField(field), 1));
    setFocus();
}

void MappingEditor::showGrid()
{
    const Names inputs = namesOf(columnsReadBy(m_load, m_context));
    QList<GridRow> rows;
    for (const Column &column : std::as_const(m_columns)) {
        GridCell name = nameCell(column);
        name.kind = GridCell::Kind::Fixed;
        GridCell from = fromCell(m_context.project, column, m_load.mappingOf(column.name).columns, inputs);
        if (from.kind == GridCell::Kind::Choice)
            from.options.prepend(QString());
        rows.append({name, from});
    }
    for (const Problem &problem : std::as_const(m_problems)) {
        if (const int row = rowOfField(problem.field); row >= 0)
            rows[row][1].problem = problem.message;
    }
    m_grid->setRows(rows);
}

void MappingEditor::showLookup()
{
    const Column column = m_columns.value(m_grid->currentIndex().row());
    const Mapping mapping = m_load.mappingOf(column.name);
    const Table *dimension = column.isReference() && !mapping.columns.isEmpty()
                                 ? m_context.project.tableBehind(column.references)
                                 : nullptr;
    m_system->parentWidget()->setVisible(dimension);
    m_orphans->parentWidget()->setVisible(dimension);
    m_asOf->parentWidget()->setVisible(dimension
                                       && (dimension->name != column.references || !mapping.asOf.isEmpty()));
    if (!dimension)
        return;

    Load unstated = m_load;
    unstated.mapping.clear();
    const QString usual = lookupSystem(m_context.project, unstated, column);
    const Options automatic = {
        {{}, usual.isEmpty() ? Tr::tr("Not chosen") : Tr::tr("Automatic: %1").arg(usual)}};
    m_system->setOptions(automatic
                             + optionsOf(systemsOf(ProjectIndex(m_context.project), dimension->name, m_load)),
                         mapping.sourceSystem);

    Options orphans = {{{}, Tr::tr("As the Load: %1").arg(labelOf(m_load.orphans))}};
    for (const Choice<Orphans> &each : choices<Orphans>())
        orphans.append({each.key, each.label});
    m_orphans->setOptions(orphans, mapping.orphans ? keyOf(*mapping.orphans) : QString());

    const Options snapshot = {{{},
                               m_load.snapshot.isEmpty()
                                   ? Tr::tr("Not chosen")
                                   : Tr::tr("Snapshot column: %1").arg(m_load.snapshot.text())}};
    m_asOf->setOptions(snapshot + timeColumnOptions(m_load, m_context), mapping.asOf.text());
}

void MappingEditor::editMapping(int row, const std::function<void(Mapping &)> &change)
{
    Mapping mapping = m_load.mappingOf(m_columns[row].name);
    change(mapping);
    if (findNamed(m_mapped, mapping.name))
        m_load.setMapping(mapping);
    else
        m_load.mapping.removeIf([&](const Mapping &each) { return each.name == mapping.name; });
    emit edited();
}

int MappingEditor::rowOfField(const QString &field) const
{
    for (int row = 0; row < m_columns.size(); ++row) {
        if (FormField{.key = "mapping." + m_columns[row].name.text().toCaseFolded()}.covers(
                field.toCaseFolded()))
            return row;
    }
    return -1;
}

} // namespace starwright
