#include "ui/document/document.h"

#include "ui/connections/savedpasswords.h"
#include "ui/document/replaceobjects.h"

namespace starwright {
namespace {

QList<ObjectRef> distinctRefs(const Objects &objects)
{
    QList<ObjectRef> refs;
    for (const Object &object : objects) {
        if (!refs.contains(refOf(object)))
            refs.append(refOf(object));
    }
    return refs;
}

/// What a rename keeps: the object's kind and its first name.
ObjectRef lastingRef(const Object &object)
{
    ObjectRef ref = refOf(object);
    std::visit(
        [&ref](const auto &value) {
            if constexpr (requires { value.id; }) {
                if (!value.id.isEmpty())
                    ref.name = value.id;
            }
        },
        object);
    return ref;
}

/// Where an object is after an edit; the project if it was deleted.
ObjectRef successorOf(const ObjectRef &ref, const Objects &before, const Objects &after)
{
    const auto replaced = std::ranges::find(before, ref, refOf);
    if (replaced == before.end())
        return ref;
    auto successor = std::ranges::find(after, ref, refOf);
    if (successor == after.end())
        successor = std::ranges::find(after, lastingRef(*replaced), lastingRef);
    return successor == after.end() ? ObjectRef() : refOf(*successor);
}

} // namespace

Document::Document(ProjectFolder folder, QObject *parent)
    : QObject(parent), m_folder(std::move(folder)), m_project(m_folder.project())
{
    connect(&SavedPasswords::instance(), &SavedPasswords::changed, this, &Document::refreshWarehouse);
    startAnalysis();
    refreshWarehouse();
}

Document::~Document()
{
    // The stack announces that it is being emptied, when the other members are already gone.
    m_undoStack.disconnect();
}

void Document::apply(const QString &text, const Edit &edit)
{
    if (edit.before != edit.after)
        m_undoStack.push(new ReplaceObjects(*this, text, edit));
}

void Document::amend(const Edit &edit)
{
    if (edit.before != edit.after)
        m_undoStack.push(
            new ReplaceObjects(*this, m_undoStack.undoText(), edit, ReplaceObjects::Step::Joined));
}

Result<> Document::save()
{
    finishEditing();
    Result<> saved = m_folder.save(m_project);
    if (saved) {
        m_undoStack.setClean();
        startAnalysis();
    }
    return saved;
}

void Document::adopt(ProjectFolder folder, const Edit &edit, bool isSaved)
{
    const bool hasOtherProblems = folder.problems() != m_folder.problems();
    const bool hasOtherObjects = folder.project() != m_folder.project();
    m_folder = std::move(folder);
    if (!edit.before.isEmpty() || !edit.after.isEmpty()) {
        const QList<ObjectRef> changed = distinctRefs(edit.before + edit.after);
        for (int step = 0; step < m_undoStack.count(); ++step) {
            if (static_cast<const ReplaceObjects *>(m_undoStack.command(step))->touches(changed))
                m_undoStack.clear();
        }
        replace(edit.before, edit.after);
    } else if (hasOtherProblems) {
        startAnalysis();
    }
    if (isSaved)
        m_undoStack.setClean();
    else if (hasOtherObjects || m_undoStack.count() == 0)
        m_undoStack.resetClean();
}

void Document::setEnvironment(const Name &environment)
{
    if (environment == m_environment)
        return;
    m_environment = environment;
    m_warehouse = {};
    m_warehouseProblem.reset();
    startAnalysis();
    refreshWarehouse();
    emit environmentChanged();
    emit warehouseChanged();
}

Project Document::inForce(const Project &edited) const
{
    if (m_environment.isEmpty())
        return edited;
    // `replace` leaves an environment that the project no longer has.
    const Result<Project> project = edited.inEnvironment(m_environment);
    return project ? *project : edited;
}

void Document::select(const ObjectRef &object)
{
    setSelection({object}, {});
}

void Document::selectObjects(const QList<ObjectRef> &objects)
{
    setSelection(objects, {});
}

void Document::selectPackage(const QString &package)
{
    setSelection({}, package);
}

void Document::showProblem(const Problem &problem)
{
    if (problem.object.kind == ObjectKind::Test || !m_project.object(problem.object))
        return;
    select(problem.object);
    emit fieldRequested(problem.field);
}

void Document::refreshWarehouse()
{
    readWarehouse(BackgroundJob::Start::Now);
}

void Document::replace(const Objects &before, const Objects &after)
{
    m_project.replace(before, after);

    // Whoever hears of the change must find a selection that exists.
    const QList<ObjectRef> selected = m_selectedObjects;
    for (ObjectRef &each : m_selectedObjects)
        each = successorOf(each, before, after);
    m_selectedObjects.removeAll(ObjectRef());
    m_selection = m_selectedObjects.value(m_selectedObjects.size() - 1);
    const QString package = m_selectedPackage;
    if (std::ranges::find(m_project.loads, package, &Load::package) == m_project.loads.end())
        m_selectedPackage.clear();
    const bool hasSelectionMoved = selected != m_selectedObjects || package != m_selectedPackage;
    if (!findNamed(m_project.settings.environments, m_environment))
        setEnvironment({});

    const Objects touched = before + after;
    if (!std::ranges::all_of(touched, [](const Object &each) {
            return std::holds_alternative<Layout>(each) || std::holds_alternative<SavedTest>(each);
        })) {
        startAnalysis();
        readWarehouse(BackgroundJob::Start::AfterPause);
    }
    emit changed(distinctRefs(touched));
    if (hasSelectionMoved)
        emit selectionChanged();
}

void Document::setSelection(QList<ObjectRef> objects, const QString &package)
{
    objects.removeIf([](const ObjectRef &each) { return each.kind == ObjectKind::Project; });
    if (objects == m_selectedObjects && package == m_selectedPackage)
        return;
    m_selectedObjects = objects;
    m_selection = objects.value(objects.size() - 1);
    m_selectedPackage = package;
    emit selectionChanged();
}

void Document::startAnalysis()
{
    // A burst of edits is analysed once, and a single one without delay.
    const auto when = m_analysing.isRunning() ? BackgroundJob::Start::AfterPause : BackgroundJob::Start::Now;
    m_analysing.start([project = projectInForce()](Job &) { return analyse(project); },
                      [this](const Analysis &analysis) {
                          m_analysis = analysis;
                          m_modelProblems = m_folder.problems() + analysis.problems;
                          mergeProblems();
                          emit analysisChanged();
                      },
                      when);
}

void Document::readWarehouse(BackgroundJob::Start when)
{
    m_readingWarehouse.start(
        [project = projectInForce()](Job &job) { return readWarehouseState(project, job); },
        [this](const Result<WarehouseState> &state) {
            m_warehouse = state ? *state : WarehouseState();
            m_warehouseProblem = state ? std::nullopt : std::optional(state.problem());
            // A plan repeats the model's errors, which would outlive their repair until the next reading.
            Problems refusals = m_warehouse.plan.refusals;
            refusals.removeIf([this](const Problem &each) { return m_modelProblems.contains(each); });
            if (std::exchange(m_refusals, refusals) != refusals) {
                mergeProblems();
                emit analysisChanged();
            }
            emit warehouseChanged();
        },
        when);
}

void Document::mergeProblems()
{
    m_refusals.removeIf([this](const Problem &each) { return m_modelProblems.contains(each); });
    m_analysis.problems = m_modelProblems + m_refusals;
}

} // namespace starwright
