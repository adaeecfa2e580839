#include "engine/sources/sourcepreview.h"

#include "engine/sources/inference.h"
#include "engine/sources/shownvalue.h"
#include "engine/sources/sourceparts.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace starwright {

namespace {

SourcePreview::Row previewedRow(const RowReader &reader, const Columns &columns)
{
    using Kind = SourcePreview::Cell::Kind;
    constexpr qsizetype mostCharacters = 1000;
    const std::span<const Value> values = reader.row();
    const auto *note = std::get_if<std::string_view>(&values.back());
    const QJsonObject misfits =
        note ? QJsonDocument::fromJson(QByteArrayView(*note).toByteArray()).object() : QJsonObject();

    SourcePreview::Row row{reader.line()};
    for (const Column &column : columns) {
        const Value &value = values[row.cells.size()];
        if (misfits.contains(column.name.text()))
            row.cells.append({Kind::Misfit, misfits[column.name.text()].toString().left(mostCharacters)});
        else if (std::holds_alternative<Null>(value))
            row.cells.append({Kind::Null, {}});
        else
            row.cells.append({Kind::Fits, shownValue(value, column.type, mostCharacters)});
    }
    return row;
}

} // namespace

Result<SourcePreview> previewSource(const Project &project, const Source &source, int mostRows, Job &job)
{
    return attempt([&] {
        const ValueRules rules = valueRulesOf(project);
        SourcePreview preview{source};
        if (source.columns.isEmpty()) {
            const auto rows = partsOfSource(project, source).first()(job);
            if (rows->serverType(0)) {
                preview.source = inferSource(source, *rows, rules.decimals, job).source;
            } else {
                TableProfile table{.mostRows = mostRows};
                table.add(*rows, source, job);
                preview.source = inferSource(source, table, rules.decimals).source;
            }
        }
        const auto reader = openSource(project, preview.source, rules, job, {}, Misfits::Noted);
        try {
            while (preview.rows.size() < mostRows && reader->next())
                preview.rows.append(previewedRow(*reader, preview.source.columns));
        } catch (const Failure &failure) {
            job.stopIfCancelled();
            preview.problem = failure.problem;
        }
        return preview;
    });
}

} // namespace starwright
