#include "wizards/load/planeditor.h"

#include "model/choices.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/columncells.h"
#include "ui/forms/controls.h"
#include "ui/results/celltext.h"
#include "ui/theme/notice.h"
#include "wizards/load/loadproposal.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>

namespace starwright {

namespace {

/// A few different values of each column, from the first rows.
QHash<Name, QString> exampleValues(const Project &project, const Name &input, Job &job)
{
    const Result<SharedRows> set = openRows(project, input, Extent::Sample, job);
    const Result<QList<Row>> rows = set ? (*set)->fetch(0, 50, job) : set.problem();
    QHash<Name, QString> examples;
    for (qsizetype index = 0; rows && index < (*set)->columns().size(); ++index) {
        QStringList values;
        for (const Row &row : *rows) {
            if (row.cells[index])
                values.append(shownText(*row.cells[index], {}));
        }
        values.removeDuplicates();
        examples.insert((*set)->columns()[index].name, values.mid(0, 3).join("  ·  "));
    }
    return examples;
}

QString roleLabel(Measure measure)
{
    return measure == Measure::None ? Tr::tr("Degenerate dimension")
                                    : Tr::tr("Measure: %1").arg(labelOf(measure));
}

/// What a column is to a Fact.
GridCell roleCell(const Column &column)
{
    if (column.isReference())
        return {.text = Tr::tr("Reference"), .isMuted = true};
    QStringList labels;
    for (const Choice<Measure> &each : choices<Measure>())
        labels.append(roleLabel(each.value));
    const bool hasChoice = column.type.isNumber() || column.measure != Measure::None;
    return {.kind = hasChoice ? GridCell::Kind::Choice : GridCell::Kind::Fixed,
            .text = roleLabel(column.measure),
            .options = labels,
            .isMuted = column.measure == Measure::None};
}

} // namespace

PlanEditor::PlanEditor(Document &document)
    : m_document(document), m_notice(new Notice),
      m_grid(new EditGrid(
          {{}, Tr::tr("Column"), Tr::tr("From"), Tr::tr("Type"), Tr::tr("Role"), Tr::tr("First values")})),
      m_refusal(new Remark),
      m_addReference(makeButton(Tr::tr("Add reference"), ButtonLook::Quiet, "link-45deg"))
{
    m_grid->setAccessibleName(Tr::tr("Columns"));
    for (const auto &[column, width] : {std::pair(ColumnType, 224), std::pair(ColumnMeasure, 176)}) {
        m_grid->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Fixed);
        m_grid->setColumnWidth(column, theme::scaled(width));
    }
    m_addReference->setMenu(new QMenu(this));
    m_addReference->hide();

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(new JobProgress(m_profiling));
    layout->addWidget(m_notice);
    layout->addWidget(m_grid, 1);
    layout->addWidget(m_refusal);
    layout->addWidget(m_addReference, 0, Qt::AlignLeft);
    connect(m_grid, &EditGrid::cellEdited, this, &PlanEditor::editCell);
    connect(m_notice, &Notice::triggered, this, &PlanEditor::read);
}

void PlanEditor::study(const Name &input)
{
    if (std::exchange(m_input, input) != input)
        read();
}

QString PlanEditor::pending() const
{
    return m_profile ? QString() : Tr::tr("Reading %1 to find its types and key…").arg(m_input.text());
}

void PlanEditor::setPlan(const LoadPlan &plan, const Problems &problems)
{
    const bool isOtherTable = plan.table.name != m_plan.table.name || plan.table.kind != m_plan.table.kind;
    m_plan = plan;
    m_problems = problems;
    if (isOtherTable)
        offerReferences();
    showGrid();
}

void PlanEditor::offerReferences()
{
    Project project = m_document.project();
    project.put(m_plan.table);
    Names targets;
    for (const Table &table : std::as_const(project.tables)) {
        if (table.kind == TableKind::Dimension)
            targets.append(table.name);
    }
    QMenu *menu = m_addReference->menu();
    menu->clear();
    for (const Option &option : optionsOf(project, targets)) {
        menu->addAction(option.look.icon(), QString(option.key).replace(u'&', "&&"), this,
                        [this, name = option.key] { addReference(name); });
    }
}

void PlanEditor::read()
{
    m_profile.reset();
    m_failure.reset();
    m_examples.clear();
    m_sampling.discard();
    m_notice->clear();
    setPlan({}, {});
    m_profiling.start([project = m_document.projectInForce(),
                       input = m_input](Job &job) { return profileRows(project, input, job); },
                      [this](const Result<Profile> &profile) {
                          if (profile) {
                              m_profile = *profile;
                              readExamples();
                          } else {
                              m_failure = profile.problem();
                              m_notice->showProblem(*m_failure);
                              m_notice->setAction(Tr::tr("Read Again"));
                          }
                          emit studied();
                      });
    emit studied();
}

