#include "ui/batch/batchfield.h"

#include "model/tr.h"
#include "ui/forms/controls.h"
#include "ui/forms/fieldeditor.h"
#include "ui/theme/switches.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

BatchField::BatchField(FormField field, QWidget *parent)
    : QWidget(parent), m_field(std::move(field)), m_editor(m_field.makeEditor()), m_badge(new WordBadge),
      m_reset(makeButton(Tr::tr("Leave Unchanged"), ButtonLook::Link)),
      m_unify(makeButton(Tr::tr("Set One Value for All"))),
      m_reach(new Label({}, FontRole::Label, Token::Muted))
{
    setObjectName(m_field.key);
    auto *heading = new QHBoxLayout;
    heading->setSpacing(space::s);
    heading->addWidget(makeFieldLabel(m_field.label, m_editor));
    heading->addWidget(m_badge);
    heading->addWidget(m_reset);
    m_reach->setElided(true);
    m_reach->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    heading->addWidget(m_reach, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addLayout(heading);
    layout->addWidget(m_editor);
    layout->addWidget(m_unify, 0, Qt::AlignLeft);
    for (QPushButton *button : {m_reset, m_unify}) {
        button->setAutoDefault(false);
        button->setAccessibleDescription(m_field.label);
        connect(button, &QPushButton::clicked, this, [this, button] {
            setTouched(button == m_unify);
            m_editor->setFocus();
        });
    }
    connect(m_editor, &FieldEditor::typed, this, [this] { setTouched(true); });
    connect(m_editor, &FieldEditor::edited, this, [this] {
        // An editor also reports that it was merely left.
        Object edited = m_presented;
        m_editor->store(edited);
        if (m_isTouched || edited != m_presented)
            setTouched(true);
    });
}

BatchField::~BatchField()
{
    m_editor->disconnect(this);
}

void BatchField::setTouched(bool isTouched)
{
    m_isTouched = isTouched;
    emit changed();
}

void BatchField::applyTo(Objects &objects, const FormContext &context)
{
    qsizetype reached = 0;
    bool isMixed = false;
    for (Object &object : objects) {
        if (m_field.isShown && !m_field.isShown(object, context))
            continue;
        if (++reached == 1 && !m_isTouched) {
            m_presented = object;
            m_editor->present(object, context);
        }
        Object edited = object;
        m_editor->store(edited);
        if (edited == object)
            continue;
        isMixed = !m_isTouched;
        if (m_isTouched && m_field.follow)
            m_field.follow(edited, object, context);
        if (m_isTouched)
            object = edited;
    }
    setHidden(reached == 0);
    m_editor->setHidden(isMixed);
    m_unify->setVisible(isMixed);
    m_reset->setVisible(m_isTouched);
    m_badge->setWord(m_isTouched ? Tr::tr("Changed")
                     : isMixed   ? Tr::tr("Mixed")
                                 : QString(),
                     m_isTouched ? Token::Warning : Token::Muted);
    m_reach->setText(reached < objects.size()
                         ? Tr::tr("Applies to %L1 of %L2").arg(reached).arg(objects.size())
                         : QString());
}

} // namespace starwright
