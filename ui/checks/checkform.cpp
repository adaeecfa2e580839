#include "ui/checks/checkform.h"

#include "model/mappedcolumns.h"
#include "model/sql/condition.h"
#include "model/tr.h"
#include "ui/checks/checktexts.h"
#include "ui/forms/fields.h"
#include "ui/forms/loadsections.h"
#include "ui/forms/sqleditor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>

namespace starwright {
namespace {

QString hintOfCheckKind(CheckKind kind)
{
    switch (kind) {
    case CheckKind::NotNull: return Tr::tr("A row fails if it has no value there.");
    case CheckKind::Range: return Tr::tr("Both ends are allowed. Leave one empty for no limit.");
    case CheckKind::AllowedValues: return Tr::tr("One value a line. Letter case and blanks count.");
    case CheckKind::Pattern:
        return Tr::tr("A regular expression. Start it with ^ and end it with $ to match the whole value.");
    case CheckKind::Unique: return Tr::tr("All rows that share their values fail.");
    case CheckKind::RowCount: return Tr::tr("Judged once, for all rows. Leave one end empty for no limit.");
    case CheckKind::OwnSql: return Tr::tr("A row fails if the condition is false or NULL.");
    }
    Q_UNREACHABLE();
}

QString consequenceOfCheck(const Check &check)
{
    const bool isBefore = check.when == CheckTime::Before;
    switch (check.action) {
    case CheckAction::Fail:
        return isBefore ? Tr::tr("Judges the rows that were read. A failure stops the load.")
                        : Tr::tr("Judges the Table as written. A failure takes the load back.");
    case CheckAction::Quarantine:
        return Tr::tr("Judges the rows that were read. Those that fail are set aside, and the rest load.");
    case CheckAction::Warn:
        return isBefore ? Tr::tr("Judges the rows that were read. All load, and the run warns.")
                        : Tr::tr("Judges the Table as written. The run warns of a failure.");
    }
    Q_UNREACHABLE();
}

/// Text has no order that all databases share, and only text has one spelling to match.
bool suitsCheckKind(const std::optional<Type> &type, CheckKind kind)
{
    if (!type)
        return true;
    if (kind == CheckKind::Range)
        return type->isNumber() || type->isTemporal();
    if (kind == CheckKind::AllowedValues)
        return type->kind != TypeKind::Binary;
    return kind != CheckKind::Pattern || type->kind == TypeKind::Text;
}

QList<CheckAction> actionsOffered(CheckKind kind, const Check &check)
{
    if (check.when == CheckTime::After || kind == CheckKind::RowCount
        || scopeOfCondition(check.condition) == ConditionScope::AllRows)
        return {CheckAction::Fail, CheckAction::Warn};
    return {CheckAction::Fail, CheckAction::Quarantine, CheckAction::Warn};
}

QLayout *fieldsSideBySide(const QList<QWidget *> &fields)
{
    auto *row = new QHBoxLayout;
    row->setSpacing(space::m);
    for (QWidget *field : fields)
        row->addWidget(field, 1);
    return row;
}

} // namespace

CheckForm::CheckForm(Load load, FormContext context, QWidget *parent)
    : QWidget(parent), m_load(std::move(load)), m_context(std::move(context)), m_kindBox(new ChoiceBox),
      m_column(new ChoiceBox), m_keyColumns(new ColumnPicker), m_least(new QLineEdit), m_most(new QLineEdit),
      m_values(new QPlainTextEdit), m_pattern(new QLineEdit), m_sql(new SqlEditor),
      m_emptyPasses(new QCheckBox(Tr::tr("Empty values (NULL) pass"))), m_remark(new Remark),
      m_condition(new Label({}, FontRole::Code, Token::Muted)), m_when(new ChoiceBox),
      m_action(new ChoiceBox), m_consequence(new Remark), m_name(new QLineEdit)
{
    m_column->setPlaceholderText(Tr::tr("Choose a column"));
    m_pattern->setFont(theme::font(FontRole::Code));
    m_pattern->setPlaceholderText("^[A-Z]{3}$");
    m_sql->setPlaceholderText("amount >= 0");
    m_values->setTabChangesFocus(true);
    for (QPlainTextEdit *text : {m_values, static_cast<QPlainTextEdit *>(m_sql)})
        text->setFixedHeight(theme::scaled(88));
    m_condition->setWordWrap(true);
    m_condition->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_condition->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layOut();
    connectFields();
}

void CheckForm::layOut()
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::l, space::l, space::l, space::l);
    layout->setSpacing(space::m);
    layout->addLayout(
        fieldsSideBySide({labelled(Tr::tr("Kind"), m_kindBox), labelled(Tr::tr("Column"), m_column),
                          labelled(Tr::tr("Columns"), m_keyColumns)}));
    layout->addLayout(
        fieldsSideBySide({labelled(Tr::tr("At least"), m_least), labelled(Tr::tr("At most"), m_most)}));
    layout->addWidget(labelled(Tr::tr("Values"), m_values));
    layout->addWidget(labelled(Tr::tr("Regular expression"), m_pattern));
    layout->addWidget(labelled(Tr::tr("Condition"), m_sql));
    layout->addWidget(m_remark);
    layout->addWidget(m_emptyPasses);
    layout->addWidget(m_condition);
    layout->addLayout(
        fieldsSideBySide({labelled(Tr::tr("When"), m_when), labelled(Tr::tr("On failure"), m_action)}));
    layout->addWidget(m_consequence);
    layout->addWidget(labelled(Tr::tr("Name"), m_name));
    layout->addStretch(1);
}

