#include "ui/forms/fields.h"

#include "model/tr.h"
#include "ui/forms/fieldeditor.h"
#include "ui/forms/sqleditor.h"
#include "ui/theme/switches.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QCompleter>
#include <QLineEdit>
#include <QSpinBox>
#include <QWheelEvent>

namespace starwright::field {

namespace {

/// An editor of one value in one control.
template<class Value>
class ValueEditor : public FieldEditor
{
public:
    using Show = std::function<void(const Value &, const Object &, const FormContext &)>;

    ValueEditor(Access<Value> access, QWidget *control, std::function<Value()> take, Show show)
        : m_access(std::move(access)), m_control(control), m_take(std::move(take)), m_show(std::move(show))
    {
        fillWith(control);
    }

    void present(const Object &object, const FormContext &context) override
    {
        const QSignalBlocker blocker(m_control);
        m_show(m_access.read(object), object, context);
    }

    void store(Object &object) const override { m_access.write(object, m_take()); }

private:
    Access<Value> m_access;
    QWidget *m_control;
    std::function<Value()> m_take;
    Show m_show;
};

/// A day that is typed. What is no day stays in the field, beside the reason, and changes nothing.
class DayEditor : public FieldEditor
{
public:
    explicit DayEditor(Access<QDate> access) : m_access(std::move(access))
    {
        m_line->setPlaceholderText(Tr::tr("YYYY-MM-DD"));
        fillWith(m_line);
        layout()->setSpacing(space::xs);
        layout()->addWidget(m_refusal);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        connect(m_line, &QLineEdit::editingFinished, this, &DayEditor::finishEditing);
    }

    void present(const Object &object, const FormContext &) override
    {
        const bool isAnother = std::exchange(m_owner, refOf(object)) != refOf(object);
        if (std::exchange(m_day, m_access.read(object)) == m_access.read(object) && !isAnother)
            return;
        m_line->setText(m_day.toString(Qt::ISODate));
        m_refusal->setText({});
    }

    void store(Object &object) const override { m_access.write(object, m_day); }

    void finishEditing() override
    {
        if (!m_line->isModified())
            return;
        m_line->setModified(false);
        const QString text = m_line->text().trimmed();
        const QDate day = QDate::fromString(text, "yyyy-MM-dd");
        if (!day.isValid() && !text.isEmpty()) {
            m_refusal->setProblem(
                {.message =
                     Tr::tr("“%1” is not a day, and was not applied. Write it as YYYY-MM-DD.").arg(text)});
            return;
        }
        m_refusal->setText({});
        m_day = day;
        emit edited();
    }

private:
    Access<QDate> m_access;
    ObjectRef m_owner;
    QDate m_day;
    QLineEdit *m_line = new QLineEdit;
    Remark *m_refusal = new Remark;
};

/// Plain text that grows with its lines, up to a point.
class ParagraphEdit : public QPlainTextEdit
{
public:
    ParagraphEdit()
    {
        setTabChangesFocus(true);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        connect(document(), &QTextDocument::contentsChanged, this, &QWidget::updateGeometry);
    }

    QSize sizeHint() const override
    {
        // The document lays out only what has been painted, so it cannot tell its height.
        const int margins = 2 * (frameWidth() + qCeil(document()->documentMargin()) + 1);
        const QRect room(0, 0, width() - margins, 0);
        const int height =
            fontMetrics().boundingRect(room, Qt::TextWordWrap, toPlainText().left(2000)).height();
        const int lines = std::clamp(qRound(qreal(height) / fontMetrics().lineSpacing()), 2, 8);
        return {theme::scaled(160), lines * qCeil(QFontMetricsF(font()).lineSpacing()) + margins};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }

    std::function<void()> onLeaving;

protected:
    void resizeEvent(QResizeEvent *event) override
    {
        QPlainTextEdit::resizeEvent(event);
        updateGeometry();
    }

