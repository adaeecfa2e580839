#include "ui/results/runlogdialog.h"

#include "engine/rows/runlogrows.h"
#include "model/tr.h"
#include "ui/results/rowsview.h"
#include "ui/theme/dialogbands.h"

#include <QPushButton>

namespace starwright {

RunLogDialog::RunLogDialog(const Project &project, QWidget *parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Run Log"));
    resize(theme::scaled(1120), theme::scaled(600));
    auto *rows = new RowsView;
    QPushButton *close = makeButton(Tr::tr("Close"), ButtonLook::Primary);
    close->setDefault(true);
    stackDialog(*this,
                makeDialogHeader({Token::Table, "clock-history"}, windowTitle(),
                                 Tr::tr("Each Load of every run that the warehouse has recorded")),
                rows, makeDialogFooter(Tr::tr("Times are in UTC."), {close}));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    rows->open({.open = [project](Job &job) { return openRunLog(project, job); },
                .emptySentence = Tr::tr("No Load has been run yet.")});
}

} // namespace starwright
