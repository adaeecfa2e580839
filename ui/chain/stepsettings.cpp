#include "ui/chain/stepsettings.h"

#include "model/tr.h"
#include "ui/chain/stepstrip.h"
#include "ui/chain/steptexts.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/formwidget.h"
#include "ui/theme/switches.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

StepSettings::StepSettings(Document &document, Name load, QWidget *parent)
    : QScrollArea(parent), m_document(document), m_load(std::move(load)),
      m_title(new Label({}, FontRole::Section)), m_state(new WordBadge),
      m_purpose(new Label({}, FontRole::Body, Token::Muted)), m_obstacle(new Remark),
      m_key(makeButton(Tr::tr("Personal Data Key…"), ButtonLook::Outlined, "key"))
{
    m_purpose->setWordWrap(true);
    m_key->setAutoDefault(false);
    auto *heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    heading->addWidget(m_state);
    auto *page = new QWidget;
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins(space::xl, space::m, space::l, space::l);
    layout->setSpacing(space::m);
    layout->addLayout(heading);
    layout->addWidget(m_purpose);
    layout->addWidget(m_obstacle);
    for (const ChainStep step : allChainSteps()) {
        m_forms[step] = new FormWidget(formOf(step));
        layout->addWidget(m_forms[step]);
        connect(m_forms[step], &FormWidget::edited, this, &StepSettings::commit);
    }
    layout->addWidget(m_key, 0, Qt::AlignLeft);
    layout->addStretch(1);
    connect(m_key, &QPushButton::clicked, this, &StepSettings::keyRequested);

    setFrameShape(QFrame::NoFrame);
    setBackgroundRole(QPalette::Base);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setWidget(page);
    setFixedWidth(theme::scaled(328));
}

void StepSettings::showStep(const StepOnScreen &step, const FormContext &context)
{
    const Load &load = *context.project.load(m_load);
    const bool applies = step.standing != StepStanding::Inapplicable;
    m_title->setText(labelOf(step.step));
    m_purpose->setText(purposeOf(step.step));
    m_obstacle->setText(applies ? QString() : obstacleTo(step.step, load, context),
                        {Token::Text, "info-circle"});
    if (step.standing == StepStanding::Stopped)
        m_state->setWord(Tr::tr("Stopped here"), Token::Danger);
    else if (!applies || step.standing == StepStanding::Off)
        m_state->setWord(applies ? Tr::tr("Off") : Tr::tr("Does not apply"), Token::Muted);
    else
        m_state->setWord(Tr::tr("On"), Token::Success);
    m_key->setVisible(step.step == ChainStep::Hashing && hasPersonalInputs(load, context));

    Problems problems = context.analysis.problems;
    problems.removeIf([&load](const Problem &problem) { return problem.object != load.ref(); });
    FormWidget *form = m_forms[step.step];
    form->setValue(load, context);
    form->setProblems(problems);
    for (FormWidget *each : std::as_const(m_forms))
        each->setVisible(each == form && applies && !form->isEmpty());
}

void StepSettings::finishEditing()
{
    for (FormWidget *form : std::as_const(m_forms)) {
        if (!form->isHidden())
            form->finishEditing();
    }
}

void StepSettings::commit(const Object &value, const QString &label)
{
    m_document.apply(Tr::tr("Change %1 of %2").arg(label, m_load.text()),
                     putting(m_document.project(), {value}));
}

} // namespace starwright
