#include "wizards/star/proposalpages.h"

#include "engine/star/starobjects.h"
#include "model/tr.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/controls.h"
#include "ui/theme/notice.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

namespace {

template<class Value>
GridCell starChoiceCell(Value value, const QList<Value> &offered, QString (*textOf)(Value))
{
    GridCell cell{.kind = offered.size() > 1 ? GridCell::Kind::Choice : GridCell::Kind::Fixed,
                  .text = textOf(value),
                  .isMuted = value == Value::LeftOut};
    for (const Value each : offered)
        cell.options.append(textOf(each));
    return cell;
}

} // namespace

GridCell starEvidenceCell(const StarEvidence &evidence)
{
    if (!evidence.isDoubtful)
        return {.text = evidence.text, .isMuted = true};
    const Look look = lookOf(Severity::Warning);
    return {.text = evidence.text, .iconName = look.iconName, .iconToken = look.token};
}

StarLinksPage::StarLinksPage(std::shared_ptr<StarDraft> draft)
    : GridPage(Tr::tr("Dimensions"),
               Tr::tr("A header gives the events its keys and dates. What a Dimension refers to is flattened "
                      "into it. No join changes the number of rows."),
               {Tr::tr("Column"), Tr::tr("Becomes"), Tr::tr("Table"), Tr::tr("History"), Tr::tr("Evidence")}),
      m_draft(std::move(draft)), m_job(new BackgroundJob(this)), m_column(new ChoiceBox),
      m_target(new ChoiceBox), m_add(makeButton(Tr::tr("Add Relation"), ButtonLook::Outlined, "link-45deg")),
      m_notice(new Notice)
{
    m_column->setPlaceholderText(Tr::tr("Choose a column"));
    m_target->setPlaceholderText(Tr::tr("Choose a key"));
    auto *adder = new QWidget;
    auto *row = new QHBoxLayout(adder);
    row->setContentsMargins({});
    row->setSpacing(space::m);
    row->addWidget(labelled(Tr::tr("A relation that was missed"), m_column), 1);
    row->addWidget(labelled(Tr::tr("Leads to"), m_target), 1);
    row->addWidget(m_add, 0, Qt::AlignBottom);
    addBelow(adder);
    addBelow(m_notice);
    addBelow(new JobProgress(*m_job));
    for (const ChoiceBox *box : {m_column, m_target})
        connect(box, &QComboBox::activated, this, &StarLinksPage::refresh);
    connect(m_add, &QPushButton::clicked, this, &StarLinksPage::addRelation);

    setColumnWidth(0, 210);
    setColumnWidth(1, 116);
    setColumnWidth(2, 200);
    setColumnWidth(3, 68);
}

QString StarLinksPage::answer() const
{
    const StarPlan &plan = m_draft->plan;
    const bool hasCalendar = std::ranges::count(plan.fields, StarUse::Date, &StarField::use) > 0;
    return Tr::tr("%Ln Dimension(s)", nullptr, int(plan.dimensions.size()) + int(hasCalendar));
}

QString StarLinksPage::pending() const
{
    return m_job->isRunning() ? Tr::tr("Counting the relation’s values…") : QString();
}

void StarLinksPage::refresh()
{
    const StarPlan &plan = m_draft->plan;
    Names reached = {plan.events};
    for (const StarLink &link : plan.links) {
        if (link.role != StarRole::LeftOut && !reached.contains(link.relation.to))
            reached.append(link.relation.to);
    }
    const auto chosen = m_relatable.value(m_column->currentIndex());
    m_relatable.clear();
    Options columns;
    for (const Name &source : std::as_const(reached)) {
        for (const Column &column : m_draft->project.source(source)->columns) {
            m_relatable.append({source, column.name});
            columns.append(
                {source.text() + u'.' + column.name.text(), source.local() + u'.' + column.name.text()});
        }
    }
    m_column->setOptions(columns, columns.value(m_relatable.indexOf(chosen)).key);
    Options keys;
    for (const SourceKey &key : std::as_const(m_draft->survey.found.keys)) {
        if (key.holds() && key.columns.size() == 1 && key.name != plan.events && key.name != chosen.first)
            keys.append({key.name.text(), key.name.local() + u'.' + listed(key.columns)});
    }
    m_target->setOptions(keys, std::ranges::count(keys, m_target->key(), &Option::key) ? m_target->key()
                                                                                       : QString());
    m_add->parentWidget()->setVisible(m_draft->survey.found.keys.size() > 1);
    m_add->setEnabled(m_column->currentIndex() >= 0 && m_target->currentIndex() >= 0 && !m_job->isRunning());
    GridPage::refresh();
}