void CheckForm::connectFields()
{
    connect(m_kindBox, &QComboBox::activated, this, [this](int index) { changeKind(everyCheckKind[index]); });
    connect(m_column, &QComboBox::activated, this, [this] {
        m_columns = {m_column->key()};
        takeRule();
    });
    connect(m_keyColumns, &ColumnPicker::edited, this, [this] {
        m_columns = m_keyColumns->picked();
        takeRule();
    });
    for (const QLineEdit *line : {m_least, m_most, m_pattern})
        connect(line, &QLineEdit::textEdited, this, &CheckForm::takeRule);
    connect(m_values, &QPlainTextEdit::textChanged, this, &CheckForm::takeRule);
    connect(m_sql, &SqlEditor::typed, this, &CheckForm::takeRule);
    connect(m_emptyPasses, &QCheckBox::clicked, this, &CheckForm::takeRule);
    connect(m_when, &QComboBox::activated, this, [this] {
        m_check.when = field::chosenIn<CheckTime>(*m_when);
        takeRule();
    });
    connect(m_action, &QComboBox::activated, this, [this] {
        m_check.action = field::chosenIn<CheckAction>(*m_action);
        present();
        emit edited();
    });
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_check.name = text.trimmed();
        m_isNameProposed = text.isEmpty();
        emit edited();
    });
}

void CheckForm::setCheck(const Check &check)
{
    const CheckRule rule = ruleOf(check.condition);
    m_check = check;
    m_kind = rule.kind;
    m_columns = rule.columns;
    m_isNameProposed = check.name.isEmpty() || check.name == proposedCheckName(rule);
    m_refusal.reset();
    m_name->setText(check.name);
    presentValues(rule);
    present();
}

void CheckForm::startCheck(CheckKind kind, CheckTime when)
{
    setCheck({.when = when});
    changeKind(kind);
    for (QWidget *field : QList<QWidget *>{m_column, m_keyColumns, m_least, m_sql}) {
        if (field->isVisibleTo(this)) {
            field->setFocus();
            break;
        }
    }
}

void CheckForm::setProblem(const std::optional<Problem> &problem)
{
    if (m_refusal || problem)
        m_remark->setProblem(m_refusal ? *m_refusal : *problem);
    else
        m_remark->setText(hintOfCheckKind(m_kind));
}

Columns CheckForm::visibleColumns() const
{
    const Table table = tableFilledBy(m_load, m_context);
    const bool isAfter = m_check.when == CheckTime::After;
    Columns columns = mappedColumns(table);
    // Before the load, a reference has not been looked up yet.
    columns.removeIf([&](const Column &column) {
        return !isAfter && (column.isReference() || m_load.mappingOf(column.name).columns.isEmpty());
    });
    for (const Column &other : isAfter ? storedColumns(table) : columnsReadBy(m_load, m_context)) {
        if (!findNamed(columns, other.name))
            columns.append(other);
    }
    return columns;
}

std::optional<Type> CheckForm::typeOf(const Name &column) const
{
    const Columns columns = visibleColumns();
    const Column *found = findNamed(columns, column);
    const bool isComputed = m_context.analysis.untypedColumns.value(m_load.input()).contains(column)
                            && !findNamed(tableFilledBy(m_load, m_context).columns, column);
    return found && !isComputed ? std::optional(found->type) : std::nullopt;
}

Names CheckForm::offeredColumns() const
{
    Names names = namesOf(visibleColumns());
    names.removeIf([this](const Name &name) { return !suitsCheckKind(typeOf(name), m_kind); });
    return names;
}

