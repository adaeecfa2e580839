#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/editgrid.h"
#include "ui/problems/noticelist.h"
#include "wizards/frame/wizard.h"
#include "wizards/source/columnuses.h"
#include "wizards/source/plannedsource.h"
#include "wizards/source/sourcechanges.h"
#include "wizards/wizards.h"

#include <QBoxLayout>

namespace starwright {

namespace {

QString typeWithFormat(const Column &column)
{
    return column.format.isEmpty() ? column.type.toString() : column.type.toString() + u' ' + column.format;
}

QString readFromText(const Name &heading)
{
    return Tr::tr("Read it from %1").arg(heading.text());
}

/// Lists how a Source's file or table has changed, and what each change touches.
class RefreshPage : public WizardPage
{
public:
    RefreshPage(Document &document, const Source &source);

    QString title() const override { return Tr::tr("Refresh %1").arg(m_source.name.text()); }
    QString purpose() const override
    {
        return Tr::tr(
            "How its columns differ now. Finish applies the ticked changes to the Source, and alters no "
            "Table.");
    }
    Problems problems() const override { return m_failure ? Problems{*m_failure} : Problems(); }
    QString pending() const override { return m_reading.isRunning() ? Tr::tr("Reading…") : QString(); }

    Source refreshed() const { return m_changes.appliedTo(m_source); }

private:
    enum GridColumnIndex { Tick, Change, ColumnName, Remedy, Affected };

    void read();
    void edit(int row, int column, const GridCell &cell);
    GridRow rowOf(const ColumnChange &change) const;
    ColumnUses usesOf(const ColumnChange &change) const;
    void showChanges();
    void showUses();