void StarLinksPage::addRelation()
{
    const auto [source, column] = m_relatable[m_column->currentIndex()];
    const QList<SourceRelation> added =
        m_draft->addedRelations + QList<SourceRelation>{{source, {column}, m_target->key()}};
    m_notice->clear();
    m_job->start([project = m_draft->surveyed, sources = namesOf(m_draft->survey.found.keys),
                  added](Job &job) { return surveySources(project, sources, job, added); },
                 [this, added](const Result<StarSurvey> &survey) {
                     if (!survey) {
                         m_notice->showProblem(survey.problem());
                     } else if (namesOf(survey->found.keys) == namesOf(m_draft->survey.found.keys)) {
                         m_draft->survey = *survey;
                         m_draft->addedRelations = added;
                         m_draft->propose();
                         m_column->setCurrentIndex(-1);
                         m_target->setCurrentIndex(-1);
                     }
                     refresh();
                 });
    refresh();
}

Problems StarLinksPage::problems() const
{
    // The others are put right on later pages.
    Problems found = starProblems(m_draft->project, m_draft->plan);
    found.removeIf([this](const Problem &problem) {
        return std::ranges::none_of(m_draft->plan.dimensions, [&](const StarDimension &each) {
            return each.column.isEmpty() && each.table == problem.object.name;
        });
    });
    return found;
}

QList<GridRow> StarLinksPage::rows() const
{
    const StarPlan &plan = m_draft->plan;
    QList<GridRow> all;
    for (const StarLink &link : plan.links) {
        const StarDimension *dimension =
            link.role == StarRole::Dimension ? plan.dimensionOf(link.relation.to) : nullptr;
        const Look look = dimension ? lookOf(TableKind::Dimension) : lookOf(ObjectKind::Source);
        GridCell table{.text = link.relation.to.text(),
                       .iconName = look.iconName,
                       .iconToken = look.token,
                       .isMuted = !dimension};
        GridCell history;
        if (dimension && dimension->existingLoad.isEmpty()) {
            table.kind = GridCell::Kind::Text;
            table.text = dimension->table.text();
            history = tickCell(dimension->hasHistory, Tr::tr("Store the history of %1").arg(table.text));
        } else if (dimension) {
            table.text = Tr::tr("%1 (shared)").arg(dimension->table.text());
        }
        all.append({{.text = link.relation.from.local() + u'.' + listed(link.relation.columns),
                     .isMuted = link.role == StarRole::LeftOut},
                    starChoiceCell(link.role, link.offered, starRoleText),
                    table,
                    history,
                    starEvidenceCell(link.evidence)});
    }
    if (all.isEmpty()) {
        all.append({{.text = Tr::tr("No relation was found."), .isMuted = true},
                    {},
                    {},
                    {},
                    {.text = Tr::tr("Columns can become Dimensions on the next page."), .isMuted = true}});
    }
    return all;
}

