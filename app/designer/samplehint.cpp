#include "app/designer/samplehint.h"

#include "app/designer/preferences.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"

#include <QVBoxLayout>

namespace starwright {

namespace {

constexpr const char *secondDay = "day2";

} // namespace

SampleHint::SampleHint(Document &document, RunController &controller, QWidget *parent)
    : Panel(Token::Canvas, {}, parent), m_document(document), m_controller(controller), m_notice(new Notice),
      m_isGuiding(Preferences().guidedProject() == document.project().folder)
{
    m_notice->setDismissible(true);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    m_notice->layout()->setContentsMargins(space::m, space::xs, space::m, space::xs);
    layout->addWidget(m_notice);
    hide();

    connect(m_notice, &Notice::triggered, this, &SampleHint::takeStep);
    connect(m_notice, &Notice::dismissed, this, [this] {
        m_isGuiding = false;
        Preferences().setGuidedProject({});
        hide();
    });
    connect(&document, &Document::warehouseChanged, this, &SampleHint::refresh);
    connect(&document, &Document::environmentChanged, this, &SampleHint::refresh);
    connect(&controller, &RunController::stateChanged, this, [this] { setEnabled(!m_controller.isBusy()); });
}

bool SampleHint::hasRun() const
{
    const QList<RunReport> &runs = m_document.warehouse().runs;
    return std::any_of(runs.begin(), runs.end(),
                       [](const RunReport &run) { return run.status == Status::Succeeded; });
}

void SampleHint::refresh()
{
    if (hasRun()) {
        m_notice->showMessage(
            Tone::Info,
            Tr::tr("The environment day2 has the next day's files. Test it to see what would change."));
        m_notice->setAction(Tr::tr("Test day 2"));
    } else {
        m_notice->showMessage(Tone::Info,
                              Tr::tr("This shop comes with two days of data. Start by loading the first."));
        m_notice->setAction(Tr::tr("Run day 1"));
    }
    setVisible(m_isGuiding && m_document.environment().isEmpty()
               && findNamed(m_document.project().settings.environments, secondDay));
}

void SampleHint::takeStep()
{
    m_document.select({});
    if (hasRun()) {
        m_document.setEnvironment(secondDay);
        m_controller.testAction()->trigger();
    } else {
        m_controller.runAction()->trigger();
    }
}

} // namespace starwright
