#include "wizards/database/tablesourcespage.h"

#include "model/tr.h"
#include "model/validation.h"
#include "ui/connections/consent.h"
#include "ui/document/document.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/editgrid.h"
#include "ui/theme/notice.h"
#include "wizards/database/tablespage.h"

#include <QBoxLayout>

namespace starwright {

TableSourcesPage::TableSourcesPage(Document &document, const TablesPage &tables)
    : m_document(document), m_tables(tables), m_notice(new Notice),
      m_grid(new EditGrid(
          {Tr::tr("Source"), Tr::tr("Table"), Tr::tr("Columns"), Tr::tr("Key"), Tr::tr("References")}))
{
    setFocusProxy(m_grid);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(new JobProgress(m_proposing));
    layout->addWidget(m_notice);
    layout->addWidget(m_grid, 1);
    connect(m_notice, &Notice::triggered, this, &TableSourcesPage::propose);
    connect(m_grid, &EditGrid::cellEdited, this, [this](int row, int, const GridCell &cell) {
        m_names[row] = cell.text.trimmed();
        refresh();
    });
}

QList<Source> TableSourcesPage::sources() const
{
    QHash<Name, Name> renamed;
    for (qsizetype index = 0; index < m_proposed.size(); ++index)
        renamed.insert(m_proposed[index].source.name, m_names[index]);
    QList<Source> sources;
    for (const ProposedSource &proposed : m_proposed) {
        Source &source = sources.emplace_back(proposed.source);
        source.name = renamed.value(source.name);
        for (ForeignKey &key : source.foreignKeys)
            key.references = renamed.value(key.references, key.references);
    }
    return sources;
}

QString TableSourcesPage::title() const
{
    return Tr::tr("Sources");
}

QString TableSourcesPage::purpose() const
{
    return Tr::tr(
        "Columns, keys and foreign keys are those that the database declares. Click a name to change it.");
}

QString TableSourcesPage::pending() const
{
    if (m_proposing.isRunning())
        return Tr::tr("Reading the tables…");
    return m_proposed.isEmpty() ? Tr::tr("The tables have not been read.") : QString();
}

void TableSourcesPage::enter()
{
    const std::pair asked(m_tables.connection(), m_tables.ticked());
    if (std::exchange(m_asked, asked) != asked || m_proposed.isEmpty())
        propose();
}

void TableSourcesPage::finishEditing()
{
    m_grid->finishEditing();
}

void TableSourcesPage::propose()
{
    m_proposed.clear();
    m_names.clear();
    m_notice->clear();
    m_proposing.start([project = m_document.projectInForce(), asked = m_asked](
                          Job &job) { return proposeTables(project, asked.first, asked.second, job); },
                      [this](const Result<QList<ProposedSource>> &proposed) {
                          if (proposed) {
                              m_proposed = *proposed;
                          } else {
                              offerToTryAgain(*m_notice, proposed.problem());
                          }
                          for (const ProposedSource &each : std::as_const(m_proposed))
                              m_names.append(each.source.name);
                          refresh();
                      });
    refresh();
}

void TableSourcesPage::refresh()
{
    m_problems.clear();
    Project project = m_document.project();
    const Look look = lookOf(ObjectKind::Source);
    QList<GridRow> rows;
    for (const Source &source : sources()) {
        const std::optional<Problem> problem = validateNewName(project, source.ref());
        if (problem)
            m_problems.append(*problem);
        for (const Question &question : std::as_const(m_proposed[rows.size()].questions)) {
            m_problems.append({.message = Tr::tr("%1 %2 reads it as text until its settings decide.")
                                              .arg(question.text, source.name.text()),
                               .severity = Severity::Warning});
        }
        project.put(source);
        QStringList referenced;
        for (const ForeignKey &key : source.foreignKeys)
            referenced.append(key.references.local());
        rows.append({{.kind = GridCell::Kind::Text,
                      .text = source.name.text(),
                      .iconName = look.iconName,
                      .iconToken = look.token,
                      .problem = problem ? problem->message : QString()},
                     {.text = source.table, .isMuted = true},
                     {.text = QString::number(source.columns.size()), .isMuted = true},
                     {.text = listed(source.key), .iconName = source.key.isEmpty() ? "" : "key"},
                     {.text = referenced.join(", ")}});
    }
    m_grid->setRows(rows);
    emit changed();
}

} // namespace starwright
