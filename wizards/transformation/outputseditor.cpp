#include "wizards/transformation/outputseditor.h"

#include "engine/star/vocabulary.h"
#include "model/choices.h"
#include "model/sql/generated.h"
#include "model/tr.h"
#include "ui/forms/editgrid.h"
#include "ui/theme/widgets.h"
#include "wizards/transformation/drafting.h"
#include "wizards/transformation/transformationdraft.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>

namespace starwright {

namespace {

/// Completes the name that a line ends in.
class LastNameCompleter : public QCompleter
{
public:
    LastNameCompleter(const QStringList &names, QLineEdit *line) : QCompleter(names, line), m_line(line)
    {
        setCaseSensitivity(Qt::CaseInsensitive);
        setFilterMode(Qt::MatchContains);
    }

    QStringList splitPath(const QString &text) const override
    {
        static const QRegularExpression lastName(R"([^\W\d][\w.]+$)",
                                                 QRegularExpression::UseUnicodePropertiesOption);
        const QString name = lastName.match(text).captured();
        const bool isWanted =
            !name.isEmpty() && m_line->cursorPosition() == text.size() && text.count(u'\'') % 2 == 0;
        m_before = text.chopped(name.size());
        // No name holds a line break.
        return {isWanted ? name : QString(u'\n')};
    }