void PlanEditor::readExamples()
{
    m_sampling.start(std::bind_front(exampleValues, m_document.projectInForce(), m_input),
                     [this](const QHash<Name, QString> &examples) {
                         m_examples = examples;
                         showGrid();
                     });
}

GridRow PlanEditor::rowOf(const PlannedColumn &planned) const
{
    const Column &column = planned.column;
    const Names inputs = m_profile ? namesOf(m_profile->columns) : Names();
    GridRow row = {
        {.kind = GridCell::Kind::Tick, .isTicked = planned.isTicked, .placeholder = column.name.text()},
        nameCell(column),
        fromCell(m_document.project(), column, planned.from, inputs),
        typeCell(column),
        roleCell(column),
        {.text = m_examples.value(planned.from.value(0)), .isMuted = true}};
    if (const Table *dimension = m_document.project().tableBehind(column.references);
        dimension && dimension->hasHistory()) {
        row[ColumnType].kind = GridCell::Kind::Choice;
        row[ColumnType].options = {dimension->name.local(), dimension->historyName().local()};
    }
    if (planned.isNew && !m_plan.isNewTable)
        row[ColumnName].iconName = "plus-lg";
    if (planned.from.size() == 1 && m_plan.load.sourceId.contains(planned.from.first()))
        row[From].iconName = "key";
    else if (planned.from.size() == 1 && m_plan.load.snapshot == planned.from.first())
        row[From].iconName = "calendar3";
    for (const Place each : {ColumnName, From, ColumnType, ColumnMeasure}) {
        row[each].isMuted |= !planned.isTicked;
        if (!planned.isNew && each != From)
            row[each].kind = GridCell::Kind::Fixed;
    }
    return row;
}

void PlanEditor::showGrid()
{
    QList<GridRow> rows;
    for (const PlannedColumn &planned : std::as_const(m_plan.columns))
        rows.append(rowOf(planned));
    for (const Problem &problem : std::as_const(m_problems)) {
        if (const qsizetype row = m_plan.columnOf(problem); row >= 0)
            rows[row][problem.field.startsWith("mapping") ? From : ColumnName].problem = problem.message;
    }
    m_grid->setRows(rows);
    m_grid->setColumnHidden(ColumnMeasure, m_plan.table.kind != TableKind::Fact);
    m_addReference->setVisible(m_plan.table.isKeyed() && !m_addReference->menu()->isEmpty());
}

void PlanEditor::editCell(int row, int column, const GridCell &cell)
{
    QList<PlannedColumn> columns = m_plan.columns;
    PlannedColumn &planned = columns[row];
    m_refusal->setText({});
    planned.isTicked = column != Tick || cell.isTicked;
    if (column == ColumnName) {
        planned.column.name = cell.text.trimmed();
    } else if (column == From) {
        planned.from = columnsIn(cell);
    } else if (column == ColumnMeasure) {
        planned.column.measure = choices<Measure>()[cell.options.indexOf(cell.text)].value;
    } else if (column == ColumnType && planned.column.isReference()) {
        const Table &dimension = *m_document.project().tableBehind(planned.column.references);
        planned.column.references =
            cell.text == cell.options.first() ? dimension.name : dimension.historyName();
    } else if (column == ColumnType) {
        const Result<Type> type = typeIn(cell);
        if (!type) {
            m_refusal->setProblem(type.problem());
            return;
        }
        planned.column.type = *type;
        if (!type->isNumber())
            planned.column.measure = Measure::None;
    }
    emit edited(columns);
}

void PlanEditor::addReference(const Name &dimension)
{
    const Project &project = m_document.project();
    PlannedColumn reference =
        dimension == m_plan.table.name
            ? proposeReference({}, m_plan.table, {})
            : proposeReference(project, *project.table(dimension), namesOf(m_profile->columns));
    reference.column.name = unusedName(reference.column.name, namesOf(m_plan.plannedTable().columns));
    QList<PlannedColumn> columns = m_plan.columns;
    const auto firstOther = std::ranges::find_if(
        columns, [](const PlannedColumn &each) { return each.isNew && !each.column.isReference(); });
    const int row = int(firstOther - columns.begin());
    columns.insert(row, reference);
    emit edited(columns);
    m_grid->setCurrentIndex(m_grid->model()->index(row, From));
    m_grid->setFocus();
}

} // namespace starwright
