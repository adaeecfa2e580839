#include "wizards/transformation/transformationpage.h"

#include "model/graph.h"
#include "model/sql/generated.h"
#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/fields.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/results/rowpreview.h"
#include "ui/theme/switches.h"
#include "wizards/naming.h"
#include "wizards/transformation/transformationdraft.h"
#include "wizards/transformation/transformationpanes.h"

#include <QBoxLayout>

namespace starwright {

namespace {

const QList<TransformationType> editedTypes = {TransformationType::Regular, TransformationType::Union,
                                               TransformationType::Manual};

Form namingForm()
{
    return fieldsOf(ObjectKind::Transformation, {"name"})
           + Form{field::text(Tr::tr("Description"), "description", &Transformation::description)};
}

} // namespace

TransformationPage::TransformationPage(Document &document, Transformation start)
    : m_document(document), m_start(std::move(start)),
      m_isNew(!document.project().transformation(m_start.name)), m_proposedName(m_start.name),
      m_draft(new TransformationDraft(m_start, {document.projectInForce(), document.analysis()}, this)),
      m_form(new FormWidget(namingForm(), Qt::Horizontal)), m_types(new SegmentBar),
      m_panes(new TransformationPanes(*m_draft))
{
    m_form->setValue(m_start, {});
    m_types->addSegment(labelOf(editedTypes[0]), "diagram-2", Tr::tr("Join, compute, filter and group"));
    m_types->addSegment(labelOf(editedTypes[1]), "union", Tr::tr("Put the rows of several objects together"));
    m_types->addSegment(labelOf(editedTypes[2]), "code-slash", Tr::tr("Write the SELECT yourself"));
    m_types->setMinimumWidth(theme::scaled(312));
    auto *heading = new QHBoxLayout;
    heading->setSpacing(space::l);
    heading->addWidget(m_form, 1, Qt::AlignTop);
    heading->addWidget(m_types, 0, Qt::AlignBottom);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::s);
    layout->addLayout(heading);
    layout->addWidget(m_panes, 1);

    connect(m_form, &FormWidget::valueChanged, this, &TransformationPage::check);
    connect(m_types, &SegmentBar::chosen, this, [this](int index) { chooseType(editedTypes[index]); });
    connect(m_panes, &TransformationPanes::conversionRequested, this, [this] {
        m_setAside.remove(TransformationType::Manual);
        chooseType(TransformationType::Manual);
    });
    connect(m_draft, &TransformationDraft::edited, this,
            [this] { follow(BackgroundJob::Start::AfterPause); });
    connect(&m_panes->preview(), &RowPreview::failed, this, [this](const Problem &failure) {
        m_failure = failure;
        check();
    });
}

QString TransformationPage::title() const
{
    return m_isNew ? Tr::tr("New Transformation") : Tr::tr("Edit %1").arg(m_start.name.text());
}

QString TransformationPage::purpose() const
{
    switch (m_draft->value().type) {
    case TransformationType::Regular:
        return Tr::tr(
            "Tick the columns that you want. To join, drag one column to another, or press Enter on each.");
    case TransformationType::Union:
        if (m_draft->value().inputs.size() < 2)
            return Tr::tr("The rows of several objects, one after another. Double-click the others in the "
                          "list, or drag them here.");
        return Tr::tr("The rows of all inputs, one after another. Columns are matched by name; choose those "
                      "that differ.");
    default:
        return Tr::tr("One SELECT over Sources, Transformations and Tables. Ctrl+Space offers names, and Tab "
                      "takes one.");
    }
}

QString TransformationPage::pending() const
{
    if (isBlank()) {
        return m_draft->value().type == TransformationType::Manual ? Tr::tr("Write a SELECT to go on.")
                                                                   : Tr::tr("Add an input to go on.");
    }
    return m_draft->isProposing() ? Tr::tr("Looking for a join…") : QString();
}

bool TransformationPage::hasUnsavedWork() const
{
    return isBlank() ? !m_setAside.isEmpty() : selectOf(m_draft->value()) != selectOf(m_start);
}