    QString pathFromIndex(const QModelIndex &index) const override
    {
        return m_before + index.data().toString();
    }

private:
    QLineEdit *m_line;
    mutable QString m_before;
};

} // namespace

QLayout *gridWithButtons(QWidget *grid, const QList<QToolButton *> &buttons)
{
    auto *side = new QVBoxLayout;
    side->setSpacing(0);
    for (QToolButton *button : buttons)
        side->addWidget(button);
    side->addStretch();
    grid->setMinimumHeight(2 * theme::scaled(extent::gridRow));
    auto *layout = new QHBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addWidget(grid, 1);
    layout->addLayout(side);
    return layout;
}

OutputsEditor::OutputsEditor(TransformationDraft &draft)
    : m_draft(draft), m_grid(new EditGrid({Tr::tr("Name"), Tr::tr("Column or expression"),
                                           Tr::tr("Aggregate"), Tr::tr("Only where"), Tr::tr("If empty")})),
      m_remove(makeIconButton("dash-lg", Tr::tr("Remove column"))),
      m_up(makeIconButton("arrow-up", Tr::tr("Move up"))),
      m_down(makeIconButton("arrow-down", Tr::tr("Move down")))
{
    m_grid->setAccessibleName(Tr::tr("Columns"));
    m_grid->verticalHeader()->setDefaultSectionSize(theme::scaled(extent::field));
    for (const auto &[cell, width] :
         {std::pair(NameCell, 144), {AggregateCell, 104}, {ConditionCell, 136}, {IfEmptyCell, 72}}) {
        m_grid->horizontalHeader()->setSectionResizeMode(cell, QHeaderView::Interactive);
        m_grid->horizontalHeader()->resizeSection(cell, theme::scaled(width));
    }
    QToolButton *addButton = makeIconButton("plus-lg", Tr::tr("Add expression"));
    setLayout(gridWithButtons(m_grid, {addButton, m_remove, m_up, m_down}));

    connect(&draft, &TransformationDraft::changed, this, &OutputsEditor::present);
    connect(m_grid, &EditGrid::currentRowChanged, this, &OutputsEditor::present);
    connect(m_grid, &EditGrid::cellEdited, this, &OutputsEditor::take);
    connect(qApp, &QApplication::focusChanged, m_grid, [this](QWidget *, QWidget *focused) {
        auto *line = qobject_cast<QLineEdit *>(focused);
        if (line && line->parent() == m_grid->viewport() && !line->completer()
            && m_grid->currentIndex().column() != NameCell)
            line->setCompleter(new LastNameCompleter(m_grid->rows().first()[ValueCell].options, line));
    });
    connect(addButton, &QToolButton::clicked, this, &OutputsEditor::add);
    connect(m_up, &QToolButton::clicked, this, [this] { moveBy(-1); });
    connect(m_down, &QToolButton::clicked, this, [this] { moveBy(1); });
    connect(m_remove, &QToolButton::clicked, this, [this] {
        m_grid->finishEditing();
        m_draft.change(
            [this](Transformation &value) { value.columns.removeAt(m_grid->currentIndex().row()); });
    });
    present();
}

void OutputsEditor::present()
{
    using Kind = GridCell::Kind;
    const Transformation &value = m_draft.value();
    QStringList offered;
    for (qsizetype input = 0; input < value.inputs.size(); ++input) {
        for (const Name &column : m_draft.columnsOf(input))
            offered.append(qualifiedSpelling(value.inputs[input].name, column));
    }
    QStringList aggregates = {QString()};
    for (const Choice<Aggregate> &each : choices<Aggregate>().mid(1))
        aggregates.append(each.label);
    const bool isGrouped = std::ranges::any_of(value.columns, isAggregated);

    QList<GridRow> rows;
    for (const OutputColumn &column : value.columns) {
        const QString field = QString("columns[%1].").arg(rows.size());
        const auto code = [&](const char *key, const QString &text) {
            return GridCell{.kind = Kind::Text,
                            .text = text,
                            .isCode = true,
                            .problem = m_draft.problemIn(field + key, text)};
        };
        const bool hasAggregate = column.aggregate != Aggregate::None;
        GridRow row = {
            {.kind = Kind::Text, .text = column.name.text(), .problem = m_draft.problemAt(field + "name")},
            code("expression", drafting::valueText(column)),
            {.kind = Kind::Choice,
             .text = hasAggregate ? labelOf(column.aggregate) : QString(),
             .options = aggregates,
             .placeholder =
                 isGrouped && !isAggregated(column) ? Tr::tr("Group by") : labelOf(Aggregate::None)},
            code("condition", column.condition),
            code("ifEmpty", column.ifEmpty)};
        row[ValueCell].options = offered;
        row[ValueCell].placeholder = column.aggregate == Aggregate::Count ? Tr::tr("All rows") : QString();
        row[ValueCell].problem += m_draft.problemAt(field + "column") + m_draft.problemAt(field + "input");
        if (!hasAggregate && column.condition.isEmpty())
            row[ConditionCell].kind = Kind::Fixed;
        rows.append(row);
    }
    const bool hasGrown = rows.size() == m_grid->rows().size() + 1;
    m_grid->setRows(rows);
    if (hasGrown)
        m_grid->scrollToBottom();
    const int current = m_grid->currentIndex().row();
    m_remove->setEnabled(current >= 0);
    m_up->setEnabled(current > 0);
    m_down->setEnabled(current >= 0 && current + 1 < rows.size());
}

void OutputsEditor::take(int row, int cell, const GridCell &edited)
{
    const QString text = edited.text.trimmed();
    m_draft.change([&](Transformation &value) {
        OutputColumn &column = value.columns[row];
        if (cell == NameCell && !text.isEmpty()) {
            column.name = text;
        } else if (cell == ValueCell) {
            drafting::setValueText(value, row, text, m_draft.context());
        } else if (cell == AggregateCell) {
            column.aggregate = choices<Aggregate>()[edited.options.indexOf(edited.text)].value;
        } else if (cell == ConditionCell) {
            column.condition = text;
        } else if (cell == IfEmptyCell) {
            column.ifEmpty = text;
        }
    });
}

void OutputsEditor::add()
{
    m_grid->finishEditing();
    m_draft.change([](Transformation &value) {
        value.columns.append({.name = unusedName("value", namesOf(value.columns))});
    });
    m_grid->activate(int(m_grid->rows().size()) - 1, ValueCell);
}

void OutputsEditor::moveBy(int rows)
{
    m_grid->finishEditing();
    const int row = m_grid->currentIndex().row();
    m_draft.change([&](Transformation &value) { value.columns.move(row, row + rows); });
    m_grid->setCurrentIndex(m_grid->model()->index(row + rows, NameCell));
}

} // namespace starwright
