#include "engine/scenarios/sourcesample.h"

#include "engine/sources/rowreader.h"
#include "engine/values/conversion.h"
#include "model/personaldata.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr qsizetype firstSampleRows = 8;
constexpr qsizetype mostSampleRows = 50;

} // namespace

QList<ScenarioRow> SourceSample::read(const Source &source, const QList<qsizetype> &columns,
                                      const std::function<bool(const ScenarioRow &)> &wants,
                                      qsizetype most) const
{
    m_job.beginStep(Tr::tr("Reading %1").arg(source.name.text()));
    const std::unique_ptr<RowReader> reader =
        openSource(m_project, withPersonalMarks(m_project, source), {m_project.timeZone(), DecimalForm::Text},
                   m_job, {}, Misfits::Noted);
    std::string buffer;
    const auto cellAt = [&](qsizetype column) -> ScenarioCell {
        const Value &value = reader->row()[column];
        if (std::holds_alternative<Null>(value))
            return {};
        const std::string_view text = spelling(value, source.columns[column].type, buffer);
        return QString::fromUtf8(text.data(), qsizetype(text.size()));
    };
    QList<ScenarioRow> taken;
    ScenarioRow key(columns.size());
    while (taken.size() < most && reader->next()) {
        std::ranges::transform(columns, key.begin(), cellAt);
        if (!std::holds_alternative<Null>(reader->row().back()) || !wants(key))
            continue;
        ScenarioRow &row = taken.emplace_back();
        for (qsizetype column = 0; column < source.columns.size(); ++column)
            row.append(cellAt(column));
    }
    return taken;
}

void SourceSample::seed(const Source &source, const Names &columns, const QList<ScenarioRow> &keys)
{
    QList<qsizetype> places;
    for (const Name &column : columns)
        places.append(namesOf(source.columns).indexOf(column));
    QList<ScenarioRow> &taken = rows[source.name];
    if (!keys.isEmpty())
        taken = read(
            source, places, [&](const ScenarioRow &key) { return keys.contains(key); }, mostSampleRows);
    if (taken.isEmpty())
        taken = read(
            source, {}, [](const ScenarioRow &) { return true; }, firstSampleRows);
}

QMap<qsizetype, QSet<QString>> SourceSample::wantedValues(const Source &source) const
{
    QMap<qsizetype, QSet<QString>> wanted;
    for (qsizetype place = 0; place < source.columns.size(); ++place) {
        for (const ObjectColumn &partner : m_links.partnersOf({source.name, source.columns[place].name})) {
            if (!rows.contains(partner.object))
                continue;
            const qsizetype column =
                namesOf(m_project.source(partner.object)->columns).indexOf(partner.column);
            QSet<QString> &values = wanted[place];
            for (const ScenarioRow &row : rows[partner.object] + alsoMatched[partner.object]) {
                if (const ScenarioCell cell = row.value(column))
                    values.insert(*cell);
            }
        }
    }
    return wanted;
}

void SourceSample::complete(Names sources)
{
    sources.removeIf([this](const Name &name) { return rows.contains(name); });
    while (!sources.isEmpty()) {
        const auto linked = std::ranges::find_if(
            sources, [this](const Name &name) { return !wantedValues(*m_project.source(name)).isEmpty(); });
        const Source &source =
            *m_project.source(sources.takeAt(linked == sources.end() ? 0 : linked - sources.begin()));
        const QMap<qsizetype, QSet<QString>> wanted = wantedValues(source);
        const QList<QSet<QString>> values = wanted.values();
        const auto matches = [&](const ScenarioRow &key) {
            return std::ranges::equal(key, values, [](const ScenarioCell &cell, const QSet<QString> &among) {
                return cell && among.contains(*cell);
            });
        };
        const QList<ScenarioRow> taken =
            read(source, wanted.keys(), matches, wanted.isEmpty() ? firstSampleRows : mostSampleRows);
        rows.insert(source.name, taken);
    }
}

} // namespace starwright
