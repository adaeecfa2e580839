#include "engine/rows/previewrows.h"

#include "engine/rows/preview.h"

namespace starwright {
namespace {

class PreviewRows final : public RowSet
{
public:
    PreviewRows(Project project, const SourcePreview &preview, bool isSampled)
        : m_project(std::move(project)), m_source(preview.source), m_isSampled(isSampled)
    {
        using Kind = SourcePreview::Cell::Kind;
        for (const SourcePreview::Row &read : preview.rows) {
            Row &row = m_rows.emplace_back();
            for (const SourcePreview::Cell &cell : read.cells) {
                if (cell.kind == Kind::Misfit)
                    row.misfits.append(row.cells.size());
                row.cells.append(cell.kind == Kind::Null ? Cell() : cell.text);
            }
        }
    }

    const Columns &columns() const override { return m_source.columns; }
    Columns scannedColumns() const override { return m_source.columns; }
    qint64 count() const override { return m_rows.size(); }
    bool isCounted() const override { return true; }
    Result<> countAll(Job &) override { return Done(); }
    bool isSampled() const override { return m_isSampled; }
    Result<QList<Row>> fetch(qint64 first, int count, Job &) override { return m_rows.mid(first, count); }

    Result<SharedRows> chosen(const RowChoice &choice, Job &job) override
    {
        const Result<SharedRows> all = openRows(m_project, m_source.name, Extent::Whole, job);
        return all ? (*all)->chosen(choice, job) : all;
    }

    Result<> scan(const std::function<void(std::span<const Text>)> &handle, Job &job) override
    {
        const Result<SharedRows> all = openRows(m_project, m_source.name, Extent::Whole, job);
        return all ? (*all)->scan(handle, job) : all.problem();
    }

private:
    Project m_project;
    Source m_source;
    bool m_isSampled;
    QList<Row> m_rows;
};

} // namespace

SharedRows previewRows(const Project &project, const SourcePreview &preview, bool isSampled)
{
    return std::make_shared<PreviewRows>(project, preview, isSampled);
}

} // namespace starwright
