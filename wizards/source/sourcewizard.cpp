#include "model/tr.h"
#include "ui/document/document.h"
#include "wizards/frame/wizard.h"
#include "wizards/source/columnspage.h"
#include "wizards/source/filespage.h"
#include "wizards/wizards.h"

namespace starwright {

QDialog *sourceWizard(Document &document, const QStringList &paths, QWidget *parent)
{
    const auto plan = std::make_shared<SourcePlan>();
    const auto finish = [&document, plan] {
        const Objects added = plan->objects(document.project());
        const qsizetype count = plan->tickedIndexes().size();
        const ObjectRef first = refOf(added.first());
        document.apply(count == 1 ? Tr::tr("Add %1").arg(first.name.text())
                                  : Tr::tr("Add %n Source(s)", nullptr, int(count)),
                       putting(document.project(), added));
        document.select(first);
    };
    auto *columns = new ColumnsPage(document, plan);
    auto *files = new FilesPage(document, plan, columns->reader());
    files->addFiles(paths);
    Look look = lookOf(ObjectKind::Source);
    look.label = Tr::tr("Add Source");
    return new Wizard(look, {files, columns}, finish, parent);
}

} // namespace starwright
