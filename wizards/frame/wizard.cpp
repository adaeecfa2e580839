#include "wizards/frame/wizard.h"

#include "model/tr.h"
#include "ui/forms/controls.h"
#include "wizards/frame/stepbutton.h"

#include <QBoxLayout>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QStackedLayout>

namespace starwright {

namespace {

QScrollArea *scrollingPage(WizardPage *page)
{
    page->layout()->setContentsMargins(space::xl, space::xs, space::xl, space::l);
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(page);
    page->setBackgroundRole(QPalette::Base);
    return area;
}

/// The page has all of a message; the footer must not grow with it.
QString shortened(const QString &message)
{
    constexpr qsizetype mostCharacters = 200;
    const QString line = message.simplified();
    return line.size() > mostCharacters ? line.left(mostCharacters) + "…" : line;
}

/// The first error, or else the first warning.
const Problem *gravestOf(const Problems &problems)
{
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    return problems.isEmpty() ? nullptr : error == problems.end() ? &problems.first() : &*error;
}

} // namespace

Wizard::Wizard(const Look &look, const QList<WizardPage *> &pages, std::function<void()> finish,
               QWidget *parent)
    : QDialog(parent), m_pages(pages), m_finish(std::move(finish)), m_stack(new QStackedLayout),
      m_title(new Label({}, FontRole::Title)), m_purpose(new Label({}, FontRole::Body, Token::Muted)),
      m_position(new Label({}, FontRole::Label, Token::Muted)), m_status(new Remark),
      m_back(makeButton(Tr::tr("Back"), ButtonLook::Outlined, "arrow-left")),
      m_next(makeButton({}, ButtonLook::Primary))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(look.label);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    if (pages.size() > 1)
        layout->addWidget(makeSteps(look));
    auto *body = new Panel;
    layout->addWidget(body, 1);
    auto *bodyLayout = new QVBoxLayout(body);
    bodyLayout->setContentsMargins({});
    bodyLayout->setSpacing(0);
    bodyLayout->addLayout(makeHeading(look));
    bodyLayout->addLayout(m_stack, 1);
    for (WizardPage *each : pages) {
        m_stack->addWidget(scrollingPage(each));
        connect(each, &WizardPage::changed, this, &Wizard::refresh);
    }
    bodyLayout->addWidget(makeFooter());

    setMinimumSize(760, 480);
    const QSize room = screen()->availableSize() - QSize(space::xxl, 2 * space::xxl);
    resize(QSize(theme::scaled(1200), theme::scaled(720)).boundedTo(room));
    goTo(0);
}

Wizard::~Wizard()
{
    // Losing the focus ends the editing of a field, which it would report to a page that is already gone.
    for (QWidget *control : findChildren<QWidget *>())
        control->blockSignals(true);
}

QString Wizard::status() const
{
    return m_status->text();
}

