#include "engine/sources/sourceprofile.h"

#include "engine/failure.h"
#include "engine/sources/columntally.h"
#include "engine/sources/keysearch.h"
#include "engine/sources/rowreader.h"
#include "engine/sources/shownvalue.h"
#include "model/tr.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace starwright {

namespace {

SourceProfile profileOfRows(RowReader &reader, const Columns &columns)
{
    constexpr size_t talliedValues = 1 << 17;
    const size_t width = columns.size();
    const size_t capacity = std::clamp<size_t>(talliedValues / std::max<size_t>(width, 1), 8, 8192);
    std::vector<ColumnTally> tallies;
    for (const Column &column : columns)
        tallies.emplace_back(column, capacity);
    KeySearch keys(columns);
    std::vector<uint64_t> hashes(width);
    std::vector<qint64> nulls(width);
    QHash<QString, qint64> misfits;

    SourceProfile profile;
    for (; reader.next(); ++profile.rowCount) {
        const std::span<const Value> row = reader.row();
        for (size_t i = 0; i < width; ++i) {
            const bool isNull = std::holds_alternative<Null>(row[i]);
            nulls[i] += isNull ? 1 : 0;
            hashes[i] = isNull ? 0 : tallies[i].add(row[i]);
        }
        keys.add(hashes);
        if (const auto *note = std::get_if<std::string_view>(&row.back())) {
            for (const QString &name :
                 QJsonDocument::fromJson(QByteArrayView(*note).toByteArray()).object().keys())
                ++misfits[name];
        }
    }

    profile.likelyKey = keys.result();
    for (size_t i = 0; i < width; ++i) {
        ColumnSummary &summary = profile.columns.emplace_back(tallies[i].summary());
        summary.misfits = misfits.value(summary.name.text());
        summary.nulls = nulls[i] - summary.misfits;
        // A key's count is known, and an estimate beside it would look like repeats.
        if (profile.likelyKey == Names{summary.name})
            summary.distinct = profile.rowCount;
    }
    return profile;
}

} // namespace

Result<SourceProfile> profileSource(const Project &project, const Source &source, Job &job)
{
    return attempt([&] {
        job.beginStep(Tr::tr("Profiling %1").arg(source.name.text()));
        return profileOfRows(*openSource(project, source, valueRulesOf(project), job, {}, Misfits::Noted),
                             source.columns);
    });
}

} // namespace starwright
