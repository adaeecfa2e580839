#include "wizards/star/starwizard.h"

#include "engine/star/starobjects.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/theme/switches.h"
#include "wizards/frame/wizard.h"
#include "wizards/star/eventspage.h"
#include "wizards/star/proposalpages.h"
#include "wizards/star/starpreview.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace starwright {

namespace {

/// The cards that Finish adds.
class StarReviewPage : public WizardPage
{
public:
    explicit StarReviewPage(std::shared_ptr<StarDraft> draft);

    QString title() const override { return Tr::tr("Star"); }
    QString purpose() const override
    {
        return Tr::tr(
            "These are ordinary objects, which you can edit afterwards. One Undo takes them all back.");
    }
    QString answer() const override { return m_draft->plan.fact.local(); }
    Problems problems() const override { return m_problems; }
    void enter() override;
    bool explores() const { return m_explore->isChecked(); }

private:
    void refresh();

    std::shared_ptr<StarDraft> m_draft;
    Problems m_problems;
    QLineEdit *m_name = new QLineEdit;
    StarPreview *m_preview = new StarPreview;
    Remark *m_others = new Remark;
    SwitchBox *m_explore = new SwitchBox(Tr::tr("Load the star at Finish, and show a chart"));
};

StarReviewPage::StarReviewPage(std::shared_ptr<StarDraft> draft) : m_draft(std::move(draft))
{
    auto *fields = new QHBoxLayout;
    fields->setSpacing(space::xl);
    fields->addWidget(labelled(Tr::tr("Name of the Fact"), m_name), 1);
    fields->addWidget(m_explore, 1, Qt::AlignBottom);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addLayout(fields);
    layout->addWidget(framed(m_preview), 1);
    layout->addWidget(m_others);
    m_explore->setChecked(true);
    setFocusProxy(m_name);
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_draft->choices.fact = text.trimmed();
        m_draft->propose();
        refresh();
    });
}

void StarReviewPage::enter()
{
    m_name->setText(m_draft->plan.fact.text());
    refresh();
}

void StarReviewPage::refresh()
{
    const StarPlan &plan = m_draft->plan;
    m_problems = starProblems(m_draft->project, plan);
    if (!hasErrors(m_problems)) {
        const Objects objects = starObjects(m_draft->project, plan);
        Project planned = m_draft->project;
        planned.replace(objects, objects);
        m_preview->setStar(m_draft->project, planned, plan.fact, plan.grain.rows);
        Names views = namesOf(planned.transformations);
        views.removeIf([this](const Name &name) { return m_draft->project.transformation(name) != nullptr; });
        m_others->setText(Tr::tr("It also adds a Load for each new Table, and these Transformations: %1.")
                              .arg(listed(views)));
    }
    emit changed();
}

} // namespace

QDialog *starWizard(Document &document, const Name &source, const std::function<void(const Name &)> &explore,
                    QWidget *parent)
{
    const auto draft = std::make_shared<StarDraft>(StarDraft{document.project()});
    auto *review = new StarReviewPage(draft);
    const auto finish = [&document, draft, review, explore] {
        const Name &fact = draft->plan.fact;
        document.apply(Tr::tr("Add Star %1").arg(fact.text()),
                       putting(document.project(), starObjects(document.project(), draft->plan)));
        document.select({ObjectKind::Table, fact});
        if (review->explores())
            explore(fact);
    };
    Look look = lookOf(TableKind::Fact);
    look.label = Tr::tr("Star");
    return new Wizard(look,
                      {new StarEventsPage(document, draft, source), new StarLinksPage(draft),
                       new StarFieldsPage(draft), review},
                      finish, parent);
}

} // namespace starwright
