#include "ui/savedtests/directivegrid.h"

#include "model/tr.h"
#include "ui/forms/editgrid.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace starwright {
namespace {

bool statesRows(const Directive &directive)
{
    return directive.kind() == DirectiveKind::Given || directive.kind() == DirectiveKind::ExpectRows;
}

QString hintOfDirective(const Directive &directive)
{
    switch (directive.kind()) {
    case DirectiveKind::Given:
        return Tr::tr("The Source has these rows from here on. Type NULL for no value; a column that is left "
                      "out is NULL too.");
    case DirectiveKind::ExpectRows:
        return Tr::tr(
            "It must have just these rows, in any order. Columns that are left out are not compared.");
    case DirectiveKind::ExpectCounts: return Tr::tr("The last run must have had these counts.");
    case DirectiveKind::Run:
        return Tr::tr(
            "Loads, Tables or packages, or none for all; then the time and any options of the command line.");
    default: return {};
    }
}

/// What is typed is the value, bars and all, unless it is NULL or in quotes.
ScenarioCell typedScenarioCell(const QString &text)
{
    const ScenarioRow row = parseScenarioRow(text);
    return row.size() == 1 ? row.first() : text.trimmed();
}

QHash<std::pair<int, qsizetype>, QString> problemsOfCells(const ScenarioFindings &findings)
{
    QHash<std::pair<int, qsizetype>, QString> problems;
    for (const ScenarioFinding &finding : findings) {
        if (finding.rows.isEmpty())
            problems.insert({finding.line, 0}, finding.message);
        for (const RowDifference &row : finding.rows) {
            if (row.found.isEmpty())
                problems.insert({row.line, 0}, Tr::tr("No such row was found."));
            for (const qsizetype cell : row.cells)
                problems.insert({row.line, cell}, Tr::tr("Found: %1").arg(writtenCell(row.found[cell])));
        }
    }
    return problems;
}

} // namespace

QString titleOfDirective(const Directive &directive)
{
    switch (directive.kind()) {
    case DirectiveKind::Given: return Tr::tr("Given %1").arg(directive.argument);
    case DirectiveKind::Run: return Tr::tr("Run");
    case DirectiveKind::ExpectCounts: return Tr::tr("Expect counts");
    default: return directive.verb == "expect" ? Tr::tr("Expect %1").arg(directive.argument) : directive.verb;
    }
}

DirectiveGrid::DirectiveGrid(QWidget *parent)
    : Panel(Token::Surface, {}, parent), m_body(new QVBoxLayout(this)),
      m_title(new Label({}, FontRole::Section)), m_hint(new Label({}, FontRole::Label, Token::Muted)),
      m_addRow(makeButton(Tr::tr("Add Row"), ButtonLook::Quiet, "plus-lg")),
      m_removeRow(makeButton(Tr::tr("Remove Row"), ButtonLook::Quiet, "dash-lg")),
      m_chooseColumns(makeButton(Tr::tr("Columns"), ButtonLook::Quiet, "layout-three-columns")),
      m_columnsMenu(new QMenu(this)), m_line(new QLineEdit)
{
    m_title->setElided(true);
    m_hint->setElided(true);
    m_line->setAccessibleName(Tr::tr("Line"));
    m_line->setFont(theme::font(FontRole::Code));
    m_chooseColumns->setMenu(m_columnsMenu);
    QPushButton *remove = makeButton(Tr::tr("Remove Step"), ButtonLook::Quiet, "trash");
    auto *bar = new QHBoxLayout;
    bar->addWidget(m_title, 1);
    for (QPushButton *button : {m_addRow, m_removeRow, m_chooseColumns, remove}) {
        button->setAutoDefault(false);
        bar->addWidget(button);
    }
    m_body->setContentsMargins(space::l, space::s, space::l, space::m);
    m_body->setSpacing(space::s);
    m_body->addLayout(bar);
    m_body->addWidget(m_hint);
    m_body->addWidget(m_line);
    m_body->addStretch();

    connect(m_addRow, &QPushButton::clicked, this, &DirectiveGrid::addRow);
    connect(m_removeRow, &QPushButton::clicked, this, &DirectiveGrid::removeRow);
    connect(remove, &QPushButton::clicked, this, &DirectiveGrid::removalRequested);
    connect(m_columnsMenu, &QMenu::aboutToShow, this, &DirectiveGrid::fillColumnsMenu);
    connect(m_line, &QLineEdit::editingFinished, this, &DirectiveGrid::finishEditing);
}

ScenarioRows DirectiveGrid::shownRows() const
{
    if (statesRows(m_directive))
        return ScenarioRows::of(m_directive);
    if (m_directive.kind() != DirectiveKind::ExpectCounts)
        return {};
    ScenarioRows counts{{}, {ScenarioRow()}};
    for (const auto &[label, number] : m_directive.counts()) {
        counts.heading.append(label);
        counts.rows.first().append(number);
    }
    return counts;
}

