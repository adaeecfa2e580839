#include "ui/runs/quarantinedialog.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/forms/controls.h"
#include "ui/results/rowsview.h"
#include "ui/theme/dialogbands.h"
#include "ui/trace/traceoffer.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>

namespace starwright {
namespace {

bool isBatchOf(const QuarantineBatch &batch, const ObjectRef &subject)
{
    return subject.kind == ObjectKind::Project
           || subject.name == (subject.kind == ObjectKind::Load ? batch.load : batch.table);
}

QString withRowCount(const QString &text, qint64 rows)
{
    return Tr::tr("%1 (%2)").arg(text, countText(rows));
}

} // namespace

QuarantineDialog::QuarantineDialog(Project project, const ObjectRef &subject, QWidget *parent)
    : QDialog(parent), m_project(std::move(project)),
      m_first(subject.kind == ObjectKind::Table || subject.kind == ObjectKind::Load ? subject : ObjectRef()),
      m_subject(m_first), m_loads(new ChoiceBox), m_runs(new ChoiceBox),
      m_search(makeSearchField(Tr::tr("Find in reasons and values"))), m_rows(new RowsView)
{
    setWindowTitle(Tr::tr("Quarantine"));
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    resize(QSize(theme::scaled(1280), theme::scaled(680)).boundedTo(screen()->availableSize() * 0.94));
    m_rows->hideSearch();
    (new TraceOffer(*m_rows))->setQuarantineOf(m_project);
    auto *body = new QWidget;
    auto *layout = new QVBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeFilters());
    layout->addWidget(m_rows, 1);
    QPushButton *close = makeButton(Tr::tr("Close"), ButtonLook::Primary);
    close->setAutoDefault(false);
    stackDialog(
        *this,
        makeDialogHeader({Token::Warning, "inbox"}, windowTitle(),
                         Tr::tr("The rows that runs have kept out of their Tables, each with its reasons")),
        body, makeDialogFooter(Tr::tr("A row leaves the quarantine once a run has loaded it."), {close}));

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_rows, &RowsView::emptyActionTriggered, this, [this] {
        m_subject = {};
        m_processId = 0;
        m_search->clear();
        openRows(BackgroundJob::Start::Now);
    });
    // The rows' own view tells of a warehouse that cannot be read.
    m_reading.start([project = m_project](Job &job) { return quarantineBatches(project, job); },
                    [this](const Result<QList<QuarantineBatch>> &batches) {
                        m_batches = batches ? *batches : QList<QuarantineBatch>();
                        showFilters();
                    });
    openRows(BackgroundJob::Start::Now);
}

QWidget *QuarantineDialog::makeFilters()
{
    m_loads->setAccessibleName(Tr::tr("Load"));
    m_runs->setAccessibleName(Tr::tr("Run"));
    m_loads->setFixedWidth(theme::scaled(300));
    m_runs->setFixedWidth(theme::scaled(180));
    m_search->setFixedWidth(theme::scaled(280));
    auto *filters = new Panel(Token::Surface, Qt::BottomEdge);
    auto *layout = new QHBoxLayout(filters);
    layout->setContentsMargins(space::xl, space::m, space::xl, space::m);
    layout->setSpacing(space::s);
    layout->addWidget(m_loads);
    layout->addWidget(m_runs);
    layout->addStretch();
    layout->addWidget(m_search);

    connect(m_loads, &QComboBox::activated, this, [this](int index) {
        m_subject = m_subjects[index];
        m_processId = 0;
        openRows(BackgroundJob::Start::Now);
    });
    connect(m_runs, &QComboBox::activated, this, [this] {
        m_processId = m_runs->key().toLongLong();
        openRows(BackgroundJob::Start::Now);
    });
    connect(m_search, &QLineEdit::textChanged, this, [this] { openRows(BackgroundJob::Start::AfterPause); });
    addAction({}, QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));
    return filters;
}

void QuarantineDialog::showFilters()
{
    m_subjects = {ObjectRef()};
    const auto offer = [this](const ObjectRef &subject) {
        if (!m_subjects.contains(subject))
            m_subjects.append(subject);
    };
    offer(m_first);
    QMap<qint64, qint64> rowsByRun;
    for (const QuarantineBatch &batch : std::as_const(m_batches)) {
        offer({ObjectKind::Load, batch.load});
        if (isBatchOf(batch, m_subject))
            rowsByRun[batch.processId] += batch.rows;
    }

    Options loads;
    for (const ObjectRef &subject : std::as_const(m_subjects)) {
        qint64 rows = 0;
        for (const QuarantineBatch &batch : std::as_const(m_batches))
            rows += isBatchOf(batch, subject) ? batch.rows : 0;
        const bool isAll = subject.kind == ObjectKind::Project;
        loads.append({QString::number(loads.size()),
                      withRowCount(isAll ? Tr::tr("All Loads") : subject.name.text(), rows),
                      isAll ? Look{Token::Muted, "inbox"} : lookOf(m_project, subject)});
    }
    m_loads->setOptions(loads, QString::number(m_subjects.indexOf(m_subject)));
    Options runs = {{"0", Tr::tr("All runs")}};
    for (const auto &[run, rows] : rowsByRun.asKeyValueRange())
        runs.insert(1, {QString::number(run), withRowCount(Tr::tr("Run %1").arg(run), rows)});
    m_runs->setOptions(runs, QString::number(m_processId));
}

void QuarantineDialog::openRows(BackgroundJob::Start when)
{
    showFilters();
    QuarantineFilter filter = {.processId = m_processId, .search = m_search->text()};
    (m_subject.kind == ObjectKind::Load ? filter.load : filter.table) = m_subject.name;
    RowsView::Request request = {
        .open = [project = m_project, filter](Job &job) { return openQuarantine(project, filter, job); },
        .emptySentence = Tr::tr("No row waits in the quarantine.")};
    if (!filter.search.isEmpty()) {
        request.emptySentence = Tr::tr("No row matches the filter.");
        request.emptyAction = Tr::tr("Clear");
    } else if (!m_subject.name.isEmpty()) {
        request.emptySentence =
            Tr::tr("No row of %1 waits in the quarantine now.").arg(m_subject.name.text());
        request.emptyAction = Tr::tr("Show All Loads");
    }
    m_rows->open(request, when);
}

} // namespace starwright
