#include "ui/forms/formwidget.h"

#include "ui/forms/controls.h"
#include "ui/forms/fieldeditor.h"
#include "ui/theme/switches.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

/// A field on screen: its label, its editor, and under them its problems or else its hint.
class FieldRow : public QWidget
{
public:
    FieldRow(FormField described, bool hasDivider) : field(std::move(described)), editor(field.makeEditor())
    {
        setObjectName(field.key);
        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(space::xs);
        if (hasDivider) {
            auto *divider = new Panel(Token::Line);
            divider->setFixedHeight(1);
            layout->addSpacing(space::xs);
            layout->addWidget(divider);
            layout->addSpacing(space::s);
        }
        auto *heading = new QHBoxLayout;
        heading->setSpacing(space::s);
        heading->addWidget(m_label);
        heading->addWidget(m_badge);
        heading->addStretch();
        layout->addLayout(heading);
        layout->addWidget(editor, isTall());
        layout->addWidget(m_remark);
        if (!field.lockLink.isEmpty()) {
            link = makeButton(field.lockLink, ButtonLook::Link);
            layout->addWidget(link, 0, Qt::AlignLeft);
        }
    }

    QString label() const { return m_label->text(); }

    bool isTall() const { return editor->sizePolicy().expandingDirections() & Qt::Vertical; }

    void describe(const Object &object, const FormContext &context)
    {
        m_lockReason = field.lockReason ? field.lockReason(object, context) : QString();
        m_hint = field.hint ? field.hint(object, context) : QString();
        editor->setEnabled(m_lockReason.isEmpty());
        if (link)
            link->setHidden(m_lockReason.isEmpty());
        if (field.otherLabel) {
            const QString other = field.otherLabel(object, context);
            m_label->setText(other.isEmpty() ? field.label : other);
            editor->focusProxy()->setAccessibleName(label());
        }
        if (field.badge)
            m_badge->setWord(field.badge(object, context));
        setHidden(field.isShown && !field.isShown(object, context));
    }

    void showProblems(const Problems &problems)
    {
        constexpr int mostShown = 3;
        editor->markProblems(problems);
        QStringList messages;
        for (const Problem &problem : problems.first(std::min<qsizetype>(mostShown, problems.size())))
            messages.append(problem.message);
        if (!messages.isEmpty())
            m_remark->setText(messages.join(u'\n'),
                              lookOf(hasErrors(problems) ? Severity::Error : Severity::Warning));
        else if (!m_lockReason.isEmpty())
            m_remark->setText(m_lockReason, {Token::Muted, "lock"});
        else
            m_remark->setText(m_hint);
    }

    const FormField field;
    FieldEditor *const editor;
    QPushButton *link = nullptr;

private:
    Label *m_label = makeFieldLabel(field.label, editor);
    WordBadge *m_badge = new WordBadge;
    Remark *m_remark = new Remark;
    QString m_lockReason;
    QString m_hint;
};

FormWidget::FormWidget(const Form &form, QWidget *parent) : FormWidget(form, Qt::Vertical, parent) {}

FormWidget::FormWidget(const Form &form, Qt::Orientation orientation, QWidget *parent) : QWidget(parent)
{
    const bool isVertical = orientation == Qt::Vertical;
    auto *layout = new QBoxLayout(isVertical ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, this);
    layout->setContentsMargins({});
    layout->setSpacing(isVertical ? space::m : space::l);
    for (const FormField &field : form) {
        auto *row = new FieldRow(field, isVertical && field.startsGroup && !m_rows.isEmpty());
        if (!row->isTall())
            row->setSizePolicy(isVertical ? QSizePolicy::Preferred : QSizePolicy::Ignored,
                               QSizePolicy::Preferred);
        // An aligned layout gets only its size hint, which would cut off a long remark in a narrow form.
        if (!isVertical && !row->isTall())
            row->layout()->setAlignment(Qt::AlignTop);
        layout->addWidget(row, !isVertical || row->isTall());
        connect(row->editor, &FieldEditor::typed, this, [this, row] { takeTyped(*row); });
        connect(row->editor, &FieldEditor::edited, this, [this, row] { takeEdited(*row); });
        if (row->link)
            connect(row->link, &QPushButton::clicked, this,
                    [this, row] { emit linkClicked(row->field.key); });
        m_rows.append(row);
    }
    if (isVertical)
        layout->addStretch();
}

FormWidget::~FormWidget()
{
    // A field that is being typed in reports an edit as it is destroyed, when this form is already gone.
    for (FieldRow *row : std::as_const(m_rows))
        row->editor->disconnect(this);
}

void FormWidget::setValue(const Object &value, const FormContext &context)
{
    if (refOf(value) != m_given && refOf(value) != refOf(m_value))
        m_typing = nullptr;
    m_given = refOf(value);
    m_value = value;
    m_context = context;
    if (m_typing)
        m_typing->editor->store(m_value);
    present();
}

void FormWidget::setProblems(const Problems &problems)
{
    m_problems = problems;
    presentProblems();
}

bool FormWidget::hasField(const QString &key) const
{
    return rowOf(key);
}

FieldRow *FormWidget::rowOf(const QString &key) const
{
    FieldRow *nearest = nullptr;
    for (FieldRow *row : m_rows) {
        if (!row->isHidden() && row->field.covers(key)
            && (!nearest || row->field.key.size() > nearest->field.key.size()))
            nearest = row;
    }
    return nearest;
}

bool FormWidget::isEmpty() const
{
    return std::ranges::all_of(m_rows, &QWidget::isHidden);
}

void FormWidget::focusField(const QString &key)
{
    if (FieldRow *row = rowOf(key))
        row->editor->reveal(key);
}

void FormWidget::finishEditing()
{
    if (m_typing)
        takeEdited(*m_typing);
    for (FieldRow *row : std::as_const(m_rows))
        row->editor->finishEditing();
}

void FormWidget::takeTyped(FieldRow &row)
{
    m_typing = &row;
    row.editor->store(m_value);
    emit valueChanged();
}

void FormWidget::takeEdited(FieldRow &row)
{
    // The host may call `setValue` while it handles either signal, so they carry a copy.
    Object value = m_value;
    row.editor->store(value);
    const bool wasTyped = m_typing == &row;
    const bool hasChanged = value != m_value;
    if (!wasTyped && !hasChanged)
        return;
    if (wasTyped)
        m_typing = nullptr;
    if (hasChanged && row.field.follow)
        row.field.follow(value, m_value, m_context);
    m_value = value;
    present();
    if (hasChanged)
        emit valueChanged();
    emit edited(value, row.label());
}

void FormWidget::present()
{
    for (FieldRow *row : std::as_const(m_rows)) {
        row->describe(m_value, m_context);
        if (row != m_typing)
            row->editor->present(m_value, m_context);
    }
    presentProblems();
}

void FormWidget::presentProblems()
{
    for (FieldRow *row : std::as_const(m_rows)) {
        Problems own = row == m_typing ? Problems() : m_problems;
        own.removeIf([this, row](const Problem &problem) { return rowOf(problem.field) != row; });
        row->showProblems(own);
    }
}

} // namespace starwright
