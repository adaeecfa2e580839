#include "ui/chain/stepfindings.h"

#include "model/tr.h"
#include "ui/checks/checkresults.h"
#include "ui/document/figures.h"
#include "ui/forms/sqleditor.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QTabBar>

namespace starwright {

StepFindings::StepFindings(QWidget *parent)
    : QWidget(parent), m_heading(new Panel(Token::Surface, Qt::BottomEdge)), m_tabs(new QTabBar),
      m_checks(new CheckResults), m_rows(new RowsView), m_sql(new SqlEditor)
{
    for (int page = 0; page <= int(Page::Sql); ++page)
        m_tabs->addTab({});
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    m_sql->setReadOnly(true);
    m_sql->setFrameShape(QFrame::NoFrame);
    m_sql->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_sql->setAccessibleName(Tr::tr("SQL"));
    m_heading->setMinimumHeight(theme::scaled(42));
    auto *heading = new QHBoxLayout(m_heading);
    heading->setContentsMargins(space::xs, 0, space::m, 0);
    heading->addWidget(m_tabs, 1, Qt::AlignBottom);
    auto *body = new QHBoxLayout;
    body->addWidget(m_checks);
    body->addWidget(m_rows, 1);
    body->addWidget(m_sql, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_heading);
    layout->addLayout(body, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_chosen = Page(index) == Page::Sql ? std::optional(Page::Sql) : std::nullopt;
        m_rows->clear();
        openPage();
    });
    connect(m_checks, &CheckResults::currentRowChanged, this, [this] { openPage(); });
    showNothing({});
}

void StepFindings::showStep(const TestResult &test, const Name &load, const StepReport &step)
{
    m_test = test;
    m_load = load;
    m_step = step.step;
    const LoadReport &report = *findNamed(test.report.loads, load);
    const bool hasFailed = report.failedStep == m_step;
    const bool hasChecks = m_step == ChainStep::ChecksBefore || m_step == ChainStep::ChecksAfter;
    m_checks->showChecks(*test.project.load(load), report,
                         m_step == ChainStep::ChecksBefore ? CheckTime::Before : CheckTime::After);
    m_sql->setSql(step.statements.isEmpty() ? "-- " + Tr::tr("This step has no statement of its own.")
                                            : step.statements.join(";\n\n") + u';');

    // A hidden tab bar does not lay its tabs out.
    m_heading->show();
    const QSignalBlocker quiet(m_tabs);
    const qint64 setAside = m_step == ChainStep::Delta  ? test.marks.value(load).value(Mark::Unchanged)
                            : m_step < ChainStep::Delta ? step.rowsIn - step.rowsOut
                                                        : 0;
    offer(Page::Input, hasFailed && step.rowsIn > 0 && m_step < ChainStep::ChecksAfter,
          Tr::tr("Rows In (%1)").arg(countText(step.rowsIn)));
    offer(Page::Output, !hasFailed && isPredicted(test, load),
          m_step == ChainStep::Result        ? Tr::tr("The View")
          : m_step == ChainStep::ChecksAfter ? Tr::tr("The Table")
                                             : Tr::tr("Rows Out (%1)").arg(countText(step.rowsOut)));
    offer(Page::SetAside, !hasFailed && setAside > 0,
          (m_step == ChainStep::Delta ? Tr::tr("Unchanged (%1)") : Tr::tr("Set Aside (%1)"))
              .arg(countText(setAside)));
    offer(Page::Checks, hasChecks && m_checks->count() > 0, Tr::tr("Checks (%1)").arg(m_checks->count()));
    offer(Page::Sql, true, Tr::tr("SQL"));
    for (const Page page : {m_chosen.value_or(Page::Checks), Page::Input, Page::Output, Page::Sql}) {
        if (m_tabs->isTabVisible(int(page))) {
            m_tabs->setCurrentIndex(int(page));
            break;
        }
    }
    m_rows->clear();
    openPage();
}

void StepFindings::showNothing(const QString &sentence)
{
    for (QWidget *part : QList<QWidget *>{m_heading, m_checks, m_sql})
        part->hide();
    m_rows->show();
    m_rows->clear(sentence);
    m_test = {};
}

void StepFindings::offer(Page page, bool isOffered, const QString &title)
{
    if (m_tabs->isTabVisible(int(page)) != isOffered)
        m_tabs->setTabVisible(int(page), isOffered);
    m_tabs->setTabText(int(page), title);
}

void StepFindings::openPage()
{
    if (!m_test.rehearsal)
        return;
    const auto page = Page(m_tabs->currentIndex());
    m_checks->setVisible(page == Page::Checks);
    m_sql->setVisible(page == Page::Sql);
    m_rows->setHidden(page == Page::Sql);
    if (page == Page::Checks)
        m_checks->openRows(*m_rows, m_test);
    if (page == Page::Checks || page == Page::Sql)
        return;

    // What goes into a step is what came out of the one before.
    const QList<StepReport> &steps = findNamed(m_test.report.loads, m_load)->steps;
    const qsizetype place = std::ranges::find(steps, m_step, &StepReport::step) - steps.begin();
    const ChainStep step = page == Page::Input ? steps.value(place - 1).step : m_step;
    const bool isRead = page == Page::Input && m_step == ChainStep::Source;
    const bool hasMarks = step >= ChainStep::Delta && step <= ChainStep::FinalLoader;
    const auto open = [=, rehearsal = m_test.rehearsal, load = m_load](Job &job) {
        if (page != Page::SetAside)
            return isRead ? rehearsal->sourceTable(load, {}, job)
                          : rehearsal->stepOutput(load, step, {}, job);
        return hasMarks ? rehearsal->targetOutput(load, Mark::Unchanged, {}, job)
                        : rehearsal->setAside(load, {step}, {}, job);
    };
    m_rows->open({.open = open,
                  .content = hasMarks ? RowGrid::Content::Changes : RowGrid::Content::Rows,
                  .emptySentence = Tr::tr("There are no such rows."),
                  .title = m_load.text() + u' ' + labelOf(m_step)});
}

} // namespace starwright
