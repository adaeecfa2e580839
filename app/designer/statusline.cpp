#include "app/designer/statusline.h"

#include "app/designer/projectplaces.h"
#include "model/tr.h"
#include "ui/document/document.h"

#include <QHBoxLayout>

namespace starwright {

StatusLine::StatusLine(Document &document, QWidget *parent)
    : Panel(Token::Window, Qt::TopEdge, parent), m_document(document), m_name(new Label),
      m_saved(new Label({}, FontRole::Label, Token::Muted)), m_warehouse(new Label({}, FontRole::Label))
{
    m_name->setFont(theme::font(FontRole::Label, QFont::Medium));
    m_name->setElided(true);
    m_name->setToolTip(plainToolTip(shownPath(document.project().folder)));
    m_warehouse->setElided(true);
    m_warehouse->setAlignment(Qt::AlignRight);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(space::l, space::xs, space::l, 6);
    layout->setSpacing(space::m);
    layout->addWidget(m_name);
    layout->addWidget(m_saved);
    layout->addWidget(m_warehouse, 1);

    connect(&document, &Document::changed, this, &StatusLine::refresh);
    connect(&document, &Document::warehouseChanged, this, [this] {
        m_hasReadWarehouse = true;
        refresh();
    });
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::refresh()
{
    const Project &project = m_document.project();
    m_name->setText(project.settings.name);
    m_saved->setText(m_document.isModified() ? Tr::tr("Unsaved changes") : Tr::tr("Saved"));

    const Plan &plan = m_document.warehouse().plan;
    std::optional<Problem> problem = m_document.warehouseProblem();
    if (!problem && !plan.refusals.isEmpty())
        problem = plan.refusals.first();
    QStringList parts;
    if (problem)
        parts.append(problem->message);
    else if (!plan.losses().isEmpty())
        parts.append(Tr::tr("%Ln change(s) to deploy, losing %1", nullptr, int(plan.changes.size()))
                         .arg(plan.lossText()));
    else if (!plan.changes.isEmpty())
        parts.append(Tr::tr("%Ln change(s) to deploy", nullptr, int(plan.changes.size())));
    else if (m_hasReadWarehouse && !project.tables.isEmpty())
        parts.append(Tr::tr("Nothing to deploy"));
    if (const auto drafts = std::count_if(project.loads.begin(), project.loads.end(),
                                          [](const Load &load) { return load.draft; }))
        parts.append(Tr::tr("%Ln draft(s) to finalize", nullptr, int(drafts)));
    m_warehouse->setText(parts.join(" · "));
    m_warehouse->setToken(problem ? Token::Danger : Token::Muted);
    m_warehouse->setToolTip(plainToolTip(problem ? problem->message : QString()));
}

} // namespace starwright
