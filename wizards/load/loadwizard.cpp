#include "model/tr.h"
#include "ui/document/document.h"
#include "wizards/frame/wizard.h"
#include "wizards/load/mappingpage.h"
#include "wizards/load/patternpage.h"
#include "wizards/load/targetpage.h"
#include "wizards/wizards.h"

namespace starwright {

QDialog *loadWizard(Document &document, const Name &input, QWidget *parent)
{
    return loadWizardInto(document, input, {}, parent);
}

QDialog *loadWizardInto(Document &document, const Name &input, const Name &table, QWidget *parent)
{
    auto *target = new TargetPage(document, input, table);
    auto *mapping = new MappingPage(document, *target);
    const auto finish = [&document, mapping] {
        const LoadPlan &plan = mapping->plan();
        document.apply(Tr::tr("Add %1").arg(plan.load.name.text()),
                       putting(document.project(), plan.objects()));
        document.select(plan.load.ref());
    };
    Look look = lookOf(ObjectKind::Load);
    look.label = Tr::tr("Load Wizard");
    return new Wizard(look, {target, mapping, new PatternPage(document, *mapping)}, finish, parent);
}

} // namespace starwright