    void focusOutEvent(QFocusEvent *event) override
    {
        QPlainTextEdit::focusOutEvent(event);
        onLeaving();
    }
};

} // namespace

Access<QString> spelled(const Access<Name> &access)
{
    return {[access](const Object &object) { return access.read(object).text(); },
            [access](Object &object, const QString &text) { access.write(object, text); }};
}

FieldEditor *textEditor(Access<QString> access, const QString &placeholder)
{
    auto *line = new QLineEdit;
    line->setPlaceholderText(placeholder);
    auto *editor = new ValueEditor<QString>(
        std::move(access), line, [line] { return line->text().trimmed(); },
        [line](const QString &text, const auto &...) {
            if (line->text() == text)
                return;
            line->setText(text);
            line->setCursorPosition(0);
        });
    QObject::connect(line, &QLineEdit::textEdited, editor, &FieldEditor::typed);
    QObject::connect(line, &QLineEdit::editingFinished, editor, [line, editor] {
        if (!line->isModified())
            return;
        line->setModified(false);
        emit editor->edited();
    });
    return editor;
}

FieldEditor *suggestingEditor(Access<QString> access, FormField::Query<Options> options)
{
    auto *box = new ChoiceBox;
    box->setEditable(true);
    // Completing in place would turn a new name into a longer one that exists.
    box->completer()->setCompletionMode(QCompleter::PopupCompletion);
    box->completer()->setFilterMode(Qt::MatchContains);
    auto *editor = new ValueEditor<QString>(
        std::move(access), box, [box] { return box->key().trimmed(); },
        [box, options = std::move(options)](const QString &text, const auto &...asked) {
            box->setOptions(options(asked...), text);
        });
    QObject::connect(box->lineEdit(), &QLineEdit::textEdited, editor, &FieldEditor::typed);
    QObject::connect(box->lineEdit(), &QLineEdit::editingFinished, editor, &FieldEditor::edited);
    QObject::connect(box, &QComboBox::activated, editor, &FieldEditor::edited);
    return editor;
}

FieldEditor *choiceEditor(Access<QString> access, FormField::Query<Options> options)
{
    auto *box = new ChoiceBox;
    auto *editor = new ValueEditor<QString>(
        std::move(access), box, [box] { return box->key(); },
        [box, options = std::move(options)](const QString &key, const auto &...asked) {
            box->setOptions(options(asked...), key);
        });
    QObject::connect(box, &QComboBox::activated, editor, &FieldEditor::edited);
    return editor;
}

FieldEditor *numberEditor(Access<int> access, int minimum, int maximum, const QString &minimumText)
{
    class NumberBox : public QSpinBox
    {
        void wheelEvent(QWheelEvent *event) override { event->ignore(); }
    };
    auto *box = new NumberBox;
    box->setFocusPolicy(Qt::StrongFocus);
    box->setRange(minimum, maximum);
    box->setSpecialValueText(minimumText);
    box->setKeyboardTracking(false);
    auto *editor = new ValueEditor<int>(
        std::move(access), box, [box] { return box->value(); },
        [box](int value, const auto &...) {
            if (box->value() != value)
                box->setValue(value);
        });
    QObject::connect(box, &QSpinBox::valueChanged, editor, &FieldEditor::edited);
    return editor;
}

FieldEditor *toggleEditor(Access<bool> access, const QString &text)
{
    auto *box = new QCheckBox(text);
    auto *editor = new ValueEditor<bool>(
        std::move(access), box, [box] { return box->isChecked(); },
        [box](bool isOn, const auto &...) { box->setChecked(isOn); });
    QObject::connect(box, &QCheckBox::clicked, editor, &FieldEditor::edited);
    return editor;
}

FieldEditor *switchEditor(Access<bool> access, const QString &onText, const QString &offText)
{
    auto *box = new SwitchBox;
    auto *editor = new ValueEditor<bool>(
        std::move(access), box, [box] { return box->isChecked(); },
        [box, onText, offText](bool isOn, const auto &...) {
            box->setChecked(isOn);
            box->setText(isOn ? onText : offText);
        });
    QObject::connect(box, &QCheckBox::clicked, editor, &FieldEditor::edited);
    return editor;
}

FieldEditor *dayEditor(Access<QDate> access)
{
    return new DayEditor(std::move(access));
}

FieldEditor *paragraphEditor(Access<QString> access)
{
    auto *edit = new ParagraphEdit;
    // Text that nobody touched is kept as it is, with its own line ends.
    auto given = std::make_shared<QString>();
    const auto take = [edit, given] { return edit->document()->isModified() ? edit->toPlainText() : *given; };
    auto *editor =
        new ValueEditor<QString>(std::move(access), edit, take, [=](const QString &text, const auto &...) {
            if (take() == text)
                return;
            *given = text;
            edit->setPlainText(text);
        });
    QObject::connect(edit, &QPlainTextEdit::textChanged, editor, &FieldEditor::typed);
    edit->onLeaving = [editor] { emit editor->edited(); };
    return editor;
}

FieldEditor *pickingEditor(Access<Names> access, FormField::Query<Names> offered, const PickerFace &face)
{
    auto *picker = new ColumnPicker;
    picker->setFace(face);
    auto *editor = new ValueEditor<Names>(
        std::move(access), picker, [picker] { return picker->picked(); },
        [picker, offered = std::move(offered)](const Names &picked, const auto &...asked) {
            picker->setColumns(offered(asked...), picked);
        });
    QObject::connect(picker, &ColumnPicker::edited, editor, &FieldEditor::edited);
    return editor;
}

FieldEditor *sqlEditor(Access<QString> access)
{
    auto *text = new SqlEditor;
    auto *editor = new ValueEditor<QString>(
        std::move(access), text, [text] { return text->sql(); },
        [text](const QString &sql, const auto &...) { text->setSql(sql); });
    QObject::connect(text, &SqlEditor::typed, editor, &FieldEditor::typed);
    QObject::connect(text, &SqlEditor::left, editor, &FieldEditor::edited);
    return editor;
}

} // namespace starwright::field
