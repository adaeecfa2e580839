#include "ui/results/rowpreview.h"

#include "model/tr.h"

namespace starwright {

RowPreview::RowPreview(QWidget *parent) : RowsView(parent) {}

void RowPreview::preview(const Project &project, const Name &node, Extent extent, BackgroundJob::Start when)
{
    const QString sentence = project.table(node) ? Tr::tr("%1 has no rows yet. A run of its Loads fills it.")
                                                 : Tr::tr("%1 gives no rows.");
    open({.open = [project, node, extent](Job &job) { return openRows(project, node, extent, job); },
          .emptySentence = sentence.arg(node.text()),
          .title = node.local(),
          .openWhole = [project, node](Job &job) { return openRows(project, node, Extent::Whole, job); }},
         when);
}

} // namespace starwright
