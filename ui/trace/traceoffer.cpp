#include "ui/trace/traceoffer.h"

#include "model/tr.h"
#include "ui/results/rowsview.h"
#include "ui/trace/tracedialog.h"

#include <QMenu>

namespace starwright {

TraceOffer::TraceOffer(RowsView &view) : QObject(&view)
{
    connect(&view, &RowsView::rowMenuOpening, this,
            [this, &view](QMenu &menu, const Columns &columns, const Row &row) {
                const auto subject = subjectOf(namesOf(columns), row);
                if (!subject)
                    return;
                menu.addAction(Tr::tr("Trace…"), &view, [&view, project = m_project, subject] {
                    auto *dialog = new TraceDialog(project, *project.table(subject->first), subject->second,
                                                   view.window());
                    dialog->setAttribute(Qt::WA_DeleteOnClose);
                    dialog->open();
                });
                menu.addSeparator();
            });
}

void TraceOffer::setSubject(const Project &project, const Name &node)
{
    m_project = project;
    m_node = node;
}

void TraceOffer::setQuarantineOf(const Project &project)
{
    m_project = project;
    m_node.reset();
}

std::optional<std::pair<Name, QString>> TraceOffer::subjectOf(const Names &columns, const Row &row) const
{
    const auto cell = [&](const Name &column) { return row.cells.value(columns.indexOf(column)); };
    const Load *load = m_node ? nullptr : m_project.load(cell("load").value_or(QString()));
    const Table *table = m_project.tableBehind(load ? load->into : m_node.value_or(Name()));
    if (!table || traceRefusal(m_project, table->name))
        return {};
    QStringList parts;
    for (const Name &column : m_node ? traceKeyColumns(m_project, *table) : Names{"source_id"}) {
        if (cell(column).value_or(QString()).isEmpty())
            return {};
        parts.append(*cell(column));
    }
    return std::pair(table->name, sourceIdOfParts(parts));
}

} // namespace starwright