void TransformationPage::enter()
{
    follow(BackgroundJob::Start::Now);
    setFocusProxy(m_panes->focusProxy());
}

void TransformationPage::finishEditing()
{
    m_form->finishEditing();
    m_panes->finishEditing();
}

void TransformationPage::addInput(const Name &object)
{
    m_draft->addInput(object);
}

void TransformationPage::apply()
{
    m_document.apply((m_isNew ? Tr::tr("Add %1") : Tr::tr("Edit %1")).arg(value().name.text()), *edit());
    m_document.select(value().ref());
}

Transformation TransformationPage::value() const
{
    const auto &named = std::get<Transformation>(m_form->value());
    Transformation whole = m_draft->value();
    whole.name = named.name;
    whole.id = m_start.id;
    whole.description = named.description;
    return whole;
}

Transformation TransformationPage::previewed() const
{
    Transformation whole = value();
    if (!m_isNew || validateNewName(m_document.project(), whole.ref()))
        whole.name = m_start.name;
    return whole;
}

Result<Edit> TransformationPage::edit() const
{
    const Project &project = m_document.project();
    if (!m_isNew)
        return formEdit(project, m_start, value());
    if (const std::optional<Problem> problem = validateNewName(project, value().ref()))
        return *problem;
    return putting(project, {value()});
}

bool TransformationPage::isBlank() const
{
    return m_draft->value().inputs.isEmpty() && m_draft->value().sql.trimmed().isEmpty();
}

void TransformationPage::chooseType(TransformationType type)
{
    m_panes->finishEditing();
    const Transformation left = m_draft->value();
    if (type == left.type)
        return;
    if (!isBlank() && (left.type != TransformationType::Manual || left.sql != m_converted))
        m_setAside.insert(left.type, left);
    else
        m_setAside.remove(left.type);

    Transformation next = m_setAside.value(type, {.name = left.name, .type = type});
    Names inputs;
    if (!m_setAside.contains(type) && !isBlank()) {
        if (type == TransformationType::Manual)
            m_converted = next.sql = asManual(left).sql;
        else
            inputs = inputsOf(m_document.project(), left);
    }
    m_draft->change([&](Transformation &draft) { draft = next; });
    for (const Name &input : std::as_const(inputs))
        m_draft->addInput(input);
    m_panes->setFocus();
}

void TransformationPage::follow(BackgroundJob::Start when)
{
    m_types->setCurrent(int(editedTypes.indexOf(m_draft->value().type)));
    const Names inputs = inputsOf(m_document.project(), m_draft->value());
    if (Transformation named = value(); m_isNew && named.name == m_proposedName && !inputs.isEmpty()) {
        named.name = m_proposedName = proposeTransformationName(m_document.project(), inputs.first());
        m_form->setValue(named, {});
    }

    m_failure.reset();
    if (isBlank()) {
        m_panes->preview().clear(Tr::tr("The rows appear here."));
    } else {
        Project project = m_draft->context().project;
        project.put(previewed());
        m_panes->preview().preview(project, previewed().name, Extent::Sample, when);
    }
    check();
}

void TransformationPage::check()
{
    m_problems.clear();
    if (const Result<Edit> result = edit(); !result)
        m_problems.append(result.problem());
    m_form->setProblems(m_problems);

    const Transformation draft = previewed();
    Project project = m_document.project();
    project.put(draft);
    Problems found = isBlank() ? Problems() : validate(project, draft.ref());
    if (m_failure && !found.contains(*m_failure))
        found.append(*m_failure);
    for (Problem problem : std::as_const(found)) {
        problem.severity = Severity::Warning;
        m_problems.append(problem);
    }
    found.removeIf([this](const Problem &problem) {
        const Transformation *other = m_document.project().transformation(problem.object.name);
        return problem.object.kind != ObjectKind::Transformation || (other && other->name != m_start.name);
    });
    m_draft->setProblems(found);
    emit changed();
}

} // namespace starwright
