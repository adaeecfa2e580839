#pragma once

#include "tests/support/textfiles.h"
#include "tests/support/widgets/workbench.h"
#include "ui/inspector/inspector.h"
#include "ui/results/rowgrid.h"

#include <QTest>
#include <QtWidgets>

namespace starwright {

/// The sample with its customers' Load selected, and a few customers that have something wrong with them.
class ChainBench : public Workbench
{
public:
    static constexpr auto untidyRows = "C-1,Ann,ann@example.com,Lyon,France,Home,2022-01-01\n"
                                       "C-2,Bo,,Cork,Ireland,Office,2022-02-01\n"
                                       "C-3,Cy,no address,Graz,Austria,Shop,2031-03-01\n"
                                       "C-4,Di,ann@example.com,Lyon,France,Gone,2022-04-01\n"
                                       "C-5,Ed,,Porto,Portugal,Home,2022-05-01\n";
    static constexpr auto repeatedRow = "C-1,Ann,ann@example.com,Lyon,France,Home,2022-01-01\n";

    explicit ChainBench(const QByteArray &rows = untidyRows)
    {
        deliver(rows);
        document.select({ObjectKind::Load, "Customers_shop"});
    }

    void deliver(const QByteArray &rows) const
    {
        writeTextFile(path("data/day1/customers.csv"), "id,name,email,town,country,segment,since\n" + rows);
    }

    Load load() const { return *document.project().load(document.selection().name); }

    template<class Change>
    void change(const Change &change)
    {
        changeLoad(document.selection().name, change);
        settle();
    }

    /// The open dialog of this type, at the size that it has on a screen of 1280 × 720.
    template<class Dialog>
    Dialog &dialog() const
    {
        auto *found = drive::control<Dialog>(window);
        if (!found)
            qFatal("The dialog is not open.");
        found->resize(1200, 676);
        found->activateWindow();
        if (!QTest::qWaitForWindowActive(found))
            qWarning("The dialog did not get the focus.");
        return *found;
    }
};

/// One column of the visible grid, sorted.
inline QString shownColumn(const QWidget &window, const QString &heading)
{
    const auto *grid = drive::control<RowGrid>(window);
    const QAbstractItemModel *model = grid ? grid->model() : nullptr;
    QStringList cells;
    for (int column = 0; model && column < model->columnCount(); ++column) {
        for (int row = 0; model->headerData(column, Qt::Horizontal) == heading && row < model->rowCount();
             ++row)
            cells << model->index(row, column).data().toString();
    }
    cells.sort();
    return cells.join(u' ');
}

/// Picks a kind from the menu of Add Check.
inline bool addCheck(const QWidget &window, const QString &kind)
{
    const auto *button = qobject_cast<QPushButton *>(visibleButton(window, "Add Check"));
    for (QAction *action : button ? button->menu()->actions() : QList<QAction *>()) {
        if (action->text() == kind) {
            action->trigger();
            return true;
        }
    }
    return false;
}

} // namespace starwright