    Document &m_document;
    const Source m_source;
    SourceChanges m_changes;
    std::optional<Problem> m_failure;
    BackgroundJob m_reading{this};
    NoticeList *m_notices = new NoticeList;
    EditGrid *m_grid =
        new EditGrid({{}, Tr::tr("Change"), Tr::tr("Column"), Tr::tr("What to do"), Tr::tr("Affects")});
    Label *m_usesTitle = new Label({}, FontRole::Strong);
    Label *m_uses = new Label;
    EmptyState *m_same = new EmptyState;
};

RefreshPage::RefreshPage(Document &document, const Source &source) : m_document(document), m_source(source)
{
    m_uses->setWordWrap(true);
    m_uses->setAlignment(Qt::AlignTop);
    m_uses->setMinimumHeight(3 * m_uses->fontMetrics().lineSpacing());
    m_notices->layout()->setContentsMargins({});
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::s);
    layout->addWidget(new JobProgress(m_reading));
    layout->addWidget(m_notices);
    layout->addWidget(m_grid, 1);
    layout->addWidget(m_same, 1);
    layout->addWidget(m_usesTitle);
    layout->addWidget(m_uses);
    setFocusProxy(m_grid);
    connect(m_grid, &EditGrid::cellEdited, this, &RefreshPage::edit);
    connect(m_grid, &EditGrid::currentRowChanged, this, &RefreshPage::showUses);
    read();
}

void RefreshPage::read()
{
    m_failure.reset();
    m_reading.start([project = m_document.projectInForce(),
                     source = m_source](Job &job) { return findSourceChanges(project, source, job); },
                    [this](const Result<SourceChanges> &changes) {
                        if (changes)
                            m_changes = *changes;
                        else
                            m_failure = changes.problem();
                        showChanges();
                        m_grid->setCurrentIndex(m_grid->model()->index(0, Tick));
                    });
    showChanges();
}

void RefreshPage::edit(int row, int column, const GridCell &cell)
{
    ColumnChange &change = m_changes.columns[row];
    if (column == Tick) {
        change.isTicked = cell.isTicked;
    } else {
        change.renamedTo = {};
        change.isTicked = true;
        for (const ColumnChange &other : std::as_const(m_changes.columns)) {
            if (other.kind == ColumnChange::Kind::Added && cell.text == readFromText(headingOf(other.after)))
                change.renamedTo = headingOf(other.after);
        }
    }
    showChanges();
}

ColumnUses RefreshPage::usesOf(const ColumnChange &change) const
{
    return usesOfColumn(m_document.project(), m_source.name,
                        (change.kind == ColumnChange::Kind::Added ? change.after : change.before).name);
}

GridRow RefreshPage::rowOf(const ColumnChange &change) const
{
    const Name name = (change.kind == ColumnChange::Kind::Added ? change.after : change.before).name;
    const auto kindCell = [](const QString &text, Mark like) {
        return GridCell{.text = text, .iconName = lookOf(like).iconName, .iconToken = lookOf(like).token};
    };
    GridRow row = {{.kind = GridCell::Kind::Tick, .isTicked = change.isTicked, .placeholder = name.text()},
                   {},
                   {.text = name.text()},
                   {}};
    switch (change.kind) {
    case ColumnChange::Kind::Added:
        row[Change] = kindCell(Tr::tr("Added"), Mark::Insert);
        row[Remedy].text = Tr::tr("Add it as %1").arg(typeWithFormat(change.after));
        if (m_changes.isNewName(change)) {
            row[Tick] = {};
            row[Remedy] = {.text = Tr::tr("Nothing: it is a new name"), .isMuted = true};
        }
        break;
    case ColumnChange::Kind::Retyped:
        row[Change] = kindCell(Tr::tr("Retyped"), Mark::Update);
        row[Remedy].text = typeWithFormat(change.before) + " → " + typeWithFormat(change.after);
        break;
    case ColumnChange::Kind::Missing:
        row[Change] = kindCell(Tr::tr("Missing"), Mark::Delete);
        row[Remedy].options = {Tr::tr("Remove it")};
        for (const ColumnChange &other : m_changes.columns) {
            if (other.kind == ColumnChange::Kind::Added)
                row[Remedy].options << readFromText(headingOf(other.after));
        }
        row[Remedy].kind = row[Remedy].options.size() > 1 ? GridCell::Kind::Choice : GridCell::Kind::Fixed;
        row[Remedy].text =
            change.renamedTo.isEmpty() ? row[Remedy].options.first() : readFromText(change.renamedTo);
        break;
    }

    const ColumnUses uses = usesOf(change);
    QStringList counts;
    if (!uses.transformations.isEmpty())
        counts << Tr::tr("%n Transformation(s)", nullptr, int(uses.transformations.size()));
    if (!uses.loads.isEmpty())
        counts << Tr::tr("%n Load(s)", nullptr, int(uses.loads.size()));
    if (!uses.tableColumns.isEmpty())
        counts << Tr::tr("%n Table column(s)", nullptr, int(uses.tableColumns.size()));
    return row << GridCell{.text = counts.isEmpty() ? Tr::tr("Nothing") : counts.join(", "),
                           .isMuted = counts.isEmpty()};
}

void RefreshPage::showChanges()
{
    QList<GridRow> rows;
    for (const ColumnChange &change : std::as_const(m_changes.columns))
        rows.append(rowOf(change));
    m_grid->setRows(rows);
    m_grid->setVisible(!rows.isEmpty());
    m_same->setVisible(rows.isEmpty());
    if (m_failure || m_reading.isRunning())
        m_same->setContent({}, {});
    else
        m_same->setContent("check-circle", Tr::tr("No column was added, is missing or needs another type."));

    QList<Message> messages;
    if (m_failure)
        messages.append(
            {Tone::Error, m_failure->message, m_failure->details, Tr::tr("Try Again"), [this] { read(); }});
    for (const QString &doubt : std::as_const(m_changes.doubts))
        messages.append(
            {Tone::Warning, Tr::tr("%1 It is read as text until the Source’s settings decide.").arg(doubt)});
    m_notices->setMessages(messages);
    showUses();
    emit changed();
}

void RefreshPage::showUses()
{
    const int row = m_grid->currentIndex().row();
    m_usesTitle->setVisible(row >= 0);
    m_uses->setVisible(row >= 0);
    if (row < 0)
        return;
    const ColumnUses uses = usesOf(m_changes.columns[row]);
    QStringList lines;
    if (!uses.transformations.isEmpty())
        lines << Tr::tr("Transformations: %1").arg(listed(uses.transformations));
    if (!uses.loads.isEmpty())
        lines << Tr::tr("Loads: %1").arg(listed(uses.loads));
    if (!uses.tableColumns.isEmpty())
        lines << Tr::tr("Table columns: %1").arg(listed(uses.tableColumns));
    m_usesTitle->setText(Tr::tr("What depends on %1").arg(m_grid->rows()[row][ColumnName].text));
    m_uses->setText(lines.isEmpty() ? Tr::tr("No Transformation or Load uses it.") : lines.join(u'\n'));
}

} // namespace

QDialog *refreshWizard(Document &document, const Name &source, QWidget *parent)
{
    auto *page = new RefreshPage(document, *document.project().source(source));
    const auto finish = [&document, page, source] {
        document.apply(Tr::tr("Refresh %1").arg(source.text()),
                       putting(document.project(), {page->refreshed()}));
    };
    auto *wizard =
        new Wizard({Token::Source, "arrow-repeat", Tr::tr("Refresh Source")}, {page}, finish, parent);
    wizard->resize(QSize(theme::scaled(960), theme::scaled(560)).boundedTo(wizard->size()));
    return wizard;
}

} // namespace starwright
