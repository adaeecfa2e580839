#include "ui/savedtests/testnaming.h"

#include "model/files/filestore.h"
#include "model/tr.h"
#include "ui/theme/sheet.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace starwright {

Name unusedTestName(const Project &project, const Name &wanted)
{
    return fileStemFor(wanted, namesOf(project.tests));
}

QLineEdit *addTestNameField(SheetDialog &dialog, const Name &name)
{
    auto *field = new QLineEdit(name.text());
    field->setAccessibleName(Tr::tr("Name"));
    field->selectAll();
    auto *layout = new QVBoxLayout;
    layout->setSpacing(space::xs);
    layout->addWidget(new Label(field->accessibleName(), FontRole::Label, Token::Muted));
    layout->addWidget(field);
    dialog.body().addLayout(layout);
    dialog.setMinimumWidth(theme::scaled(560));
    field->setFocus();
    return field;
}

} // namespace starwright