void DirectiveGrid::showDirective(const Directive &directive, const Names &columns,
                                  const ScenarioFindings &findings)
{
    const bool isOther = directive.line != m_directive.line;
    const bool hasOtherLine = isOther || directive.lines().first() != m_directive.lines().first();
    m_directive = directive;
    m_columns = columns;
    const ScenarioRows stated = shownRows();
    const bool hasGrid = statesRows(directive) || directive.kind() == DirectiveKind::ExpectCounts;
    m_title->setText(titleOfDirective(directive));
    m_hint->setText(hasGrid || directive.body.isEmpty() ? hintOfDirective(directive)
                                                        : directive.body.join(" · "));
    m_addRow->setVisible(statesRows(directive));
    m_addRow->setEnabled(!stated.heading.isEmpty());
    m_removeRow->setVisible(statesRows(directive));
    m_removeRow->setEnabled(!stated.rows.isEmpty());
    m_chooseColumns->setVisible(hasGrid);
    // A name that the project does not have can be put right only here.
    m_line->setVisible(!hasGrid || columns.isEmpty());
    if (hasOtherLine)
        m_line->setText(directive.lines().first());
    if (!m_grid || isOther || stated.heading != m_heading)
        makeGrid(stated.heading);
    m_grid->setVisible(hasGrid);

    const auto problems = problemsOfCells(findings);
    QList<GridRow> rows;
    for (const ScenarioRow &row : stated.rows) {
        const int line = directive.bodyLines.value(rows.size() + 1, directive.line);
        GridRow &cells = rows.emplace_back();
        for (qsizetype column = 0; column < stated.heading.size(); ++column) {
            cells.append({.kind = GridCell::Kind::Text,
                          .text = writtenCell(row.value(column)),
                          .isMuted = !row.value(column),
                          .problem = problems.value({line, column})});
            const int width = fontMetrics().horizontalAdvance(cells.last().text) + 2 * space::xl;
            m_grid->setColumnWidth(
                int(column), std::max(m_grid->columnWidth(int(column)), std::min(width, theme::scaled(280))));
        }
    }
    m_grid->setRows(rows);
}

void DirectiveGrid::makeGrid(const Names &heading)
{
    if (m_grid) {
        m_grid->disconnect(this);
        m_grid->hide();
        m_grid->deleteLater();
    }
    m_heading = heading;
    m_grid = new EditGrid(texts(heading));
    m_grid->setAccessibleName(Tr::tr("Rows"));
    m_grid->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    m_grid->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_grid->horizontalHeader()->setSectionResizeMode(QHeaderView::Interactive);
    for (int column = 0; column < heading.size(); ++column)
        m_grid->setColumnWidth(column,
                               fontMetrics().horizontalAdvance(heading[column].text()) + 2 * space::xl);
    m_grid->horizontalHeader()->setStretchLastSection(true);
    m_body->insertWidget(m_body->count() - 1, m_grid, 1);
    connect(m_grid, &EditGrid::cellEdited, this, [this](int row, int column, const GridCell &cell) {
        change([&](ScenarioRows &stated) {
            stated.rows[row].resize(stated.heading.size());
            stated.rows[row][column] = typedScenarioCell(cell.text);
        });
    });
}

void DirectiveGrid::showLine(int line)
{
    if (const qsizetype row = m_directive.bodyLines.indexOf(line) - 1; row >= 0 && m_grid)
        m_grid->setCurrentIndex(m_grid->model()->index(int(row), 0));
}

void DirectiveGrid::finishEditing()
{
    if (m_grid)
        m_grid->finishEditing();
    if (!m_line->isModified())
        return;
    m_line->setModified(false);
    const QList<Directive> typed = parseScenario({}, m_line->text());
    if (typed.isEmpty()) {
        m_line->setText(m_directive.lines().first());
        return;
    }
    Directive directive = m_directive;
    directive.verb = typed.first().verb;
    directive.argument = typed.first().argument;
    emit edited(directive);
}

void DirectiveGrid::change(const std::function<void(ScenarioRows &)> &edit)
{
    ScenarioRows stated = shownRows();
    edit(stated);
    Directive directive = m_directive;
    if (statesRows(directive)) {
        directive.body = stated.body();
    } else {
        QList<std::pair<QString, QString>> counts;
        for (qsizetype column = 0; column < stated.heading.size(); ++column)
            counts.append({stated.heading[column].text(),
                           QString::number(stated.rows[0][column].value_or(QString()).toLongLong())});
        directive.setCounts(counts);
    }
    emit edited(directive);
}

void DirectiveGrid::fillColumnsMenu()
{
    finishEditing();
    m_columnsMenu->clear();
    Names offered = m_columns;
    for (const Name &name : std::as_const(m_heading)) {
        if (!offered.contains(name))
            offered.append(name);
    }
    for (const Name &name : std::as_const(offered)) {
        QAction *action =
            m_columnsMenu->addAction(QString(name.text()).replace(u'&', "&&"), this, [this, name] {
                change([&](ScenarioRows &stated) {
                    const qsizetype place = stated.heading.indexOf(name);
                    for (ScenarioRow &row : stated.rows) {
                        row.resize(stated.heading.size() + (place < 0 ? 1 : 0));
                        if (place >= 0)
                            row.removeAt(place);
                    }
                    if (place < 0)
                        stated.heading.append(name);
                    else
                        stated.heading.removeAt(place);
                });
            });
        action->setCheckable(true);
        action->setChecked(m_heading.contains(name));
        action->setEnabled(m_heading != Names{name});
    }
}

void DirectiveGrid::addRow()
{
    finishEditing();
    // A copy of the current row needs less typing than an empty one.
    const int current = m_grid->currentIndex().row();
    change([current](ScenarioRows &stated) {
        stated.rows.append(stated.rows.value(current, ScenarioRow(stated.heading.size())));
    });
    m_grid->setFocus();
    m_grid->activate(int(m_grid->rows().size()) - 1, 0);
}

void DirectiveGrid::removeRow()
{
    finishEditing();
    const int current = m_grid->currentIndex().row();
    change([current](ScenarioRows &stated) {
        stated.rows.removeAt(current < 0 ? stated.rows.size() - 1 : current);
    });
}

} // namespace starwright
