#include "ui/forms/mappingeditor.h"

#include "model/tr.h"
#include "ui/forms/columncells.h"

namespace starwright {

MappingEditor::MappingEditor() : m_grid(new EditGrid({Tr::tr("Column"), Tr::tr("From")}))
{
    fillWith(m_grid);
    connect(m_grid, &EditGrid::cellEdited, this, [this](int row, int, const GridCell &cell) {
        Mapping mapping = m_load.mappingOf(m_columns[row].name);
        mapping.columns = columnsIn(cell);
        if (findNamed(m_context.columnsOf(m_load.into), mapping.name))
            m_load.setMapping(mapping);
        else
            m_load.mapping.removeIf([&](const Mapping &each) { return each.name == mapping.name; });
        emit edited();
    });
}

void MappingEditor::present(const Object &object, const FormContext &context)
{
    m_load = std::get<Load>(object);
    m_context = context;
    const Table *table = context.project.table(m_load.into);
    m_columns = table ? table->columns : Columns();
    for (const Mapping &mapping : std::as_const(m_load.mapping)) {
        if (!findNamed(m_columns, mapping.name))
            m_columns.append({.name = mapping.name});
    }
    showGrid();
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
    const Names inputs = namesOf(m_context.columnsOf(m_load.input()));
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
