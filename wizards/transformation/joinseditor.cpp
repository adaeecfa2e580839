#include "wizards/transformation/joinseditor.h"

#include "engine/relations/keynames.h"
#include "engine/star/vocabulary.h"
#include "model/choices.h"
#include "model/tr.h"
#include "ui/forms/controls.h"
#include "ui/forms/editgrid.h"
#include "wizards/transformation/drafting.h"
#include "wizards/transformation/outputseditor.h"
#include "wizards/transformation/transformationdraft.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QToolButton>

namespace starwright {

JoinsEditor::JoinsEditor(TransformationDraft &draft)
    : m_draft(draft),
      m_grid(new EditGrid({Tr::tr("Input"), Tr::tr("Join"), Tr::tr("Its column"), Tr::tr("Equals")})),
      m_add(makeIconButton("plus-lg", Tr::tr("Join by a further column"))),
      m_remove(makeIconButton("dash-lg", Tr::tr("Remove this pair of columns"))), m_verdict(new Remark)
{
    m_grid->setAccessibleName(Tr::tr("Joins"));
    m_grid->verticalHeader()->setDefaultSectionSize(theme::scaled(extent::field));
    for (const auto &[cell, width] : {std::pair(InputCell, 152), {KindCell, 80}, {ColumnCell, 144}}) {
        m_grid->horizontalHeader()->setSectionResizeMode(cell, QHeaderView::Interactive);
        m_grid->horizontalHeader()->resizeSection(cell, theme::scaled(width));
    }
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addLayout(gridWithButtons(m_grid, {m_add, m_remove}), 1);
    layout->addWidget(m_verdict);

    connect(&draft, &TransformationDraft::edited, this, [this] { m_extended = -1; });
    connect(&draft, &TransformationDraft::changed, this, &JoinsEditor::present);
    connect(m_grid, &EditGrid::currentRowChanged, this, &JoinsEditor::present);
    connect(m_grid, &EditGrid::cellEdited, this, &JoinsEditor::take);
    connect(m_add, &QToolButton::clicked, this, [this] {
        m_extended = m_places[std::max(m_grid->currentIndex().row(), 0)].input;
        present();
    });
    connect(m_remove, &QToolButton::clicked, this, [this] {
        const Place place = m_places[std::max(m_grid->currentIndex().row(), 0)];
        m_draft.change([&](Transformation &value) {
            if (QList<JoinCondition> &on = value.inputs[place.input].on; place.condition < on.size())
                on.removeAt(place.condition);
        });
    });
    present();
}

void JoinsEditor::reveal(qsizetype input)
{
    const auto row = std::ranges::find(m_places, input, &Place::input) - m_places.begin();
    m_grid->setCurrentIndex(m_grid->model()->index(int(row), KindCell));
    m_grid->setFocus();
}

void JoinsEditor::present()
{
    constexpr GridCell::Kind choice = GridCell::Kind::Choice;
    const QList<TransformationInput> &inputs = m_draft.value().inputs;
    QStringList kinds;
    for (const Choice<JoinKind> &each : choices<JoinKind>())
        kinds.append(each.label);
    QStringList earlier;
    QList<GridRow> rows;
    m_places.clear();
    for (qsizetype index = 1; index < inputs.size(); ++index) {
        for (const Name &column : m_draft.columnsOf(index - 1))
            earlier.append(qualifiedSpelling(inputs[index - 1].name, column));
        const TransformationInput &input = inputs[index];
        const Look look = m_draft.verdictOn(index).look;
        const qsizetype count = input.on.size() + int(input.on.isEmpty() || index == m_extended);
        for (qsizetype place = 0; place < count; ++place) {
            const JoinCondition condition = input.on.value(place);
            const bool isFirst = place == 0;
            m_places.append({index, place});
            rows.append(
                {isFirst
                     ? GridCell{.text = input.name.text(), .iconName = look.iconName, .iconToken = look.token}
                     : GridCell(),
                 isFirst ? GridCell{.kind = choice, .text = labelOf(input.join), .options = kinds}
                         : GridCell{.text = Tr::tr("and"), .isMuted = true},
                 {.kind = choice,
                  .text = condition.column.text(),
                  .options = texts(m_draft.columnsOf(index)),
                  .placeholder = Tr::tr("Choose"),
                  .isCode = true},
                 {.kind = choice,
                  .text = place < input.on.size()
                              ? qualifiedSpelling(condition.otherInput, condition.otherColumn)
                              : QString(),
                  .options = earlier,
                  .placeholder = Tr::tr("Choose"),
                  .isCode = true}});
        }
    }
    m_grid->setRows(rows);
    m_add->setEnabled(!rows.isEmpty());
    m_remove->setEnabled(!rows.isEmpty());
    if (rows.isEmpty()) {
        m_verdict->setText(Tr::tr("Add a second input to join it."));
        return;
    }
    const JoinVerdict verdict = m_draft.verdictOn(m_places[std::max(m_grid->currentIndex().row(), 0)].input);
    m_verdict->setText(verdict.sentences, verdict.look);
}

void JoinsEditor::take(int row, int cell, const GridCell &edited)
{
    const Place place = m_places[row];
    const qsizetype chosen = edited.options.indexOf(edited.text);
    const Names own = m_draft.columnsOf(place.input);
    QList<std::pair<Name, Name>> earlier;
    for (qsizetype index = 0; index < place.input; ++index) {
        for (const Name &column : m_draft.columnsOf(index))
            earlier.append({m_draft.value().inputs[index].name, column});
    }
    m_draft.change([&](Transformation &value) {
        TransformationInput &input = value.inputs[place.input];
        if (cell == KindCell) {
            input.join = choices<JoinKind>()[chosen].value;
            return;
        }
        if (own.isEmpty() || earlier.isEmpty())
            return;
        const bool isNew = place.condition == input.on.size();
        JoinCondition &condition = isNew ? input.on.emplaceBack() : input.on[place.condition];
        // A new pair starts with the other half that is called alike, or else with the first.
        if (cell == ColumnCell) {
            condition.column = own[chosen];
            const auto alike = std::ranges::find_if(earlier, [&](const auto &each) {
                return comparable(each.second) == comparable(condition.column);
            });
            if (isNew)
                std::tie(condition.otherInput, condition.otherColumn) =
                    alike == earlier.end() ? earlier.first() : *alike;
        } else {
            std::tie(condition.otherInput, condition.otherColumn) = earlier[chosen];
            const Name alike = alikeAmong(own, condition.otherColumn);
            if (isNew)
                condition.column = alike.isEmpty() ? own.first() : alike;
        }
        condition.asText = drafting::comparesAsText(value, place.input, condition, m_draft.context());
    });
}

} // namespace starwright
