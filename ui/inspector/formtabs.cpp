#include "ui/inspector/formtabs.h"

#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

namespace starwright {

namespace {

/// Gives up its tabs' padding before it starts to scroll.
class TightTabBar : public QTabBar
{
public:
    using QTabBar::QTabBar;

protected:
    QSize minimumTabSizeHint(int index) const override
    {
        return tabSizeHint(index) - QSize(space::xl - 6, 0);
    }
};

} // namespace

FormTabs::FormTabs(ObjectKind kind, QWidget *parent)
    : QWidget(parent), m_tabs(new TightTabBar(this)), m_pages(new QStackedWidget)
{
    for (const FormPage &page : formsFor(kind)) {
        auto *form = new FormWidget(page.form);
        form->setContentsMargins(space::l, space::l, space::l, space::l);
        auto *area = new QScrollArea;
        area->setFrameShape(QFrame::NoFrame);
        area->setBackgroundRole(QPalette::Base);
        area->setFocusPolicy(Qt::NoFocus);
        area->setWidgetResizable(true);
        area->setWidget(form);
        addPage(page.title, area, [form](const Object &) { return !form->isEmpty(); });
        m_forms.append(form);
        connect(form, &FormWidget::edited, this, &FormTabs::edited);
        connect(form, &FormWidget::linkClicked, this, &FormTabs::linkClicked);
    }
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);

    auto *strip = new Panel(Token::Surface, Qt::BottomEdge);
    auto *stripLayout = new QHBoxLayout(strip);
    stripLayout->setContentsMargins(space::xs, 0, space::xs, 0);
    stripLayout->addWidget(m_tabs);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(strip);
    layout->addWidget(m_pages, 1);
}

void FormTabs::addPage(const QString &title, QWidget *page, std::function<bool(const Object &)> isShown)
{
    m_pages->addWidget(page);
    m_isShown.append(std::move(isShown));
    m_tabs->addTab(title);
    m_tabs->setHidden(m_tabs->count() == 1);
}

void FormTabs::setValue(const Object &value, const FormContext &context)
{
    for (FormWidget *form : std::as_const(m_forms))
        form->setValue(value, context);

    // A tab that gives way to another of its title stays the current one.
    const QString title = m_tabs->tabText(m_tabs->currentIndex());
    int current = 0;
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        const bool isShown = !m_isShown[tab] || m_isShown[tab](value);
        if (isShown && m_tabs->tabText(tab) == title)
            current = tab;
        // Qt forgets a pending layout when it is told what it knows already.
        if (isShown != m_tabs->isTabVisible(tab))
            m_tabs->setTabVisible(tab, isShown);
    }
    m_tabs->setCurrentIndex(current);
}

Problems FormTabs::placeProblems(const Problems &problems)
{
    Problems unplaced = problems;
    for (int tab = 0; tab < m_forms.size(); ++tab) {
        FormWidget *form = m_forms[tab];
        const auto isHere = [form](const Problem &problem) { return form->hasField(problem.field); };
        Problems own;
        std::ranges::copy_if(problems, std::back_inserter(own), isHere);
        unplaced.removeIf(isHere);
        form->setProblems(own);
        m_tabs->setTabIcon(tab, own.isEmpty()
                                    ? QIcon()
                                    : lookOf(hasErrors(own) ? Severity::Error : Severity::Warning).icon());
    }
    return unplaced;
}

void FormTabs::focusField(const QString &key)
{
    for (int tab = 0; tab < m_forms.size(); ++tab) {
        if (!m_forms[tab]->hasField(key))
            continue;
        m_tabs->setCurrentIndex(tab);
        m_forms[tab]->focusField(key);
        if (QWidget *focused = m_forms[tab]->focusWidget())
            static_cast<QScrollArea *>(m_pages->widget(tab))->ensureWidgetVisible(focused, 0, 2 * space::xxl);
        return;
    }
}

void FormTabs::finishEditing()
{
    for (FormWidget *form : std::as_const(m_forms))
        form->finishEditing();
}

} // namespace starwright
