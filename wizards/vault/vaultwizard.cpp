#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/forms/fields.h"
#include "wizards/frame/wizard.h"
#include "wizards/vault/relationpages.h"
#include "wizards/vault/vaultplan.h"
#include "wizards/wizards.h"

#include <QLineEdit>

namespace starwright {

namespace {

/// The hubs, links and satellites, to untick and rename.
class VaultTablesPage : public GridPage
{
public:
    VaultTablesPage(const Project &project, const SourceKeysPage &keys, const SourceRelationsPage &relations);

    const VaultPlan &plan() const { return m_plan; }
    QString answer() const override;
    Problems problems() const override { return m_problems; }
    void enter() override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    void refresh() override;
    QString contentsOf(qsizetype index) const;

    const Project &m_project;
    const SourceKeysPage &m_keysPage;
    const SourceRelationsPage &m_relationsPage;
    VaultPlan m_plan;
    /// The parts that the rows show: each Source's together.
    QList<qsizetype> m_shown;
    Problems m_problems;
    QLineEdit *m_schema = new QLineEdit;
    QLineEdit *m_system = new QLineEdit;
    ChoiceBox *m_hash = new ChoiceBox;
};

VaultTablesPage::VaultTablesPage(const Project &project, const SourceKeysPage &keys,
                                 const SourceRelationsPage &relations)
    : GridPage(Tr::tr("Vault"),
               Tr::tr("Each table gets a Load. Give a hub the name of one that you have, and it adds its "
                      "keys to that one."),
               {{}, Tr::tr("Kind"), Tr::tr("Name"), Tr::tr("From"), Tr::tr("Holds")}),
      m_project(project), m_keysPage(keys), m_relationsPage(relations)
{
    if (const auto hub = std::ranges::find(project.tables, TableKind::Hub, &Table::kind);
        hub != project.tables.end())
        m_plan = {.schema = hub->name.schema(), .hash = hub->hash};
    m_schema->setText(m_plan.schema);
    m_hash->setOptions(field::among({HashAlgorithm::Sha256, HashAlgorithm::Md5}, m_plan.hash),
                       keyOf(m_plan.hash));
    addField(Tr::tr("Schema"), m_schema);
    addField(Tr::tr("Source System"), m_system);
    addField(Tr::tr("Hash"), m_hash);
    setColumnWidth(1, 110);
    setColumnWidth(2, 210);
    setColumnWidth(3, 160);
    for (QLineEdit *line : {m_schema, m_system})
        connect(line, &QLineEdit::textEdited, this, &VaultTablesPage::refresh);
    connect(m_hash, &QComboBox::activated, this, &VaultTablesPage::refresh);
}

void VaultTablesPage::enter()
{
    const Names &sources = m_keysPage.sources();
    if (!m_system->isModified())
        m_system->setText(m_project.source(sources.first())->connection.text());
    QList<VaultPart> parts = proposeVault(m_project, sources, m_relationsPage.accepted());
    m_shown.clear();
    for (qsizetype index = 0; index < parts.size(); ++index) {
        VaultPart &part = parts[index];
        const auto earlier = std::ranges::find_if(m_plan.parts, [&](const VaultPart &each) {
            return each.source == part.source && each.role == part.role && each.isLoaded == part.isLoaded;
        });
        if (earlier != m_plan.parts.end()) {
            part.name = earlier->name;
            part.isTicked = earlier->isTicked;
        }
        if (!part.isLoaded)
            m_shown.append(index);
    }
    std::ranges::stable_sort(m_shown, {},
                             [&](qsizetype index) { return sources.indexOf(parts[index].source); });
    m_plan.parts = parts;
    refresh();
}

void VaultTablesPage::refresh()
{
    m_plan.schema = m_schema->text().trimmed();
    m_plan.sourceSystem = m_system->text().trimmed();
    m_plan.hash = choices<HashAlgorithm>()[m_hash->currentIndex()].value;
    m_problems = m_plan.problems(m_project);
    GridPage::refresh();
}

QString VaultTablesPage::answer() const
{
    const auto count =
        std::ranges::count_if(m_shown, [this](qsizetype index) { return m_plan.isIncluded(index); });
    return Tr::tr("%Ln table(s)", nullptr, int(count));
}

QString VaultTablesPage::contentsOf(qsizetype index) const
{
    const VaultPart &part = m_plan.parts[index];
    if (part.isTicked && !m_plan.isIncluded(index))
        return Tr::tr("Left out, as it needs an unticked table");
    if (m_plan.sharedHub(m_project, index))
        return Tr::tr("More keys for the hub that you have");
    if (part.columns.isEmpty())
        return Tr::tr("When each key of %1 came and went").arg(m_plan.tableName(part.parent).local());
    QStringList names;
    for (const VaultPart::Taken &taken : part.columns)
        names.append(taken.hub < 0 ? taken.column.name.text() : m_plan.tableName(taken.hub).local());
    return names.join(", ");
}

QList<GridRow> VaultTablesPage::rows() const
{
    QList<GridRow> all;
    for (const qsizetype index : m_shown) {
        const VaultPart &part = m_plan.parts[index];
        const bool isOut = !m_plan.isIncluded(index);
        const Look look = lookOf(part.kind());
        const auto problem = std::ranges::find(
            m_problems, ObjectRef{ObjectKind::Table, m_plan.tableName(index)}, &Problem::object);
        all.append({tickCell(part.isTicked, part.name.text()),
                    {.text = look.label,
                     .iconName = look.iconName,
                     .iconToken = isOut ? Token::Muted : look.token,
                     .isMuted = isOut},
                    {.kind = GridCell::Kind::Text,
                     .text = part.name.text(),
                     .isMuted = isOut,
                     .problem = problem == m_problems.end() ? QString() : problem->message},
                    {.text = part.source.local(), .isMuted = isOut},
                    {.text = contentsOf(index), .isMuted = true}});
    }
    return all;
}

void VaultTablesPage::edit(int row, int column, const GridCell &cell)
{
    VaultPart &part = m_plan.parts[m_shown[row]];
    if (column == 0)
        part.isTicked = cell.isTicked;
    else if (!cell.text.trimmed().isEmpty())
        part.name = cell.text.trimmed();
}

} // namespace

QDialog *vaultWizard(Document &document, const Name &source, QWidget *parent)
{
    auto *sources = new VaultSourcesPage(document.project(), source);
    auto *keys = new SourceKeysPage(document, *sources);
    auto *relations = new SourceRelationsPage(*keys);
    auto *tables = new VaultTablesPage(document.project(), *keys, *relations);
    const auto finish = [&document, tables] {
        const Objects objects = tables->plan().objects(document.project());
        document.apply(Tr::tr("Add Data Vault"), putting(document.project(), objects));
        document.selectPackage(std::get<Load>(objects.last()).package);
    };
    Look look = lookOf(TableKind::Hub);
    look.label = Tr::tr("Data Vault");
    return new Wizard(look, {sources, keys, relations, tables}, finish, parent);
}

} // namespace starwright
