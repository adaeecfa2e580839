#include "ui/document/document.h"
#include "ui/forms/form.h"
#include "wizards/frame/wizard.h"
#include "wizards/naming.h"
#include "wizards/transformation/querypage.h"
#include "wizards/wizards.h"

namespace starwright {

namespace {

QDialog *queryWizard(Document &document, const Transformation &start, QWidget *parent)
{
    auto *page = new QueryPage(document, start);
    return new Wizard(
        lookOf(ObjectKind::Transformation), {page}, [page] { page->apply(); }, parent);
}

} // namespace

QDialog *transformationWizard(Document &document, const Name &input, QWidget *parent)
{
    const FormContext context{document.project(), document.analysis()};
    Transformation start{.name = proposeTransformationName(context.project, input)};
    if (!input.isEmpty())
        start.sql = selectOf(input, namesOf(context.columnsOf(input)));
    return queryWizard(document, start, parent);
}

QDialog *transformationEditor(Document &document, const Name &transformation, QWidget *parent)
{
    const Transformation *existing = document.project().transformation(transformation);
    return existing ? queryWizard(document, *existing, parent) : transformationWizard(document, {}, parent);
}

} // namespace starwright
