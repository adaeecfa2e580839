#include "ui/inspector/copydialog.h"

#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/theme/sheet.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace starwright {

namespace {

Load draftCopyOf(Load load, const QString &suffix)
{
    load.name = load.name.text() + u'_' + suffix.trimmed();
    load.id = {};
    load.draft = true;
    return load;
}

} // namespace

QDialog *loadCopyDialog(Document &document, const Load &load, QWidget *parent)
{
    auto *dialog = new SheetDialog("files", Tr::tr("Copy Load"), load.name.text(), parent);
    const Name free = unusedName(draftCopyOf(load, Tr::tr("copy")).name, namesOf(document.project().loads));
    auto *suffix = new QLineEdit(free.text().mid(load.name.text().size() + 1));
    auto *outcome = new Remark;
    dialog->body().setSpacing(space::xs);
    dialog->body().addWidget(labelled(Tr::tr("Suffix"), suffix));
    dialog->body().addWidget(outcome);
    dialog->body().addStretch();
    dialog->addDismissal(Tr::tr("Cancel"));
    QPushButton *confirm = dialog->addPrimary(Tr::tr("Copy"));

    const auto check = [=, &document] {
        const Load copy = draftCopyOf(load, suffix->text());
        const std::optional<Problem> problem = suffix->text().trimmed().isEmpty()
                                                   ? Problem{.message = Tr::tr("Give the copy a Suffix.")}
                                                   : validateNewName(document.project(), copy.ref());
        confirm->setEnabled(!problem);
        if (problem)
            outcome->setProblem(*problem);
        else
            outcome->setText(
                Tr::tr("Adds the draft %1, in which you can choose another pattern. Runs skip it "
                       "until you finalize it.")
                    .arg(copy.name.text()));
    };
    QObject::connect(suffix, &QLineEdit::textChanged, dialog, check);
    QObject::connect(confirm, &QPushButton::clicked, dialog, [=, &document] {
        const Load copy = draftCopyOf(load, suffix->text());
        document.apply(Tr::tr("Copy %1").arg(load.name.text()), putting(document.project(), {copy}));
        document.select(copy.ref());
        dialog->accept();
    });
    check();
    suffix->selectAll();
    suffix->setFocus();
    dialog->resize(theme::scaled(440), theme::scaled(260));
    return dialog;
}

} // namespace starwright
