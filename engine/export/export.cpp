#include "engine/export/export.h"

#include "engine/export/rowwriter.h"
#include "engine/rows/preview.h"
#include "engine/run/preflight.h"
#include "model/tr.h"

#include <QDir>
#include <QSaveFile>

namespace starwright {
namespace {

template<class T>
T orThrown(const Result<T> &result)
{
    if (!result)
        throw Failure(result.problem());
    return *result;
}

const Source *sourceReading(const Project &project, const QString &path)
{
    for (const Source &source : project.sources) {
        const auto connection = project.settings.connection(source.connection);
        if (connection && !source.file.isEmpty() && QFileInfo::exists(path)
            && QFileInfo(QDir(project.absolutePath(connection->path)), source.file) == QFileInfo(path))
            return &source;
    }
    return nullptr;
}

} // namespace

Failure writeFailure(const QString &path, const QString &reason)
{
    return Failure({.message = Tr::tr("%1 cannot be written: %2.").arg(path, reason)});
}

Result<ExportFormat> exportFormatOf(const QString &path)
{
    if (path.endsWith(".csv", Qt::CaseInsensitive))
        return ExportFormat::Csv;
    if (path.endsWith(".xlsx", Qt::CaseInsensitive))
        return ExportFormat::Workbook;
    return Problem{.message =
                       Tr::tr("The name %1 does not tell the format. End it in .csv or .xlsx.").arg(path)};
}

Result<qint64> exportRows(RowSet &rows, const ExportTarget &target, Job &job)
{
    return attempt([&] {
        const bool isWorkbook = orThrown(exportFormatOf(target.path)) == ExportFormat::Workbook;
        QSaveFile file(target.path);
        if (!file.open(QIODevice::WriteOnly))
            throw writeFailure(target.path, file.errorString());
        orThrown(rows.countAll(job));
        if (isWorkbook)
            checkSheetHolds(rows.count());

        const auto writer = (isWorkbook ? workbookWriter : csvWriter)(file, rows.scannedColumns(), target);
        const QString name = QFileInfo(target.path).fileName();
        job.beginStep(Tr::tr("Writing %1").arg(name));
        qint64 written = 0;
        orThrown(rows.scan(
            [&](std::span<const RowSet::Text> row) {
                writer->add(row);
                if (++written % 1000 == 0) {
                    job.stopIfCancelled();
                    job.reportRows(written, double(written) / double(std::max(written, rows.count())));
                }
            },
            job));
        job.beginStep(Tr::tr("Finishing %1").arg(name));
        writer->finish();
        job.stopIfCancelled();
        if (!file.commit())
            throw writeFailure(target.path, file.errorString());
        return written;
    });
}

Problems exportRefusals(const Project &project, const Name &node, const QString &path)
{
    if (!project.node(node)) {
        const Name nearest = nearestName(node, project.nodeNames());
        return {{.message =
                     nearest.isEmpty()
                         ? Tr::tr("The project has no Source, Transformation or Table %1.").arg(node.text())
                         : Tr::tr("The project has no Source, Transformation or Table %1. Did you mean %2?")
                               .arg(node.text(), nearest.text())}};
    }
    if (const Result<ExportFormat> format = exportFormatOf(path); !format)
        return {format.problem()};
    if (const Source *source = sourceReading(project, path)) {
        return {{.message = Tr::tr("%1 is the file that %2 reads. Export to another file.")
                                .arg(path, source->name.text())}};
    }
    return errorsOf(project, involvedIn(project, {node}, {}));
}

Result<qint64> exportObject(const Project &project, const Name &node, const ExportTarget &target, Job &job)
{
    return attempt([&] {
        // A preview would stand an empty table in for it, and the file would pass for a true answer.
        const Table *table = project.tableBehind(node);
        if (table && !openWarehouse(project, Access::Read)->exists(table->name)) {
            throw Failure({.message = Tr::tr("%1 is not deployed, so it has no rows. Run its Loads first.")
                                          .arg(table->name.text())});
        }
        return orThrown(exportRows(*orThrown(openRows(project, node, Extent::Whole, job)), target, job));
    });
}

} // namespace starwright