void StarLinksPage::edit(int row, int column, const GridCell &cell)
{
    const StarLink &link = m_draft->plan.links[row];
    StarChoices &choices = m_draft->choices;
    if (column == 1) {
        choices.roles.insert(link.path, link.offered.value(cell.options.indexOf(cell.text), link.role));
    } else {
        const QString &path = m_draft->plan.dimensionOf(link.relation.to)->path;
        if (column == 2 && cell.text.trimmed().isEmpty())
            choices.names.remove(path);
        else if (column == 2)
            choices.names.insert(path, cell.text.trimmed());
        else if (!choices.histories.remove(path))
            choices.histories.insert(path);
    }
    m_draft->propose();
}

StarFieldsPage::StarFieldsPage(std::shared_ptr<StarDraft> draft)
    : GridPage(
        Tr::tr("Measures"),
        Tr::tr("Only what can be added up is summed. Each date refers to a calendar that grows with the "
               "data."),
        {Tr::tr("Name"), Tr::tr("Becomes"), Tr::tr("From"), Tr::tr("Evidence")}),
      m_draft(std::move(draft)), m_day(new ChoiceBox), m_discount(new ChoiceBox)
{
    addField(Tr::tr("Day of each event"), m_day);
    addField(Tr::tr("The discount is"), m_discount);
    setColumnWidth(0, 190);
    setColumnWidth(1, 116);
    setColumnWidth(2, 170);
    connect(m_day, &QComboBox::activated, this, [this] {
        m_draft->choices.day = m_day->key();
        m_draft->propose();
        refresh();
    });
    connect(m_discount, &QComboBox::activated, this, [this](int index) {
        m_draft->choices.discount = DiscountKind(index);
        m_draft->propose();
        refresh();
    });
}

void StarFieldsPage::refresh()
{
    const StarPlan &plan = m_draft->plan;
    Options days;
    for (const StarField &field : plan.fields) {
        if (field.use == StarUse::Date && field.isComplete)
            days.append({field.path, field.name.text()});
    }
    m_day->setOptions(days << Option{{}, Tr::tr("None")}, plan.fields.value(plan.day).path);

    const Options kinds = optionsOf({Tr::tr("A fraction: 0.1 takes off a tenth"), Tr::tr("A percentage"),
                                     Tr::tr("An amount off the row"), Tr::tr("An amount off each unit"),
                                     Tr::tr("Not to be taken off")});
    m_discount->setOptions(kinds, kinds[int(plan.discount.value_or(DiscountKind::Ignored))].key);
    m_discount->parentWidget()->setVisible(plan.discount.has_value());
    GridPage::refresh();
}

QString StarFieldsPage::answer() const
{
    Names sums;
    for (const StarField &field : std::as_const(m_draft->plan.fields)) {
        if (field.use == StarUse::Sum)
            sums.append(field.name);
    }
    return listed(sums);
}

Problems StarFieldsPage::problems() const
{
    // The Fact's name is put right on the next page.
    Problems found = starProblems(m_draft->project, m_draft->plan);
    found.removeIf([](const Problem &problem) { return problem.field == "name"; });
    return found;
}

QList<GridRow> StarFieldsPage::rows() const
{
    const StarPlan &plan = m_draft->plan;
    QList<GridRow> all;
    for (const StarField &field : plan.fields) {
        all.append(
            {{.kind = GridCell::Kind::Text,
              .text = field.name.text(),
              .isMuted = field.use == StarUse::LeftOut},
             starChoiceCell(field.use, field.offered, starUseText),
             {.text = field.column.isEmpty() ? Tr::tr("Worked out") : plan.sourceAt(field.link).local(),
              .isMuted = true},
             starEvidenceCell(field.evidence)});
    }
    return all;
}

void StarFieldsPage::edit(int row, int column, const GridCell &cell)
{
    const StarField &field = m_draft->plan.fields[row];
    StarChoices &choices = m_draft->choices;
    if (column == 1)
        choices.uses.insert(field.path, field.offered.value(cell.options.indexOf(cell.text), field.use));
    else if (cell.text.trimmed().isEmpty())
        choices.names.remove(field.path);
    else
        choices.names.insert(field.path, cell.text.trimmed());
    m_draft->propose();
}

} // namespace starwright
