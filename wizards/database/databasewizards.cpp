#include "model/tr.h"
#include "ui/document/document.h"
#include "wizards/database/sourcequerypage.h"
#include "wizards/database/tablesourcespage.h"
#include "wizards/database/tablespage.h"
#include "wizards/frame/wizard.h"
#include "wizards/wizards.h"

namespace starwright {
namespace {

void addDatabaseSources(Document &document, const QList<Source> &sources)
{
    document.apply(sources.size() == 1 ? Tr::tr("Add %1").arg(sources.first().name.text())
                                       : Tr::tr("Add %n Source(s)", nullptr, int(sources.size())),
                   putting(document.project(), Objects(sources.begin(), sources.end())));
    document.select(sources.first().ref());
}

Look databaseWizardLook()
{
    Look look = lookOf(ObjectKind::Source);
    look.label = Tr::tr("Add Source");
    return look;
}

} // namespace

QDialog *tableSourceWizard(Document &document, QWidget *parent)
{
    auto *tables = new TablesPage(document);
    auto *sources = new TableSourcesPage(document, *tables);
    return new Wizard(
        databaseWizardLook(), {tables, sources},
        [&document, sources] { addDatabaseSources(document, sources->sources()); }, parent);
}

QDialog *querySourceWizard(Document &document, QWidget *parent)
{
    auto *page = new SourceQueryPage(document);
    return new Wizard(
        databaseWizardLook(), {page}, [&document, page] { addDatabaseSources(document, {page->source()}); },
        parent);
}

} // namespace starwright
