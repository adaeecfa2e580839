#include "wizards/database/sourcequerypage.h"

#include "engine/sources/proposal.h"
#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/controls.h"
#include "ui/forms/sqleditor.h"
#include "ui/results/rowpreview.h"
#include "ui/theme/notice.h"
#include "wizards/database/connectionchoice.h"
#include "wizards/frame/wizard.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace starwright {

SourceQueryPage::SourceQueryPage(Document &document)
    : m_document(document), m_choice(new ConnectionChoice(document)),
      m_name(new QLineEdit(unusedName("STG.Query", document.project().nodeNames()).text())),
      m_sql(new SqlEditor), m_notice(new Notice), m_rows(new RowPreview)
{
    QPushButton *run = makeButton(Tr::tr("Preview"), ButtonLook::Outlined, "play");
    run->setAutoDefault(false);
    run->setShortcut(Qt::Key_F5);
    run->setToolTip(run->shortcut().toString(QKeySequence::NativeText));
    m_sql->setPlaceholderText(Tr::tr("Write one SELECT in the database’s own SQL."));
    setFocusProxy(m_sql);

    auto *top = new QHBoxLayout;
    top->setSpacing(space::l);
    top->addWidget(labelled(Tr::tr("Name"), m_name), 1, Qt::AlignTop);
    top->addWidget(m_choice, 2);
    auto *action = new QHBoxLayout;
    action->addWidget(run, 0, Qt::AlignLeft);
    action->addWidget(new JobProgress(m_describing), 1);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addLayout(top);
    layout->addWidget(labelled(Tr::tr("SQL"), m_sql), 2);
    layout->addLayout(action);
    layout->addWidget(m_notice);
    layout->addWidget(framed(m_rows), 3);

    connect(m_name, &QLineEdit::textChanged, this, &WizardPage::changed);
    connect(m_choice, &ConnectionChoice::changed, this, &SourceQueryPage::outdate);
    connect(m_sql, &SqlEditor::typed, this, &SourceQueryPage::outdate);
    connect(run, &QPushButton::clicked, this, &SourceQueryPage::preview);
    m_rows->clear(Tr::tr("The query’s rows appear here."));
}

Source SourceQueryPage::source() const
{
    Source source =
        m_described.value_or(Source{.connection = m_choice->connection(), .query = m_sql->sql().trimmed()});
    source.name = m_name->text().trimmed();
    return source;
}

QString SourceQueryPage::title() const
{
    return Tr::tr("Add Source from a Query");
}

QString SourceQueryPage::purpose() const
{
    return Tr::tr("The database runs the query at each load, and can only read while it does.");
}

Problems SourceQueryPage::problems() const
{
    const std::optional<Problem> problem = validateNewName(m_document.project(), source().ref());
    return problem ? Problems{*problem} : Problems();
}

QString SourceQueryPage::pending() const
{
    if (m_choice->connection().isEmpty())
        return Tr::tr("Choose or add a connection to go on.");
    if (!hasUnsavedWork())
        return Tr::tr("Write a SELECT to go on.");
    return m_described ? QString() : Tr::tr("Preview the query to find its columns.");
}

bool SourceQueryPage::hasUnsavedWork() const
{
    return !m_sql->sql().trimmed().isEmpty();
}

void SourceQueryPage::outdate()
{
    m_describing.discard();
    m_described.reset();
    emit changed();
}

void SourceQueryPage::preview()
{
    outdate();
    m_notice->clear();
    if (m_choice->connection().isEmpty() || !hasUnsavedWork()) {
        m_notice->showMessage(Tone::Info, pending());
        return;
    }
    Source asked = source();
    if (!problems().isEmpty())
        asked.name = unusedName("STG.Query", m_document.project().nodeNames());
    const Project project = m_document.projectInForce();
    m_describing.start([project, asked](Job &job) { return proposeColumns(project, asked, job); },
                       [this, project](const Result<ProposedSource> &proposed) {
                           if (!proposed) {
                               m_notice->showProblem(proposed.problem());
                               m_rows->clear(Tr::tr("The query’s rows appear here."));
                               return;
                           }
                           m_described = proposed->source;
                           Project previewed = project;
                           previewed.put(proposed->source);
                           m_rows->preview(previewed, proposed->source.name, Extent::Sample,
                                           BackgroundJob::Start::Now);
                           emit changed();
                       });
}

} // namespace starwright
