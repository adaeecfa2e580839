#include "ui/runs/quarantinedialog.h"

#include "engine/run/maintenance.h"
#include "model/tr.h"
#include "ui/results/rowsview.h"
#include "ui/theme/dialogbands.h"

#include <QPushButton>

namespace starwright {

QuarantineDialog::QuarantineDialog(const Project &project, const Name &table, QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(Tr::tr("Quarantined Rows"));
    resize(theme::scaled(1120), theme::scaled(600));
    auto *rows = new RowsView;
    QPushButton *close = makeButton(Tr::tr("Close"), ButtonLook::Primary);
    close->setDefault(true);
    stackDialog(
        *this, makeDialogHeader(lookOf(project, {ObjectKind::Table, table}), windowTitle(), table.text()),
        rows, makeDialogFooter(Tr::tr("These rows are not in the table. Each says why it waits."), {close}));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    rows->open({.open = [project, table](Job &job) { return openQuarantine(project, table, job); },
                .emptySentence = Tr::tr("No row of %1 waits in the quarantine now.").arg(table.text())});
}

} // namespace starwright
