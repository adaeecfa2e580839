#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/forms/columncells.h"
#include "ui/forms/fields.h"
#include "ui/forms/sqleditor.h"
#include "wizards/additions.h"
#include "wizards/frame/gridpage.h"
#include "wizards/frame/wizard.h"
#include "wizards/vault/vaultstar.h"
#include "wizards/wizards.h"

#include <QLineEdit>

namespace starwright {

namespace {

GridCell tableCell(const QString &text, TableKind kind)
{
    const Look look = lookOf(kind);
    return {.text = text, .iconName = look.iconName, .iconToken = look.token};
}

/// What the Fact is about, and the Dimensions that this leads to.
class VaultDimensionsPage : public GridPage
{
public:
    VaultDimensionsPage(const Project &project, const Name &grain);

    VaultStar &star() { return m_star; }
    QString answer() const override;
    Problems problems() const override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;

    const Project &m_project;
    const QStringList m_versions = {Tr::tr("Current only"), Tr::tr("Full history")};
    VaultStar m_star;
};

VaultDimensionsPage::VaultDimensionsPage(const Project &project, const Name &grain)
    : GridPage(Tr::tr("Dimensions"),
               Tr::tr("Choose what the Fact counts. Each hub that it leads to becomes a Dimension, with its "
                      "satellites’ columns."),
               {{}, Tr::tr("Hub"), Tr::tr("Dimension"), Tr::tr("Versions"), Tr::tr("Satellites")}),
      m_project(project), m_star(proposeVaultStar(project, grain))
{
    QList<Table> grains = project.tables;
    grains.removeIf(std::not_fn(&Table::isHubOrLink));
    auto *choice = new ChoiceBox;
    choice->setOptions(Options{{{}, Tr::tr("No Fact, only Dimensions")}}
                           + optionsOf(project, namesOf(grains)),
                       grain.text());
    addField(Tr::tr("The Fact has a row for each"), choice);
    setColumnWidth(3, 150);
    addTickButtons();
    connect(choice, &QComboBox::activated, this, [this, choice] {
        const VaultStar earlier = std::exchange(m_star, proposeVaultStar(m_project, choice->key()));
        for (VaultDimension &dimension : m_star.dimensions) {
            if (const VaultDimension *same = earlier.dimensionOf(dimension.hub))
                dimension = *same;
        }
        refresh();
    });
}

QString VaultDimensionsPage::answer() const
{
    return Tr::tr("%Ln dimension(s)", nullptr,
                  int(std::ranges::count_if(m_star.dimensions, &VaultDimension::isTicked)));
}

Problems VaultDimensionsPage::problems() const
{
    const Objects objects = m_star.dimensionObjects(m_project);
    if (objects.isEmpty() && m_star.grain.isEmpty())
        return {{.message = Tr::tr("Choose a Fact, or tick a Dimension that the project lacks.")}};
    return problemsOfAdding(m_project, objects);
}

QList<GridRow> VaultDimensionsPage::rows() const
{
    using Kind = GridCell::Kind;
    QList<GridRow> all;
    for (const VaultDimension &each : m_star.dimensions) {
        QStringList satellites;
        for (const Table &satellite : satellitesOf(m_project, each.hub))
            satellites.append(satellite.name.local());
        GridCell name = tableCell(each.name.text(), TableKind::Dimension);
        name.kind = each.exists ? Kind::Fixed : Kind::Text;
        name.isMuted = !each.isTicked;
        all.append({tickCell(each.isTicked, each.hub.text()),
                    tableCell(each.hub.local(), TableKind::Hub),
                    name,
                    {.kind = each.exists ? Kind::Fixed : Kind::Choice,
                     .text = m_versions[each.keepsHistory],
                     .options = m_versions,
                     .isMuted = each.exists || !each.isTicked},
                    {.text = each.exists ? Tr::tr("In the project already") : satellites.join(", "),
                     .isMuted = true}});
    }
    return all;
}

void VaultDimensionsPage::edit(int row, int column, const GridCell &cell)
{
    VaultDimension &dimension = m_star.dimensions[row];
    if (column == 0)
        dimension.isTicked = cell.isTicked;
    else if (column == 2)
        dimension.name = cell.text.trimmed();
    else
        dimension.keepsHistory = cell.text == m_versions.last();
}

/// The Fact's columns, and the SQL that gathers them.
class VaultFactPage : public GridPage
{
public:
    VaultFactPage(const Project &project, VaultStar &star);

    Objects objects() const { return m_star.dimensionObjects(m_project) + m_star.factObjects(m_project); }
    QString answer() const override { return m_star.factName.local(); }
    Problems problems() const override { return problemsOfAdding(m_project, objects()); }
    void enter() override;

private:
    QList<GridRow> rows() const override;
    void edit(int row, int column, const GridCell &cell) override;
    void refresh() override;
    QString originOf(const VaultFactColumn &each) const;

