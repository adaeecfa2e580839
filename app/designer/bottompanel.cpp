#include "app/designer/bottompanel.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/problems/problemspanel.h"
#include "ui/results/datapanel.h"
#include "ui/runs/runlogpanel.h"
#include "ui/savedtests/testspanel.h"
#include "ui/theme/painting.h"

#include <QPainter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace starwright {

namespace {

class CountBadge : public QWidget
{
public:
    CountBadge(qint64 count, Token token) : m_text(countText(count)), m_token(token)
    {
        setFixedSize(theme::badgeSize(m_text) + QSize(space::xs, 0));
        setAccessibleName(m_text);
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        theme::paintBadge(painter, QRect({}, theme::badgeSize(m_text)), m_text, m_token);
    }

private:
    QString m_text;
    Token m_token;
};

} // namespace

BottomPanel::BottomPanel(Document &document, RunController &controller, QWidget *parent)
    : Panel(Token::Surface, {}, parent), m_tabs(new QTabBar), m_fold(makeIconButton({}, {})),
      m_header(new Panel(Token::Surface, Qt::BottomEdge)), m_pages(new QStackedWidget),
      m_problems(new ProblemsPanel(document)), m_tests(new TestsPanel(document))
{
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    const auto add = [this](const QString &title, QWidget *page) {
        m_tabs->addTab(title);
        m_pages->addWidget(page);
    };
    add(Tr::tr("Run Log"), new RunLogPanel(document, controller));
    add(Tr::tr("Problems"), m_problems);
    auto *rows = new DataPanel(document);
    add(Tr::tr("Data"), rows);
    add(Tr::tr("Tests"), m_tests);
    const auto wantHeight = [this](int height) { emit heightWanted(height + m_header->height()); };
    connect(rows, &DataPanel::heightWanted, this, wantHeight);
    connect(m_tests, &TestsPanel::heightWanted, this, wantHeight);
    // However much a page would like, the diagram and the splitter decide.
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->setMinimumHeight(theme::scaled(96));
    setFocusProxy(m_tabs);

    auto *row = new QHBoxLayout(m_header);
    row->setContentsMargins(space::s, 0, space::s, 0);
    row->addWidget(m_tabs, 1);
    row->addWidget(m_fold);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_header);
    layout->addWidget(m_pages, 1);

    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::tabBarClicked, this, [this] { setFolded(false); });
    connect(m_fold, &QToolButton::clicked, this, [this] { setFolded(!isFolded()); });
    connect(&document, &Document::analysisChanged, this,
            [this, &document] { countProblems(document.analysis().problems); });
    countProblems(document.analysis().problems);
    setFolded(false);
}

void BottomPanel::showPage(Page page)
{
    m_tabs->setCurrentIndex(int(page));
    setFolded(false);
}

void BottomPanel::showNextProblem()
{
    showPage(Page::Problems);
    m_problems->showNextProblem();
}

void BottomPanel::runSavedTests()
{
    showPage(Page::Tests);
    m_tests->runAll();
}

bool BottomPanel::isFolded() const
{
    return maximumHeight() < QWIDGETSIZE_MAX;
}

void BottomPanel::setFolded(bool folds)
{
    m_fold->setIcon(theme::icon(folds ? "chevron-up" : "chevron-down", Token::Muted));
    m_fold->setToolTip(folds ? Tr::tr("Expand") : Tr::tr("Collapse"));
    m_fold->setAccessibleName(m_fold->toolTip());
    if (folds == isFolded())
        return;
    if (folds)
        emit aboutToFold();
    m_pages->setHidden(folds);
    setMaximumHeight(folds ? m_header->sizeHint().height() : QWIDGETSIZE_MAX);
    if (!folds)
        emit unfolded();
}

void BottomPanel::countProblems(const Problems &problems)
{
    const int tab = int(Page::Problems);
    const std::unique_ptr<QWidget> old(m_tabs->tabButton(tab, QTabBar::RightSide));
    const Token token = hasErrors(problems) ? Token::Danger : Token::Warning;
    m_tabs->setTabButton(tab, QTabBar::RightSide,
                         problems.isEmpty() ? nullptr : new CountBadge(problems.size(), token));
}

} // namespace starwright
