#include "ui/inspector/procedureview.h"

#include "engine/load/procedure.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/loadsections.h"
#include "ui/forms/sqleditor.h"
#include "ui/theme/notice.h"
#include "ui/theme/sheet.h"

#include <QBoxLayout>

namespace starwright {

ProcedureView::ProcedureView(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_caption(new Remark), m_failure(new Notice),
      m_sql(new SqlEditor)
{
    m_sql->setReadOnly(true);
    m_sql->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_sql->setAccessibleName(Tr::tr("Procedure"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(m_caption);
    layout->addWidget(m_failure);
    layout->addWidget(m_sql, 1);

    connect(&document, &Document::changed, this, [this] { fetch(BackgroundJob::Start::AfterPause); });
    for (const auto signal : {&Document::selectionChanged, &Document::environmentChanged})
        connect(&document, signal, this, [this] { fetch(BackgroundJob::Start::Now); });
}

void ProcedureView::showEvent(QShowEvent *event)
{
    if (!event->spontaneous())
        fetch(BackgroundJob::Start::Now);
}

void ProcedureView::fetch(BackgroundJob::Start when)
{
    m_job.discard();
    m_sql->setSql({});
    m_failure->clear();
    const ObjectRef &selection = m_document.selection();
    const Load *load =
        selection.kind == ObjectKind::Load ? m_document.project().load(selection.name) : nullptr;
    if (!isVisible() || !load || load->pattern == Pattern::Manual)
        return;

    m_caption->setText(Tr::tr("Generating the SQL…"), {Token::Muted, "hourglass-split"});
    const QString caption =
        isPersistingLoad(*load)
            ? Tr::tr("Generated from the settings. To write your own, choose the Type Manual.")
            : Tr::tr("Generated from the settings. A run leaves out the steps that it has no rows for.");
    m_job.start([project = m_document.projectInForce(),
                 name = load->name](Job &job) { return procedureOf(project, name, job); },
                [this, caption](const Result<QString> &sql) {
                    m_caption->setText(sql ? caption : QString(), {Token::Muted, "lock"});
                    if (sql)
                        m_sql->setSql(*sql);
                    else
                        m_failure->showProblem(sql.problem());
                },
                when);
}

void openProcedure(Document &document, QWidget *parent)
{
    auto *dialog =
        new SheetDialog("code-slash", Tr::tr("Procedure"), document.selection().name.text(), parent);
    dialog->body().addWidget(new ProcedureView(document));
    dialog->addDismissal(Tr::tr("Close"));
    dialog->resize(theme::scaled(920), theme::scaled(640));
    dialog->open();
}

} // namespace starwright