void Wizard::reject()
{
    if (std::ranges::none_of(m_pages, &WizardPage::hasUnsavedWork)) {
        QDialog::reject();
        return;
    }
    auto *question =
        new QMessageBox(QMessageBox::Warning, windowTitle(),
                        Tr::tr("The changes that you made here will be lost."), QMessageBox::NoButton, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    const QPushButton *discard = question->addButton(Tr::tr("Discard"), QMessageBox::DestructiveRole);
    question->setDefaultButton(question->addButton(Tr::tr("Keep Editing"), QMessageBox::RejectRole));
    connect(discard, &QPushButton::clicked, this, [this] { QDialog::reject(); });
    question->open();
}

QWidget *Wizard::makeSteps(const Look &look)
{
    auto *panel = new Panel(Token::Window, Qt::RightEdge);
    panel->setFixedWidth(theme::scaled(216));
    auto *heading = new QHBoxLayout;
    heading->setContentsMargins(space::s, 0, 0, space::xl);
    heading->setSpacing(space::s + 2);
    heading->addWidget(new IconLabel(look, 28));
    heading->addWidget(new Label(look.label, FontRole::Section), 1);

    auto *layout = new QVBoxLayout(panel);
    layout->setContentsMargins(space::m, space::l + space::xs, space::m, space::m);
    layout->setSpacing(0);
    layout->addLayout(heading);
    for (int index = 0; index < m_pages.size(); ++index) {
        auto *step = new StepButton(index + 1, m_pages[index]->title());
        connect(step, &StepButton::clicked, this, [this, index] { goTo(index); });
        layout->addWidget(step);
        m_steps.append(step);
    }
    layout->addStretch();
    return panel;
}

QBoxLayout *Wizard::makeHeading(const Look &look)
{
    m_purpose->setWordWrap(true);
    auto *words = new QVBoxLayout;
    words->setSpacing(space::xs);
    words->addWidget(m_title);
    words->addWidget(m_purpose);
    auto *heading = new QHBoxLayout;
    heading->setContentsMargins(space::xl, space::l + space::xs, space::xl, space::m);
    heading->setSpacing(space::m);
    if (m_pages.size() == 1)
        heading->addWidget(new IconLabel(look, 40));
    heading->addLayout(words, 1);
    return heading;
}

QWidget *Wizard::makeFooter()
{
    auto *footer = new Panel(Token::Surface, Qt::TopEdge);
    QPushButton *cancel = makeButton(Tr::tr("Cancel"), ButtonLook::Quiet);
    auto *layout = new QHBoxLayout(footer);
    layout->setContentsMargins(space::xl, space::m, space::xl, space::m);
    layout->setSpacing(space::s);
    if (m_pages.size() > 1) {
        layout->addWidget(m_position);
        layout->addSpacing(space::l);
    } else {
        m_position->setParent(footer);
        m_position->hide();
    }
    layout->addWidget(m_status, 1, Qt::AlignVCenter);
    layout->addStretch();
    layout->addWidget(cancel);
    layout->addWidget(m_back);
    layout->addWidget(m_next);
    m_back->setVisible(m_pages.size() > 1);
    m_next->setDefault(true);
    // It puts the arrow after the text.
    m_next->setLayoutDirection(isRightToLeft() ? Qt::LeftToRight : Qt::RightToLeft);

    connect(cancel, &QPushButton::clicked, this, &Wizard::reject);
    connect(m_back, &QPushButton::clicked, this, [this] { goTo(m_current - 1); });
    connect(m_next, &QPushButton::clicked, this, &Wizard::goOn);
    return footer;
}

void Wizard::goTo(int index)
{
    if (index != m_current)
        page().finishEditing();
    m_current = index;
    m_furthest = std::max(m_furthest, index);
    m_stack->setCurrentIndex(index);
    page().enter();
    page().setFocus();
    refresh();
}

void Wizard::goOn()
{
    page().finishEditing();
    refresh();
    if (!m_next->isEnabled())
        return;
    if (m_current + 1 < m_pages.size()) {
        goTo(m_current + 1);
    } else {
        m_finish();
        accept();
    }
}

void Wizard::refresh()
{
    m_title->setText(page().title());
    m_purpose->setText(page().purpose());
    m_position->setText(Tr::tr("Step %1 of %2").arg(m_current + 1).arg(m_pages.size()));
    for (int index = 0; index < m_steps.size(); ++index) {
        using enum StepButton::State;
        const StepButton::State state = index < m_current ? Done : index == m_current ? Current : Ahead;
        m_steps[index]->setState(state, index <= m_furthest ? m_pages[index]->answer() : QString(),
                                 index + 1 == m_steps.size());
    }

    const Problems problems = page().problems();
    const QString pending = page().pending();
    if (const Problem *problem = gravestOf(problems); problem && (pending.isEmpty() || hasErrors(problems)))
        m_status->setText(shortened(problem->message), lookOf(problem->severity));
    else
        m_status->setText(pending);

    const bool isLast = m_current + 1 == m_pages.size();
    m_back->setEnabled(m_current > 0);
    m_next->setEnabled(pending.isEmpty() && !hasErrors(problems));
    m_next->setText(isLast ? Tr::tr("Finish") : Tr::tr("Next: %1").arg(m_pages[m_current + 1]->title()));
    m_next->setIcon(isLast ? QIcon() : theme::icon("arrow-right"));
}

QWidget *framed(QWidget *view)
{
    auto *frame = new Panel(Token::Surface, Qt::LeftEdge | Qt::TopEdge | Qt::RightEdge | Qt::BottomEdge);
    auto *layout = new QVBoxLayout(frame);
    layout->setContentsMargins({});
    layout->addWidget(view);
    return frame;
}

} // namespace starwright