Result<CheckRule> CheckForm::typedRule() const
{
    CheckRule rule = {.kind = m_kind, .columns = m_columns, .emptyPasses = m_emptyPasses->isChecked()};
    rule.sql = m_sql->sql();
    const bool isCount = m_kind == CheckKind::RowCount;
    const bool hasBounds = isCount || m_kind == CheckKind::Range;
    const std::optional<Type> type = isCount                        ? Type{TypeKind::Integer}
                                     : m_kind == CheckKind::Pattern ? Type{TypeKind::Text}
                                                                    : typeOf(m_columns.value(0));
    QStringList typed;
    if (hasBounds)
        typed = {m_least->text().trimmed(), m_most->text().trimmed()};
    else if (m_kind == CheckKind::AllowedValues)
        typed = m_values->toPlainText().split(u'\n', Qt::SkipEmptyParts);
    else if (m_kind == CheckKind::Pattern && !m_pattern->text().isEmpty())
        typed = {m_pattern->text()};
    for (const QString &text : std::as_const(typed)) {
        const Result<QString> literal = text.isEmpty() ? text : checkLiteral(text, type);
        if (!literal)
            return literal.problem();
        rule.values.append(*literal);
    }
    if (hasBounds) {
        rule.least = rule.values.takeFirst();
        rule.most = rule.values.takeFirst();
        // The stored spellings of dates and times sort as they do.
        const bool isReversed = rule.most.startsWith(u'\'') ? rule.most < rule.least
                                                            : rule.most.toDouble() < rule.least.toDouble();
        if (!rule.least.isEmpty() && !rule.most.isEmpty() && isReversed) {
            return Problem{
                .message =
                    Tr::tr("No value is at least %1 and at most %2. Swap the two.").arg(typed[0], typed[1])};
        }
    }
    return rule;
}

void CheckForm::changeKind(CheckKind kind)
{
    if (std::exchange(m_kind, kind) != kind)
        presentValues(
            {.emptyPasses = true, .sql = kind == CheckKind::OwnSql ? m_check.condition : QString()});
    const Name column = m_columns.value(0);
    m_columns = offeredColumns().contains(column) ? Names{column} : Names();
    takeRule();
}

void CheckForm::takeRule()
{
    const Result<CheckRule> rule = typedRule();
    m_refusal = rule ? std::nullopt : std::optional(rule.problem());
    m_check.condition = rule ? conditionOf(*rule) : QString();
    if (m_isNameProposed) {
        m_check.name = m_check.condition.isEmpty() ? QString() : proposedCheckName(*rule);
        m_name->setText(m_check.name);
    }
    if (!actionsOffered(m_kind, m_check).contains(m_check.action))
        m_check.action = CheckAction::Fail;
    present();
    emit edited();
}

void CheckForm::presentValues(const CheckRule &rule)
{
    QStringList values;
    for (const QString &literal : rule.values)
        values.append(typedFormOf(literal));
    const QSignalBlocker quiet(m_values);
    m_least->setText(typedFormOf(rule.least));
    m_most->setText(typedFormOf(rule.most));
    m_values->setPlainText(values.join(u'\n'));
    m_pattern->setText(values.value(0));
    m_sql->setSql(rule.sql);
    m_emptyPasses->setChecked(rule.emptyPasses);
}

void CheckForm::present()
{
    using enum CheckKind;
    Options kinds;
    for (const CheckKind kind : everyCheckKind)
        kinds.append({QString::number(int(kind)), lookOf(kind).label, lookOf(kind)});
    m_kindBox->setOptions(kinds, QString::number(int(m_kind)));
    const Names offered = offeredColumns();
    m_column->setOptions(optionsOf(texts(offered)), m_columns.value(0).text());
    m_keyColumns->setColumns(offered, m_columns);
    const QList<CheckTime> times = {CheckTime::Before, CheckTime::After};
    m_when->setOptions(
        field::among(times.mid(m_load.pattern == starwright::Pattern::Manual ? 1 : 0), m_check.when),
        keyOf(m_check.when));
    m_action->setOptions(field::among(actionsOffered(m_kind, m_check), m_check.action),
                         keyOf(m_check.action));

    const auto showFor = [this](QWidget *widget, const QList<CheckKind> &shownFor) {
        widget->setVisible(shownFor.contains(m_kind));
    };
    showFor(m_column->parentWidget(), {NotNull, Range, AllowedValues, Pattern});
    showFor(m_keyColumns->parentWidget(), {Unique});
    showFor(m_least->parentWidget(), {Range, RowCount});
    showFor(m_most->parentWidget(), {Range, RowCount});
    showFor(m_values->parentWidget(), {AllowedValues});
    showFor(m_pattern->parentWidget(), {Pattern});
    showFor(m_sql->parentWidget(), {OwnSql});
    showFor(m_emptyPasses, {Range, AllowedValues, Pattern, Unique});
    constexpr qsizetype mostShown = 160;
    const QString condition = m_check.condition.simplified();
    m_condition->setText(condition.size() > mostShown ? condition.left(mostShown) + u'…' : condition);
    m_condition->setVisible(m_kind != OwnSql && !condition.isEmpty());
    m_consequence->setText(consequenceOfCheck(m_check));
    setProblem({});
}

} // namespace starwright
