#include "ui/runs/undodialog.h"

#include "model/tr.h"
#include "ui/connections/connectionplan.h"
#include "ui/connections/production.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace starwright {
namespace {

QWidget *makeUndoneTables(const Project &project, const UndoPlan &plan)
{
    if (plan.tables.isEmpty())
        return new EmptyState("check-lg",
                              Tr::tr("This run changed nothing. Undo it to get at the run before."));
    auto *list = new QTreeWidget;
    list->setAccessibleName(Tr::tr("Rows that the undo writes"));
    list->setFrameShape(QFrame::NoFrame);
    list->setRootIsDecorated(false);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHeaderLabels({Tr::tr("Table"), Tr::tr("Remove"), Tr::tr("Change back"), Tr::tr("Bring back")});
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    const QStringList hints = {Tr::tr("Rows that the run inserted"),
                               Tr::tr("Rows that the run changed or flagged"),
                               Tr::tr("Rows that the run deleted or replaced")};
    for (int column = 1; column <= hints.size(); ++column) {
        list->setColumnWidth(column, theme::scaled(110));
        list->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        list->headerItem()->setToolTip(column, hints[column - 1]);
    }
    for (const UndoneTable &table : plan.tables) {
        auto *item = new QTreeWidgetItem(list, {table.label.isEmpty() ? table.name.text() : table.label,
                                                countText(table.removed), countText(table.reverted),
                                                countText(table.restored)});
        const Table *known = project.tableBehind(table.name);
        item->setIcon(0, (known ? lookOf(known->kind) : Look{Token::Muted, "journal-text"}).icon());
        for (int column = 1; column <= hints.size(); ++column)
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    return list;
}

} // namespace

UndoDialog::UndoDialog(const Document &document, const UndoPlan &plan, QWidget *parent) : QDialog(parent)
{
    setWindowTitle(Tr::tr("Undo Run"));
    resize(theme::scaled(720), theme::scaled(460));
    const bool isProduction = isInProduction(document);
    const QDateTime start = plan.run.startedAt.toLocalTime();
    QStringList facts = {dayText(start.date()) + start.toString(" HH:mm"), lookOf(plan.run.status).label,
                         connectionSummary(document.projectInForce().settings.warehouse())};
    if (!document.environment().isEmpty()) {
        facts << (isProduction ? Tr::tr("Production environment %1") : Tr::tr("Environment %1"))
                     .arg(document.environment().text());
    }
    auto *body = new Panel;
    auto *layout = new QVBoxLayout(body);
    layout->setContentsMargins(space::l, space::s, space::l, space::s);
    layout->addWidget(makeUndoneTables(document.project(), plan));

    QPushButton *cancel = makeButton(Tr::tr("Cancel"), ButtonLook::Quiet);
    QPushButton *confirm = makeButton(
        (isProduction ? Tr::tr("Undo Run %1 in Production") : Tr::tr("Undo Run %1")).arg(plan.run.processId),
        ButtonLook::Primary, "arrow-counterclockwise");
    confirm->setAutoDefault(false);
    stackDialog(*this,
                makeDialogHeader(isProduction ? lookOf(Severity::Warning)
                                              : Look{Token::Accent, "arrow-counterclockwise"},
                                 Tr::tr("Take back run %1").arg(plan.run.processId), facts.join("  ·  ")),
                body,
                makeDialogFooter(Tr::tr("All or nothing. Only a new run brings these rows in again."),
                                 {cancel, confirm}));
    cancel->setFocus();
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm, &QPushButton::clicked, this, &QDialog::accept);
}

} // namespace starwright
