#include "ui/results/rowpreview.h"

#include "model/tr.h"
#include "ui/theme/widgets.h"

#include <QPushButton>

namespace starwright {

RowPreview::RowPreview(QWidget *parent) : RowsView(parent)
{
    QPushButton *readAll = makeButton(Tr::tr("Read All Rows"), ButtonLook::Link);
    addToFooter(readAll);
    connect(this, &RowsView::opened, readAll, [this, readAll] { readAll->setVisible(isSampled()); });
    connect(readAll, &QPushButton::clicked, this, [this, readAll] {
        readAll->hide();
        preview(m_project, m_node, Extent::Whole, BackgroundJob::Start::Now);
    });
}

void RowPreview::preview(const Project &project, const Name &node, Extent extent, BackgroundJob::Start when)
{
    m_project = project;
    m_node = node;
    const QString sentence = project.table(node) ? Tr::tr("%1 has no rows yet. A run of its Loads fills it.")
                                                 : Tr::tr("%1 gives no rows.");
    open({.open = [project, node, extent](Job &job) { return openRows(project, node, extent, job); },
          .emptySentence = sentence.arg(node.text())},
         when);
}

} // namespace starwright
