#include "wizards/vault/relationpages.h"

#include "model/tr.h"
#include "ui/connections/consent.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/theme/notice.h"
#include "wizards/vault/vaultplan.h"

namespace starwright {

namespace {

GridCell sourceCell(const QString &text)
{
    const Look look = lookOf(ObjectKind::Source);
    return {.text = text, .iconName = look.iconName, .iconToken = look.token};
}

GridCell evidenceCell(const QString &text, bool isClean)
{
    const Look look = isClean ? lookOf(Status::Succeeded) : lookOf(Severity::Warning);
    return {.text = text, .iconName = look.iconName, .iconToken = look.token};
}

QString relationText(const SourceRelation &relation)
{
    return QString("%1 (%2)").arg(relation.from.local(), listed(relation.columns));
}

QString relationKey(const SourceRelation &relation)
{
    return (QStringList{relation.from.text(), relation.to.text()} + texts(relation.columns)).join(QChar(0));
}

QString basisLabel(RelationBasis basis)
{
    switch (basis) {
    case RelationBasis::Declared: return Tr::tr("Declared");
    case RelationBasis::NamesAndValues: return Tr::tr("Names and values");
    case RelationBasis::Values: return Tr::tr("Values");
    }
    return {};
}

} // namespace

VaultSourcesPage::VaultSourcesPage(const Project &project, const Name &selected)
    : GridPage(
        Tr::tr("Sources"),
        Tr::tr("Tick the Sources of one source system. All their rows are read, to find keys and relations."),
        {{}, Tr::tr("Source"), Tr::tr("Connection"), Tr::tr("Columns")}),
      m_project(project)
{
    // A vault names one source system at a time, and each connection is likely one.
    const Source *first = m_project.source(selected);
    for (const Source &source : m_project.sources) {
        if (fillsVault(source.name))
            continue;
        first = first ? first : &source;
        if (source.connection == first->connection)
            m_ticked.insert(source.name);
    }
    addTickButtons();
}

bool VaultSourcesPage::fillsVault(const Name &source) const
{
    return std::ranges::any_of(m_project.loads, [&](const Load &load) {
        return load.pattern == Pattern::Vault && load.input() == source;
    });
}

Names VaultSourcesPage::sources() const
{
    Names names = namesOf(m_project.sources);
    names.removeIf([this](const Name &name) { return !m_ticked.contains(name); });
    return names;
}

QString VaultSourcesPage::answer() const
{
    return Tr::tr("%Ln source(s)", nullptr, int(m_ticked.size()));
}

QString VaultSourcesPage::pending() const
{
    return m_ticked.isEmpty() ? Tr::tr("Tick at least one Source.") : QString();
}

QList<GridRow> VaultSourcesPage::rows() const
{
    QList<GridRow> all;
    for (const Source &source : m_project.sources) {
        const QString note =
            fillsVault(source.name) ? Tr::tr("In the vault already") : listed(namesOf(source.columns));
        all.append({tickCell(m_ticked.contains(source.name), source.name.text()),
                    sourceCell(source.name.text()),
                    {.text = source.connection.text()},
                    {.text = note, .isMuted = true}});
    }
    return all;
}

void VaultSourcesPage::edit(int row, int, const GridCell &cell)
{
    if (cell.isTicked)
        m_ticked.insert(m_project.sources[row].name);
    else
        m_ticked.remove(m_project.sources[row].name);
}

SourceKeysPage::SourceKeysPage(const Document &document, const VaultSourcesPage &sources)
    : GridPage(Tr::tr("Keys"),
               Tr::tr("Each Source needs a business key: the columns that tell its rows apart. Click one to "
                      "change it."),
               {Tr::tr("Source"), Tr::tr("Business key"), Tr::tr("Found by"), Tr::tr("Evidence")}),
      m_document(document), m_sourcesPage(sources), m_notice(new Notice), m_job(new BackgroundJob(this))
{
    setColumnWidth(2, 130);
    setColumnWidth(3, 330);
    addBelow(m_notice);
    addBelow(new JobProgress(*m_job));
    connect(m_notice, &Notice::triggered, this, [this] { find(BackgroundJob::Start::Now); });
}

void SourceKeysPage::enter()
{
    if (std::exchange(m_sources, m_sourcesPage.sources()) != m_sourcesPage.sources()) {
        m_found = {};
        find(BackgroundJob::Start::Now);
    }
    refresh();
}

void SourceKeysPage::find(BackgroundJob::Start when)
{
    Project project = m_document.projectInForce();
    Names read = m_sources;
    for (Source source : m_document.project().sources) {
        const Load *load = hubLoadOf(project, source.name);
        if (m_sources.contains(source.name)) {
            source.key = m_chosenKeys.value(source.name, source.key);
        } else if (load) {
            source.key = businessKeyInputs(*project.table(load->into), *load);
            read.append(source.name);
        }
        project.put(source);
    }
    m_failure.reset();
    m_notice->clear();
    m_job->start([project, read](Job &job) { return findRelations(project, read, job); },
                 [this](const Result<SourceRelations> &found) {
                     if (found) {
                         m_found = *found;
                     } else {
                         m_failure = found.problem();
                         offerToTryAgain(*m_notice, *m_failure);
                     }
                     refresh();
                 },
                 when);
    refresh();
}

QString SourceKeysPage::answer() const
{
    const auto keys = std::ranges::count_if(m_found.keys.mid(0, m_sources.size()), &SourceKey::holds);
    return m_found.keys.isEmpty() ? QString() : Tr::tr("%Ln key(s)", nullptr, int(keys));
}

Problems SourceKeysPage::problems() const
{
    if (m_failure)
        return {*m_failure};
    Problems found;
    for (const SourceKey &key :
         m_job->isRunning() ? QList<SourceKey>() : m_found.keys.mid(0, m_sources.size())) {
        if (key.holds())
            continue;
        const QString message = key.columns.isEmpty()
                                    ? Tr::tr("%1 has no key, and will be left out. Choose one.")
                                    : Tr::tr("Rows of %1 share a key or lack one, which fails its "
                                             "satellite’s Load unless that deduplicates.");
        found.append({.message = message.arg(key.name.text()), .severity = Severity::Warning});
    }
    return found;
}

QString SourceKeysPage::pending() const
{
    return m_job->isRunning() ? Tr::tr("Reading the Sources…") : QString();
}

QString SourceKeysPage::evidenceFor(const SourceKey &key) const
{
    if (key.columns.isEmpty())
        return Tr::tr("No columns tell its %1 apart").arg(rowsText(key.rows));
    if (key.holds())
        return Tr::tr("Unique in %1").arg(rowsText(key.rows));
    return Tr::tr("%1 different in %2").arg(countText(key.distinct), rowsText(key.rows));
}

QList<GridRow> SourceKeysPage::rows() const
{
    QList<GridRow> all;
    for (const SourceKey &key : m_found.keys.mid(0, m_sources.size())) {
        const Names columns = m_job->isRunning() ? m_chosenKeys.value(key.name, key.columns) : key.columns;
        const bool isChosen = !m_chosenKeys.value(key.name).isEmpty();
        const QString basis =
            isChosen ? Tr::tr("You")
                     : basisLabel(key.isDeclared ? RelationBasis::Declared : RelationBasis::Values);
        all.append({sourceCell(key.name.text()),
                    {.kind = GridCell::Kind::Columns,
                     .text = listed(columns),
                     .options = texts(namesOf(m_document.project().source(key.name)->columns)),
                     .picked = columns,
                     .placeholder = Tr::tr("None")},
                    {.text = columns.isEmpty() ? QString() : basis, .isMuted = true},
                    columns == key.columns ? evidenceCell(evidenceFor(key), key.holds()) : GridCell()});
    }
    return all;
}

void SourceKeysPage::edit(int row, int, const GridCell &cell)
{
    m_chosenKeys.insert(m_sources[row], cell.picked);
    find(BackgroundJob::Start::AfterPause);
}

SourceRelationsPage::SourceRelationsPage(const SourceKeysPage &keys)
    : GridPage(
        Tr::tr("Relations"),
        Tr::tr("A Source’s relations become one link. An unticked one’s columns stay in its satellite."),
        {{}, Tr::tr("Columns"), Tr::tr("Hold the key of"), Tr::tr("Found by"), Tr::tr("Evidence")}),
      m_keysPage(keys)
{
    setColumnWidth(2, 200);
    setColumnWidth(3, 150);
    setColumnWidth(4, 250);
    addTickButtons();
}

QList<SourceRelation> SourceRelationsPage::offered() const
{
    QList<SourceRelation> relations = m_keysPage.found().relations;
    relations.removeIf(
        [this](const SourceRelation &each) { return !m_keysPage.sources().contains(each.from); });
    return relations;
}

SourceRelations SourceRelationsPage::accepted() const
{
    SourceRelations found{m_keysPage.found().keys, offered()};
    found.relations.removeIf(
        [this](const SourceRelation &each) { return m_unticked.contains(relationKey(each)); });
    return found;
}

QString SourceRelationsPage::answer() const
{
    return Tr::tr("%Ln relation(s)", nullptr, int(accepted().relations.size()));
}

QList<GridRow> SourceRelationsPage::rows() const
{
    QList<GridRow> all;
    for (const SourceRelation &relation : offered()) {
        all.append({tickCell(!m_unticked.contains(relationKey(relation)), relationText(relation)),
                    sourceCell(relationText(relation)),
                    sourceCell(relation.to.local()),
                    {.text = basisLabel(relation.basis), .isMuted = true},
                    evidenceCell(
                        Tr::tr("%1 of %2 found").arg(countText(relation.matched), countText(relation.filled)),
                        relation.matched == relation.filled)});
    }
    if (all.isEmpty())
        all.append({{}, {.text = Tr::tr("No relation was found."), .isMuted = true}, {}, {}, {}});
    return all;
}

void SourceRelationsPage::edit(int row, int, const GridCell &cell)
{
    const QString key = relationKey(offered()[row]);
    if (cell.isTicked)
        m_unticked.remove(key);
    else
        m_unticked.insert(key);
}

} // namespace starwright
