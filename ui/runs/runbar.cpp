#include "ui/runs/runbar.h"

#include "ui/document/jobprogress.h"
#include "ui/runs/runcontroller.h"

#include <QBoxLayout>

namespace starwright {

RunBar::RunBar(RunController &controller, QWidget *parent) : Panel(Token::Surface, Qt::BottomEdge, parent)
{
    auto *progress = new JobProgress(controller.job());
    progress->layout()->setContentsMargins(space::l, space::m, space::m, space::m);
    auto *notices = new NoticeList;
    notices->setDismissible(true);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(progress);
    layout->addWidget(notices);

    const auto showIfUsed = [this, progress, notices] {
        setVisible(!progress->isHidden() || !notices->isHidden());
    };
    connect(progress, &JobProgress::shownChanged, this, showIfUsed);
    connect(notices, &NoticeList::dismissed, this, showIfUsed);
    connect(&controller, &RunController::outcomeChanged, this, [&controller, progress, notices, showIfUsed] {
        progress->setActivity(controller.activityText());
        notices->setMessages(controller.outcome());
        showIfUsed();
    });
    hide();
}

} // namespace starwright