    const Project &m_project;
    VaultStar &m_star;
    QLineEdit *m_name = new QLineEdit;
    ChoiceBox *m_snapshot = new ChoiceBox;
    SqlEditor *m_sql = new SqlEditor;
};

VaultFactPage::VaultFactPage(const Project &project, VaultStar &star)
    : GridPage(Tr::tr("Fact"),
               Tr::tr("A Transformation gathers the vault’s current rows for the Fact. You can edit its SQL "
                      "afterwards."),
               {{}, Tr::tr("Column"), Tr::tr("Type"), Tr::tr("Measure"), Tr::tr("From")}),
      m_project(project), m_star(star)
{
    addField(Tr::tr("Name"), m_name);
    addField(Tr::tr("Snapshot column"), m_snapshot);
    setColumnWidth(1, 170);
    setColumnWidth(2, 170);
    setColumnWidth(3, 120);
    m_sql->setReadOnly(true);
    addBelow(labelled(Tr::tr("SQL"), m_sql), 1);
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_star.factName = text.trimmed();
        refresh();
    });
    connect(m_snapshot, &QComboBox::activated, this, [this](int index) {
        m_star.snapshot = index - 1;
        refresh();
    });
}

void VaultFactPage::enter()
{
    Options dates = {{"-1", Tr::tr("None")}};
    for (const VaultFactColumn &date : std::as_const(m_star.dates))
        dates.append({QString::number(dates.size() - 1), originOf(date)});
    m_snapshot->setOptions(dates, QString::number(m_star.snapshot));
    m_name->setText(m_star.factName.text());
    for (QWidget *control : std::initializer_list<QWidget *>{m_name, m_snapshot, m_sql})
        control->parentWidget()->setVisible(!m_star.grain.isEmpty());
    refresh();
}

void VaultFactPage::refresh()
{
    if (const Objects fact = m_star.factObjects(m_project); !fact.isEmpty())
        m_sql->setSql(std::get<Transformation>(fact.first()).sql);
    GridPage::refresh();
}

QString VaultFactPage::originOf(const VaultFactColumn &each) const
{
    if (!each.column.isReference()) {
        const Name &table = each.satellite.isEmpty() ? m_star.stops[each.stop].table : each.satellite;
        return QString("%1 (%2)").arg(texts(each.from).join(" × "), table.local());
    }
    QStringList path;
    for (qsizetype stop = each.stop; stop >= 0; stop = m_star.stops[stop].before)
        path.prepend(m_star.stops[stop].role);
    return path.join(" → ");
}

QList<GridRow> VaultFactPage::rows() const
{
    if (m_star.grain.isEmpty())
        return {{{},
                 {},
                 {},
                 {},
                 {.text = Tr::tr("There is no Fact. Finish adds the Dimensions."), .isMuted = true}}};
    QStringList measures;
    for (const Choice<Measure> &measure : choices<Measure>())
        measures.append(measure.label);
    QList<GridRow> all;
    for (const VaultFactColumn &each : std::as_const(m_star.columns)) {
        Column column = each.column;
        const VaultDimension *dimension = m_star.dimensionOf(column.references);
        const bool lacksDimension = column.isReference() && !dimension;
        if (dimension)
            column.references = dimension->name;
        GridRow row = {lacksDimension ? GridCell() : tickCell(each.isTicked, column.name.text()),
                       nameCell(column),
                       lacksDimension ? GridCell{.text = Tr::tr("No Dimension")} : typeCell(column),
                       {},
                       {.text = originOf(each), .isMuted = true}};
        row[2].kind = GridCell::Kind::Fixed;
        if (column.type.isNumber() && !column.isReference())
            row[3] = {.kind = GridCell::Kind::Choice, .text = labelOf(column.measure), .options = measures};
        for (GridCell &cell : row)
            cell.isMuted = cell.isMuted || lacksDimension || !each.isTicked;
        all.append(row);
    }
    return all;
}

void VaultFactPage::edit(int row, int column, const GridCell &cell)
{
    VaultFactColumn &each = m_star.columns[row];
    if (column == 0)
        each.isTicked = cell.isTicked;
    else if (column == 3)
        each.column.measure = choices<Measure>()[cell.options.indexOf(cell.text)].value;
    else if (!cell.text.trimmed().isEmpty())
        each.column.name = cell.text.trimmed();
}

} // namespace

QDialog *vaultStarWizard(Document &document, const Name &selected, QWidget *parent)
{
    const Project &project = document.project();
    const Table *grain = project.table(selected);
    if (grain && !grain->isHubOrLink())
        grain = project.parentOf(*grain);
    auto *dimensions = new VaultDimensionsPage(project, grain ? grain->name : proposeGrain(project));
    auto *fact = new VaultFactPage(project, dimensions->star());
    const auto finish = [&document, fact] {
        const Objects objects = fact->objects();
        document.apply(Tr::tr("Add Star from Vault"), putting(document.project(), objects));
        document.select({ObjectKind::Table, std::get<Load>(objects.last()).into});
    };
    Look look = lookOf(TableKind::Fact);
    look.label = Tr::tr("Star from Vault");
    return new Wizard(look, {dimensions, fact}, finish, parent);
}

} // namespace starwright
