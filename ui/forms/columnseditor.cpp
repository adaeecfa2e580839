#include "ui/forms/columnseditor.h"

#include "model/tr.h"
#include "ui/forms/columncells.h"
#include "ui/forms/fields.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace starwright {

namespace {

/// The row and grid column that a problem's field, such as `columns[2].type`, stands for.
std::pair<int, int> cellOfField(const QString &field)
{
    static const QRegularExpression indexed(R"(^columns\[(\d+)\](\.type|\.references)?)");
    const QRegularExpressionMatch match = indexed.match(field);
    return {match.hasMatch() ? match.captured(1).toInt() : -1, match.hasCaptured(2) ? 1 : 0};
}

/// For a link the hubs, and else each Dimension, followed by its history if it has one.
Options referenceOptions(const Project &project, std::optional<TableKind> kind)
{
    if (kind == TableKind::Link) {
        QList<Table> hubs = project.tables;
        hubs.removeIf([](const Table &table) { return table.kind != TableKind::Hub; });
        return optionsOf(project, namesOf(hubs));
    }
    Options options;
    for (const Name &name : dimensionsOf(project)) {
        const Table &dimension = *project.table(name);
        options.append({name.text(), {}, lookOf(dimension.kind)});
        if (dimension.hasHistory())
            options.append({dimension.historyName().text(), {}, {Token::Dimension, "clock-history"}});
    }
    return options;
}

QString onChangeHint(OnChange onChange)
{
    switch (onChange) {
    case OnChange::Version: return Tr::tr("A new value starts a new version.");
    case OnChange::Overwrite: return Tr::tr("A new value corrects all versions.");
    case OnChange::Ignore: return Tr::tr("A new value is written only when another column changes too.");
    }
    return {};
}

} // namespace

