#include "ui/document/document.h"
#include "wizards/calendar/calendarwizard.h"
#include "wizards/frame/wizard.h"
#include "wizards/naming.h"
#include "wizards/transformation/drafting.h"
#include "wizards/transformation/transformationpage.h"
#include "wizards/wizards.h"

#include <QScreen>

namespace starwright {

namespace {

QDialog *transformationWindow(Document &document, const Transformation &start, const Names &furtherInputs,
                              QWidget *parent)
{
    auto *page = new TransformationPage(document, start);
    for (const Name &input : furtherInputs)
        page->addInput(input);
    auto *window = new Wizard(
        lookOf(ObjectKind::Transformation), {page}, [page] { page->apply(); }, parent);
    const QSize room = window->screen()->availableSize() - QSize(space::l, space::xxl + space::s);
    window->resize(QSize(theme::scaled(1560), theme::scaled(940)).boundedTo(room));
    return window;
}

} // namespace

QDialog *transformationWizard(Document &document, const Name &input, QWidget *parent)
{
    QList<ObjectRef> selected = document.selectedObjects();
    selected.removeIf([](const ObjectRef &each) { return each.kind == ObjectKind::Load; });
    const Names inputs = namesOf(selected).contains(input) ? namesOf(selected) : Names{input};
    Transformation start{.name = proposeTransformationName(document.project(), inputs.first()),
                         .type = TransformationType::Regular};
    if (!input.isEmpty())
        drafting::addInput(start, inputs.first(), {document.project(), document.analysis()});
    return transformationWindow(document, start, inputs.mid(1), parent);
}

QDialog *transformationEditor(Document &document, const Name &transformation, QWidget *parent)
{
    const Transformation *existing = document.project().transformation(transformation);
    if (existing && existing->type == TransformationType::Calendar)
        return calendarWizard(document, transformation, parent);
    return existing ? transformationWindow(document, *existing, {}, parent)
                    : transformationWizard(document, {}, parent);
}

} // namespace starwright
