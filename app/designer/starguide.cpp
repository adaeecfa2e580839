#include "app/designer/starguide.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/explore/exploredialog.h"
#include "ui/runs/runcontroller.h"
#include "ui/theme/notice.h"
#include "wizards/calendar/calendarwizard.h"
#include "wizards/star/starwizard.h"

#include <QMenu>
#include <QVBoxLayout>

namespace starwright {

StarGuide::StarGuide(Document &document, RunController &controller, QWidget *parent)
    : Panel(Token::Canvas, {}, parent), m_document(document), m_controller(controller), m_notice(new Notice),
      m_sourceCount(document.project().sources.size()), m_tableCount(document.project().tables.size())
{
    m_notice->setDismissible(true);
    m_notice->layout()->setContentsMargins(space::m, space::xs, space::m, space::xs);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_notice);
    hide();

    connect(m_notice, &Notice::triggered, this, [this] { openWizard({}); });
    connect(m_notice, &Notice::dismissed, this, [this] {
        m_isOffering = false;
        hide();
    });
    connect(&document, &Document::changed, this, &StarGuide::refresh);
    connect(&controller, &RunController::runFinished, this, &StarGuide::explore);
}

void StarGuide::addActionsTo(QMenu &menu)
{
    const QList<QAction *> actions = menu.actions();
    QAction *separator =
        actions.value(std::ranges::find_if(actions, &QAction::isSeparator) - actions.begin());
    auto *star = new QAction(lookOf(TableKind::Fact).icon(), Tr::tr("Sta&r…"), this);
    auto *calendar = new QAction(theme::icon("calendar3", Token::Dimension), Tr::tr("&Calendar…"), this);
    menu.insertActions(separator, {star, calendar});
    connect(star, &QAction::triggered, this, [this] { openWizard(m_document.selection().name); });
    connect(calendar, &QAction::triggered, this, [this] {
        m_document.finishEditing();
        calendarWizard(m_document, m_document.selection().name, parentWidget())->open();
    });
    star->setStatusTip(Tr::tr("Add a Source first."));
    const auto enable = [this, star] { star->setEnabled(!m_document.project().sources.isEmpty()); };
    connect(&m_document, &Document::changed, this, enable);
    enable();
}

void StarGuide::refresh()
{
    const Project &project = m_document.project();
    m_isOffering |= project.sources.size() > std::exchange(m_sourceCount, project.sources.size());
    // Whoever adds a Table has chosen another way.
    m_isOffering &= project.tables.size() <= std::exchange(m_tableCount, project.tables.size());
    m_notice->showMessage(Tone::Info,
                          Tr::tr("Starwright can propose a Fact and its Dimensions for these Sources."));
    m_notice->setAction(Tr::tr("Build a Star…"));
    setVisible(m_isOffering && m_sourceCount > 0
               && std::ranges::count(project.tables, TableKind::Fact, &Table::kind) == 0);
}

void StarGuide::openWizard(const Name &source)
{
    const auto load = [this](const Name &fact) {
        // Later, so that what the run asks or says does not go with the wizard.
        QTimer::singleShot(0, this, [this, fact] {
            m_loading = fact;
            m_controller.runWithUpstream(fact);
        });
    };
    m_document.finishEditing();
    starWizard(m_document, source, load, parentWidget())->open();
}

void StarGuide::explore()
{
    const Name fact = std::exchange(m_loading, {});
    const QList<Load> loads = fact.isEmpty() ? QList<Load>() : m_document.project().loadsInto(fact);
    const std::optional<LoadReport> report = m_controller.latestRunOf(loads.value(0).name);
    if (report && report->status == Status::Succeeded)
        openExplore(m_document, fact, parentWidget());
}

} // namespace starwright
