#include "ui/savedtests/saveastestdialog.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/jobprogress.h"
#include "ui/problems/noticelist.h"
#include "ui/savedtests/testnaming.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace starwright {

QCheckBox *makeOnServerBox()
{
    auto *box = new QCheckBox(Tr::tr("On PostgreSQL"));
    box->setToolTip(plainToolTip(Tr::tr("Run in a throw-away database on the warehouse’s server, and not in "
                                        "an SQLite file. Its user needs the right CREATEDB.")));
    return box;
}

SaveAsTestDialog::SaveAsTestDialog(Document &document, TestResult test, Name load, QWidget *parent)
    : SheetDialog(lookOf(ObjectKind::Test).iconName, Tr::tr("Save as Test"),
                  Tr::tr("A few rows of %1, and what must come of them from now on.").arg(load.text()),
                  parent),
      m_document(document), m_test(std::move(test)), m_load(std::move(load)),
      m_name(addTestNameField(*this, unusedTestName(document.project(), m_load))),
      m_onServer(makeOnServerBox()), m_summary(new Label), m_notices(new NoticeList)
{
    m_summary->setWordWrap(true);
    m_onServer->setHidden(m_test.project.settings.warehouse().driver != Driver::Odbc);
    body().addWidget(m_onServer);
    body().addWidget(m_summary);
    body().addWidget(new JobProgress(m_job));
    body().addWidget(m_notices);
    body().addStretch(1);
    addDismissal(Tr::tr("Cancel"));
    m_save = addPrimary(Tr::tr("Add Test"));
    resize(minimumWidth(), theme::scaled(420));
    connect(m_onServer, &QCheckBox::toggled, this, &SaveAsTestDialog::propose);
    connect(m_save, &QPushButton::clicked, this, &SaveAsTestDialog::save);
    propose();
}

void SaveAsTestDialog::propose()
{
    m_save->setEnabled(false);
    m_notices->clear();
    m_summary->setText(Tr::tr("Picking rows, and running them in a throw-away warehouse…"));
    m_job.start(
        [test = m_test, load = m_load, onServer = m_onServer->isChecked()](Job &job) {
            return proposeTest(test.project, load, *test.rehearsal, test.options, {.onServer = onServer},
                               job);
        },
        [this](const Result<TestProposal> &proposal) {
            if (m_job.wasCancelled()) {
                reject();
            } else if (proposal) {
                describe(*proposal);
            } else {
                const bool mayNeedServer = !m_onServer->isHidden() && !m_onServer->isChecked();
                m_summary->setText(mayNeedServer ? Tr::tr("This was tried on SQLite. If the project’s SQL is "
                                                          "PostgreSQL’s own, tick On PostgreSQL.")
                                                 : QString());
                m_notices->showProblem(proposal.problem());
            }
        });
}

void SaveAsTestDialog::describe(const TestProposal &proposal)
{
    m_text = proposal.text;
    const QString changes = changesText(proposal.counts);
    const int rows = int(proposal.givenRows);
    const QString given =
        proposal.nights == 1
            ? Tr::tr("The test loads %n row(s) of the Sources into an empty warehouse.", nullptr, rows)
            : Tr::tr("A first night fills the Table as it was, and a second loads %n row(s) of the Sources.",
                     nullptr, rows);
    m_summary->setText(given + u' '
                       + (changes.isEmpty()
                              ? Tr::tr("It expects no change, and the rows that the Table then has.")
                              : Tr::tr("It expects %1, and the rows that the Table then has.").arg(changes)));

    QStringList columns;
    for (const ObjectColumn &column : proposal.madeUp)
        columns.append(column.object.local() + u'.' + column.column.text());
    QList<Message> messages = {
        {Tone::Info,
         columns.isEmpty()
             ? Tr::tr("The values are real ones, and will be in the project’s files. No column that they "
                      "fill is marked as personal data.")
             : Tr::tr("Made-up values stand in for the personal data in %1. The other values are real.")
                   .arg(columns.join(", "))}};
    QStringList lacking;
    for (const Mark mark : everyMark) {
        if (proposal.lackingMarks.testFlag(mark))
            lacking.append(lookOf(mark).label);
    }
    if (!lacking.isEmpty())
        messages.append({Tone::Warning, Tr::tr("The test has no %1, because the Sources’ earlier rows cannot "
                                               "be told from the Table. You can add them by hand.")
                                            .arg(lacking.join(", "))});
    m_notices->setMessages(messages);
    m_save->setEnabled(true);
}

void SaveAsTestDialog::save()
{
    // Adding it under a free name and renaming it holds a new name to the same rules as a changed one.
    Project project = m_document.project();
    const SavedTest draft{unusedTestName(project, m_load), m_text};
    project.put(draft);
    const Result<Edit> named = renaming(project, draft.ref(), m_name->text().trimmed());
    if (!named) {
        m_notices->showProblem(named.problem());
        m_name->setFocus();
        return;
    }
    const Name name = refOf(named->after.first()).name;
    m_document.apply(Tr::tr("Add test %1").arg(name.text()), {{}, named->after});
    emit saved(name, m_onServer->isChecked());
    accept();
}

} // namespace starwright
