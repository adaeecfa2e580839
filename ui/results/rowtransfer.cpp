#include "ui/results/rowtransfer.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/problems/noticelist.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace starwright {
namespace {

constexpr qint64 maxCopiedCells = 1'000'000;

struct Copied
{
    CopiedCells cells;
    qint64 rowCount = 0;
};

Result<Copied> copiedArea(RowSet &rows, const RowTransfer::Area &area, Job &job)
{
    if (const Result<> counted = area.rowCount ? Done() : rows.countAll(job); !counted)
        return counted.problem();
    const qint64 count = area.rowCount.value_or(rows.count());
    if (count * area.columns.size() > maxCopiedCells) {
        return Problem{.message = Tr::tr("Nothing was copied. Select at most %1 cells, or use Export.")
                                      .arg(countText(maxCopiedCells)),
                       .severity = Severity::Warning};
    }
    job.beginStep(Tr::tr("Copying"));
    const Result<QList<Row>> fetched = rows.fetch(area.firstRow, int(count), job);
    if (!fetched)
        return fetched.problem();
    QList<QList<Cell>> cells(fetched->size());
    QList<Cell> titles;
    QList<CellFormat> formats;
    for (const GridColumn &column : area.columns) {
        titles.append(column.title);
        formats.append(column.format);
        for (qsizetype i = 0; i < cells.size(); ++i)
            cells[i].append(column.valueIn(fetched->at(i)));
    }
    if (area.hasHeadings)
        cells.prepend(titles);
    return Copied{copiedCells(cells, formats), fetched->size()};
}

} // namespace

RowTransfer::RowTransfer(QWidget *parent) : QWidget(parent), m_notice(new NoticeList)
{
    m_notice->setDismissible(true);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new JobProgress(m_copying));
    layout->addWidget(new JobProgress(m_exporting));
    layout->addWidget(m_notice);
}

void RowTransfer::copy(const Opener &open, const Area &area)
{
    m_notice->clear();
    m_copying.start(
        [open, area](Job &job) -> Result<Copied> {
            const Result<SharedRows> rows = open(job);
            return rows ? copiedArea(**rows, area, job) : rows.problem();
        },
        [this, isAll = !area.rowCount](const Result<Copied> &copied) {
            if (m_copying.wasCancelled())
                return;
            if (!copied) {
                m_notice->showProblem(copied.problem());
                return;
            }
            auto *contents = new QMimeData;
            contents->setText(copied->cells.tabSeparated);
            contents->setHtml(copied->cells.html);
            QGuiApplication::clipboard()->setMimeData(contents);
            if (isAll)
                m_notice->setMessages(
                    {{Tone::Success, Tr::tr("Copied %1.").arg(rowsText(copied->rowCount))}});
        });
}

void RowTransfer::exportAs(const Opener &open, const QString &title)
{
    if (m_exporting.isRunning()) {
        m_notice->setMessages({{Tone::Info, Tr::tr("Wait for the export that is under way, or cancel it.")}});
        return;
    }
    const QString workbook = Tr::tr("Excel workbook (*.xlsx)");
    const QString raw = Tr::tr("CSV without guards against formulas (*.csv)");
    auto *dialog = new QFileDialog(this, Tr::tr("Export"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({workbook, Tr::tr("CSV (*.csv)"), raw});
    dialog->setDefaultSuffix("xlsx");
    dialog->selectFile(QString(title).replace(u'/', u'_') + ".xlsx");
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, workbook](const QString &filter) {
        dialog->setDefaultSuffix(filter == workbook ? "xlsx" : "csv");
    });
    connect(dialog, &QFileDialog::fileSelected, this, [this, dialog, open, title, raw](const QString &path) {
        exportTo(open, {path, title, dialog->selectedNameFilter() == raw});
    });
    dialog->open();
}

void RowTransfer::exportTo(const Opener &open, const ExportTarget &target)
{
    m_notice->clear();
    m_exporting.start(
        [open, target](Job &job) -> Result<qint64> {
            const Result<SharedRows> rows = open(job);
            return rows ? exportRows(**rows, target, job) : rows.problem();
        },
        [this, file = QFileInfo(target.path)](const Result<qint64> &written) {
            if (written) {
                m_notice->setMessages(
                    {{Tone::Success,
                      Tr::tr("Exported %1 to %2.").arg(rowsText(*written), file.fileName()),
                      {},
                      Tr::tr("Show Folder"),
                      [file] { QDesktopServices::openUrl(QUrl::fromLocalFile(file.path())); }}});
            } else if (m_exporting.wasCancelled()) {
                m_notice->setMessages({{Tone::Info, Tr::tr("The export was cancelled, and wrote no file.")}});
            } else {
                m_notice->showProblem(written.problem());
            }
        });
}

} // namespace starwright
