#include "ui/runs/executiontab.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/runs/runcontroller.h"
#include "ui/runs/stephistory.h"

#include <QBoxLayout>
#include <QToolButton>

namespace starwright {
namespace {

QString liveText(RunController &controller, const Name &load)
{
    switch (controller.stateOf(load)) {
    case RunController::LoadState::Idle: return {};
    case RunController::LoadState::Waiting: return Tr::tr("Waiting for its turn.");
    case RunController::LoadState::Running: break;
    }
    const Progress progress = controller.job().progress();
    QStringList parts = {controller.activityText(), progress.step,
                         progress.rows > 0 ? rowsText(progress.rows) : QString(),
                         durationText(double(controller.job().elapsedMilliseconds()) / 1000)};
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace

ExecutionTab::ExecutionTab(Document &document, RunController &controller, QWidget *parent) : QWidget(parent)
{
    auto *heading = new QWidget;
    auto *headingLayout = new QVBoxLayout(heading);
    headingLayout->setContentsMargins({});
    headingLayout->setSpacing(space::s);
    auto *buttons = new QHBoxLayout;
    headingLayout->addLayout(buttons);
    buttons->addWidget(makeActionButton(controller.testAction()));
    buttons->addWidget(makeActionButton(controller.runAction()));
    QToolButton *reread = makeActionButton(controller.rereadAction());
    QToolButton *cancel = makeActionButton(controller.cancelAction());
    setButtonLook(reread, ButtonLook::Quiet);
    buttons->addWidget(reread);
    buttons->addWidget(cancel);
    buttons->addStretch();
    auto *live = new Notice;
    headingLayout->addWidget(live);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new StepHistory(document, controller, heading, Tr::tr("Run Log")));

    const auto follow = [&document, &controller, live, reread, cancel] {
        const QString text = liveText(controller, document.selection().name);
        if (text != live->message())
            live->showMessage(Tone::Info, text);
        cancel->setHidden(text.isEmpty());
        reread->setVisible(controller.rereadAction()->isEnabled());
    };
    connect(&controller, &RunController::stateChanged, this, follow);
    connect(&controller, &RunController::progressed, this, follow);
    connect(controller.rereadAction(), &QAction::enabledChanged, this, follow);
    connect(&document, &Document::selectionChanged, this, follow);
    follow();
}

} // namespace starwright