ColumnsEditor::ColumnsEditor()
    : m_grid(new EditGrid({Tr::tr("Name"), Tr::tr("Type")})), m_refusal(new Remark),
      m_remove(makeButton(Tr::tr("Remove"), ButtonLook::Quiet, "trash")),
      m_required(new QCheckBox(Tr::tr("Required: a NULL fails the load"))),
      m_pii(new QCheckBox(Tr::tr("Personal data: store a token instead"))), m_piiHint(new Remark),
      m_measure(new ChoiceBox), m_references(new ChoiceBox), m_onChange(new ChoiceBox),
      m_consequence(new Remark), m_header(new QLineEdit), m_format(new QLineEdit)
{
    QPushButton *addButton = makeButton(Tr::tr("Add column"), ButtonLook::Quiet, "plus-lg");
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(addButton);
    buttons->addStretch();
    buttons->addWidget(m_remove);

    m_format->setPlaceholderText(Tr::tr("ISO, or such as dd/MM/yyyy"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(m_grid, 1);
    layout->addWidget(m_refusal);
    layout->addLayout(buttons);
    layout->addWidget(labelled(Tr::tr("Name in the source"), m_header));
    layout->addWidget(labelled(Tr::tr("Date format"), m_format));
    layout->addWidget(labelled(Tr::tr("References"), m_references));
    layout->addWidget(labelled(Tr::tr("Measure"), m_measure));
    layout->addWidget(labelled(Tr::tr("On Change"), m_onChange));
    layout->addWidget(m_consequence);
    layout->addWidget(m_required);
    layout->addWidget(m_pii);
    layout->addWidget(m_piiHint);
    setFocusProxy(m_grid);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);

    connect(m_grid, &EditGrid::cellEdited, this, &ColumnsEditor::editCell);
    connect(m_grid, &EditGrid::currentRowChanged, this, &ColumnsEditor::showDetails);
    connect(addButton, &QPushButton::clicked, this, &ColumnsEditor::add);
    connect(m_remove, &QPushButton::clicked, this, &ColumnsEditor::remove);
    connectDetails();
}

void ColumnsEditor::connectDetails()
{
    connect(m_required, &QCheckBox::clicked, this,
            [this](bool isRequired) { editCurrent([&](Column &column) { column.required = isRequired; }); });
    connect(m_pii, &QCheckBox::clicked, this, [this](bool isPersonal) {
        editCurrent([&](Column &column) {
            column.pii = isPersonal;
            column.measure = Measure::None;
        });
    });
    connect(m_measure, &QComboBox::activated, this, [this](int index) {
        editCurrent([&](Column &column) { column.measure = choices<Measure>()[index].value; });
    });
    connect(m_onChange, &QComboBox::activated, this, [this](int index) {
        editCurrent([&](Column &column) { column.onChange = choices<OnChange>()[index].value; });
    });
    connect(m_references, &QComboBox::activated, this, [this] {
        editCurrent([&](Column &column) {
            column.references = m_references->key();
            if (column.isReference()) {
                column.type = {m_tableKind == TableKind::Link ? TypeKind::Text : TypeKind::Integer};
                column.pii = false;
                column.measure = Measure::None;
            }
        });
    });
    for (const auto &[line, member] :
         {std::pair(m_header, &Column::header), std::pair(m_format, &Column::format)}) {
        connect(line, &QLineEdit::editingFinished, this, [this, line = line, member = member] {
            if (!line->isModified())
                return;
            line->setModified(false);
            editCurrent([&](Column &column) { column.*member = line->text(); });
        });
    }
}

void ColumnsEditor::present(const Object &object, const FormContext &context)
{
    const Table *table = std::get_if<Table>(&object);
    m_tableKind = table ? std::optional(table->kind) : std::nullopt;
    m_hasHistory = table && table->hasHistory();
    m_columns = table ? table->columns : std::get<Source>(object).columns;
    m_project = context.project;
    const bool isAnother = std::exchange(m_owner, refOf(object)) != refOf(object);
    if (isAnother) {
        m_addedRow = -1;
        m_refusal->setText({});
        m_header->setModified(false);
        m_format->setModified(false);
        m_grid->setRows({});
    }
    showGrid();
    if (!m_grid->currentIndex().isValid())
        m_grid->setCurrentIndex(m_grid->model()->index(0, 0));
    showDetails();
}

void ColumnsEditor::store(Object &object) const
{
    Table *table = std::get_if<Table>(&object);
    (table ? table->columns : std::get<Source>(object).columns) = m_columns;
}

void ColumnsEditor::markProblems(const Problems &problems)
{
    m_problems = problems;
    showGrid();
}

void ColumnsEditor::reveal(const QString &field)
{
    if (const auto [row, column] = cellOfField(field); row >= 0)
        m_grid->setCurrentIndex(m_grid->model()->index(row, column));
    setFocus();
}

void ColumnsEditor::finishEditing()
{
    m_grid->finishEditing();
    emit m_header->editingFinished();
    emit m_format->editingFinished();
}

void ColumnsEditor::showGrid()
{
    QList<GridRow> rows;
    for (const Column &column : std::as_const(m_columns))
        rows.append({nameCell(column), typeCell(column)});
    for (const Problem &problem : std::as_const(m_problems)) {
        if (const auto [row, column] = cellOfField(problem.field); row >= 0 && row < rows.size())
            rows[row][column].problem = problem.message;
    }
    m_grid->setRows(rows);
}

void ColumnsEditor::showDetails()
{
    const int row = m_grid->currentIndex().row();
    const bool hasRow = row >= 0 && row < m_columns.size();
    const Column column = m_columns.value(row);
    const bool isOfSource = hasRow && !m_tableKind;
    const bool isOfTable = hasRow && m_tableKind;
    m_remove->setEnabled(hasRow);

    m_header->parentWidget()->setVisible(isOfSource);
    m_header->setPlaceholderText(column.name.text());
    if (!m_header->isModified())
        m_header->setText(column.header);
    m_format->parentWidget()->setVisible(isOfSource && column.type.isTemporal());
    if (!m_format->isModified())
        m_format->setText(column.format);

    const Options none = {{{}, Tr::tr("None")}};
    const bool canRefer = m_tableKind == TableKind::Dimension || m_tableKind == TableKind::Fact
                          || m_tableKind == TableKind::Link;
    m_references->parentWidget()->setVisible(isOfTable && (canRefer || column.isReference()));
    m_references->setOptions(none + referenceOptions(m_project, m_tableKind), column.references.text());

    Options measures;
    for (const Choice<Measure> &each : choices<Measure>())
        measures.append({each.key, each.label});
    const bool canMeasure = m_tableKind == TableKind::Fact && !column.isReference() && !column.pii;
    m_measure->parentWidget()->setVisible(isOfTable && (canMeasure || column.measure != Measure::None));
    m_measure->setOptions(measures, keyOf(column.measure));

    const bool choosesOnChange = isOfTable && (m_hasHistory || column.onChange == OnChange::Ignore);
    m_onChange->parentWidget()->setVisible(choosesOnChange);
    m_onChange->setOptions(
        field::among({OnChange::Version, OnChange::Overwrite, OnChange::Ignore}, column.onChange),
        keyOf(column.onChange));
    m_consequence->setText(choosesOnChange ? onChangeHint(column.onChange) : QString());

    m_required->setVisible(isOfTable);
    m_required->setChecked(column.required);
    m_pii->setVisible(isOfTable && (column.pii || !column.isReference()));
    m_pii->setChecked(column.pii);
    m_piiHint->setText(isOfTable && column.pii
                           ? Tr::tr("Equal values give equal tokens, and none can be turned back. Runs need "
                                    "the project’s key for personal data.")
                           : QString());
}

void ColumnsEditor::editCell(int row, int column, const GridCell &cell)
{
    m_refusal->setText({});
    Column &changed = m_columns[row];
    if (column == 0) {
        const Name name = cell.text.trimmed();
        if (name.isEmpty())
            return;
        if (!m_tableKind && changed.header.isEmpty() && row != m_addedRow)
            changed.header = changed.name.text();
        if (Name(changed.header) == name)
            changed.header.clear();
        changed.name = name;
        m_addedRow = -1;
    } else if (const Result<Type> type = typeIn(cell)) {
        changed.type = *type;
        if (!type->isTemporal())
            changed.format.clear();
    } else {
        m_refusal->setProblem(type.problem());
    }
    emit edited();
}

void ColumnsEditor::editCurrent(const std::function<void(Column &)> &change)
{
    if (const int row = m_grid->currentIndex().row(); row >= 0) {
        change(m_columns[row]);
        emit edited();
    }
}

void ColumnsEditor::add()
{
    m_columns.append({.name = unusedName("column", namesOf(m_columns))});
    m_addedRow = int(m_columns.size()) - 1;
    emit edited();
    m_grid->activate(m_addedRow, 0);
}

void ColumnsEditor::remove()
{
    m_columns.removeAt(m_grid->currentIndex().row());
    m_addedRow = -1;
    emit edited();
}

} // namespace starwright
