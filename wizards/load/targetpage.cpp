#include "wizards/load/targetpage.h"

#include "model/graph.h"
#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/form.h"
#include "ui/results/rowpreview.h"
#include "wizards/frame/optioncard.h"
#include "wizards/frame/wizard.h"
#include "wizards/load/loadproposal.h"
#include "wizards/naming.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLineEdit>
#include <QRadioButton>

namespace starwright {

namespace {

Names keyedTablesOf(const Project &project)
{
    QList<Table> tables = project.tables;
    tables.removeIf(std::not_fn(&Table::isKeyed));
    return namesOf(tables);
}

} // namespace

TargetPage::TargetPage(Document &document, const Name &input, const Name &table)
    : m_document(document), m_input(new ChoiceBox), m_kinds(new QButtonGroup(this)), m_name(new QLineEdit),
      m_existing(new ChoiceBox), m_nameProblem(new Remark), m_preview(new RowPreview)
{
    const Project &project = document.project();
    Names inputs = project.nodeNames();
    for (Name &name : inputs)
        name = readNameOf(project, name);
    m_input->setOptions(optionsOf(project, inputs),
                        readNameOf(project, input.isEmpty() ? proposeInput(project) : input).text());
    m_existing->setOptions(optionsOf(project, keyedTablesOf(project)),
                           (table.isEmpty() ? keyedTablesOf(project).value(0) : table).text());
    setFocusProxy(m_input);

    auto *fields = new QGridLayout;
    fields->setHorizontalSpacing(space::m);
    fields->setVerticalSpacing(space::xs);
    fields->setColumnStretch(0, 1);
    fields->setColumnStretch(2, 1);
    fields->addWidget(labelled(Tr::tr("Input"), m_input), 0, 0);
    auto *arrow = new QVBoxLayout;
    arrow->setContentsMargins(0, 0, 0, theme::scaled(6));
    arrow->addWidget(new IconLabel({Token::Muted, "arrow-right"}), 0, Qt::AlignBottom);
    fields->addLayout(arrow, 0, 1);
    fields->addWidget(labelled(Tr::tr("Name of the new Table"), m_name), 0, 2);
    fields->addWidget(labelled(Tr::tr("Table"), m_existing), 0, 2);
    fields->addWidget(m_nameProblem, 1, 2);

    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::l);
    layout->addLayout(fields);
    layout->addLayout(makeCards());
    layout->addWidget(labelled(Tr::tr("Rows of the input"), framed(m_preview)), 1);

    connect(m_input, &QComboBox::activated, this, &TargetPage::takeInput);
    connect(m_existing, &QComboBox::activated, this, &TargetPage::showNameProblem);
    connect(m_kinds, &QButtonGroup::idClicked, this, [this] {
        m_isKindChosen = true;
        takeKind();
    });
    connect(m_name, &QLineEdit::textEdited, this, [this] {
        m_isNameTyped = true;
        m_nameProblem->setText({});
        emit changed();
    });
    connect(m_name, &QLineEdit::editingFinished, this, &TargetPage::showNameProblem);
    if (keyedTablesOf(project).contains(table)) {
        m_isKindChosen = true;
        m_kinds->button(Existing)->setChecked(true);
    }
    takeInput();
}

Name TargetPage::input() const
{
    return m_input->key();
}

Table TargetPage::target() const
{
    if (m_kinds->checkedId() == Existing)
        return *m_document.project().table(m_existing->key());
    return {.name = m_name->text().trimmed(),
            .kind = m_kinds->checkedId() == NewFact ? TableKind::Fact : TableKind::Dimension};
}

QString TargetPage::title() const
{
    return Tr::tr("Table");
}

QString TargetPage::purpose() const
{
    return Tr::tr("Choose what the Load reads, and the Dimension or Fact that it fills.");
}

Problems TargetPage::problems() const
{
    const Project &project = m_document.project();
    const Table table = target();
    if (input().isEmpty())
        return {};
    if (m_kinds->checkedId() != Existing) {
        const std::optional<Problem> problem = validateNewName(project, table.ref());
        return problem ? Problems{*problem} : Problems();
    }
    if (!readsOf(project, input()).contains(table.name))
        return {};
    return {{.message = Tr::tr("%1 cannot be filled from its own rows. Choose another input or Table.")
                            .arg(table.name.text())}};
}

QString TargetPage::pending() const
{
    return input().isEmpty() ? Tr::tr("Add a Source first: a Load needs something to read.") : QString();
}

QBoxLayout *TargetPage::makeCards()
{
    QList<OptionCard *> cards = {
        new OptionCard(Tr::tr("New Dimension"),
                       Tr::tr("Things that reports group by, such as customers or products."),
                       lookOf(TableKind::Dimension)),
        new OptionCard(Tr::tr("New Fact"),
                       Tr::tr("Events with amounts, such as sales, that point to Dimensions."),
                       lookOf(TableKind::Fact))};
    if (m_existing->count() > 0) {
        cards.append(new OptionCard(Tr::tr("Existing Table"),
                                    Tr::tr("More rows for a Dimension or Fact that you have."),
                                    lookOf(TableKind::Plain)));
    }
    auto *layout = new QHBoxLayout;
    layout->setSpacing(space::m);
    for (int index = 0; index < cards.size(); ++index) {
        m_kinds->addButton(&cards[index]->button(), index);
        layout->addWidget(cards[index], 1);
    }
    return layout;
}

void TargetPage::takeInput()
{
    const FormContext context{m_document.project(), m_document.analysis()};
    if (!m_isKindChosen) {
        const bool isFact =
            proposeTableKind(context.project, input(), context.columnsOf(input())) == TableKind::Fact;
        m_kinds->button(isFact ? NewFact : NewDimension)->setChecked(true);
    }
    if (input().isEmpty())
        m_preview->clear(Tr::tr("The project has no Source yet."));
    else
        m_preview->preview(m_document.projectInForce(), input(), Extent::Sample, BackgroundJob::Start::Now);
    takeKind();
}

void TargetPage::takeKind()
{
    const bool isExisting = m_kinds->checkedId() == Existing;
    m_name->parentWidget()->setVisible(!isExisting);
    m_existing->parentWidget()->setVisible(isExisting);
    if (!isExisting && !m_isNameTyped && !input().isEmpty())
        m_name->setText(proposeTableName(m_document.project(), input(), target().kind).text());
    showNameProblem();
}

void TargetPage::showNameProblem()
{
    m_nameProblem->setProblem(problems().value(0));
    emit changed();
}

} // namespace starwright
