#include "engine/scenarios/testproposal.h"

#include "engine/run/selection.h"
#include "engine/scenarios/foundrows.h"
#include "engine/scenarios/sourcesample.h"
#include "model/graph.h"
#include "model/scenario/madeupvalues.h"
#include "model/tr.h"

namespace starwright {
namespace {

using RowsBySource = QMap<Name, QList<ScenarioRow>>;

/// The Load first, then all that must run before it.
Names withLoadsBefore(const Project &project, const Name &load)
{
    Names loads = {load};
    for (qsizetype next = 0; next < loads.size(); ++next) {
        for (const Name &earlier : dependenciesOf(project, *project.load(loads[next]))) {
            if (!loads.contains(earlier))
                loads.append(earlier);
        }
    }
    return loads;
}

Names sourcesBehind(const Project &project, const Name &load)
{
    Names sources;
    for (const Name &each : withLoadsBefore(project, load)) {
        for (const Name &input : inputsOf(project, *project.load(each))) {
            for (const Name &read : readsOf(project, input)) {
                if (project.source(read) && !sources.contains(read))
                    sources.append(project.source(read)->name);
            }
        }
    }
    return sources;
}

ScenarioRow partsOfSourceId(const QString &sourceId, qsizetype count)
{
    if (count == 1)
        return {sourceId};
    ScenarioRow parts = {QString()};
    for (qsizetype index = 0; index < sourceId.size(); ++index) {
        if (sourceId[index] == u'|')
            parts.append(QString());
        else
            *parts.last() +=
                sourceId[sourceId[index] == u'\\' && index + 1 < sourceId.size() ? ++index : index];
    }
    return parts;
}

QString runLineOf(const Project &project, const Name &load, const QDateTime &time, const RunOptions &options)
{
    // A draft runs only where it is named.
    QStringList words;
    const Names loads = withLoadsBefore(project, load);
    for (const Name &each : loads) {
        if (each == load || (project.load(each)->draft && options.names.contains(each)))
            words.append(each.text());
    }
    words << "at" << time.date().toString(Qt::ISODate) << time.time().toString("HH:mm");
    if (loads.size() > 1)
        words << "--upstream";
    if (traits(project.load(load)->pattern).scope == Scope::Window) {
        if (options.from.isValid())
            words << "--from" << options.from.toString(Qt::ISODate) << "--to"
                  << options.to.toString(Qt::ISODate);
        if (options.synchronizeDays)
            words << "--synchronize-days" << QString::number(*options.synchronizeDays);
        if (options.loopIncrement)
            words << "--loop-increment" << QString::number(*options.loopIncrement);
    }
    return "run " + runArgument(words);
}

/// Those that `before` has already are not given again.
QStringList givenLines(const Project &project, const RowsBySource &rows, const RowsBySource &before)
{
    QStringList lines;
    for (auto [name, given] : RowsBySource(rows).asKeyValueRange()) {
        if (before.contains(name) && before[name] == rows[name])
            continue;
        const Columns &columns = project.source(name)->columns;
        for (ScenarioRow &row : given) {
            for (qsizetype column = 0; column < columns.size(); ++column) {
                if (row[column] && columns[column].type.kind == TypeKind::TimestampTz)
                    *row[column] += u'Z';
            }
        }
        lines += Directive{.verb = "given",
                           .argument = name.text(),
                           .body = ScenarioRows{namesOf(columns), given}.body()}
                     .lines();
    }
    return lines;
}

QStringList blankExpectations(const Project &project, const Load &load)
{
    return QStringList{"expect " + load.name.text() + ": Insert 0, Update 0, Delete 0, Unchanged 0"}
           + Directive{.verb = "expect",
                       .argument = load.into.text(),
                       .body = ScenarioRows{usualHeading(project, load.into)}.body()}
                 .lines();
}

/// Works out tonight's rows of the Sources, and those of a night before that leads to the same changes.
class NightFinder
{
public:
    NightFinder(const Project &project, const Load &load, Job &job)
        : m_project(project), m_load(load), m_table(*project.table(load.into)), m_links(project), m_job(job)
    {}

    void find(Rehearsal &rehearsal);
    /// Returns the columns in which it replaced a value.
    QList<ObjectColumn> makeUpPersonalValues();

    RowsBySource tonight;
    /// Empty if the Table had no rows, or they cannot be traced back to one Source.
    RowsBySource before;

private:
    void findKeySource(const Names &sources);
    void readChanges(Rehearsal &rehearsal);
    ScenarioRow keyOfChange(const Row &row) const;
    ScenarioRow keyOfGiven(const ScenarioRow &row) const;
    /// Gives a row of the key's Source the values that lead to these cells, as far as each has one origin.
    void traceBack(ScenarioRow &given, const QList<Cell> &cells, const QList<Cell> &unless) const;
    QList<ScenarioRow> earlierRows(const QList<ScenarioRow> &rows) const;

    const Project &m_project;
    const Load &m_load;
    const Table &m_table;
    SourceLinks m_links;
    Job &m_job;
    /// The Source that has a column for each part of the Source ID; null if there is none.
    const Source *m_source = nullptr;
    Names m_keyColumns;
    Columns m_shown;
    QList<Row> m_changes;
};

void NightFinder::findKeySource(const Names &sources)
{
    for (const bool takesPartners : {false, true}) {
        for (const Name &name : m_load.sourceId.isEmpty() || m_table.isVault() ? Names() : sources) {
            Names columns;
            for (const Name &part : m_load.sourceId) {
                QList<ObjectColumn> origins = m_links.originsOfInput(m_load, part);
                if (takesPartners && origins.size() == 1)
                    origins += m_links.partnersOf(origins.first());
                if (const auto own = std::ranges::find(origins, name, &ObjectColumn::object);
                    own != origins.end())
                    columns.append(own->column);
            }
            if (columns.size() == m_load.sourceId.size()) {
                m_source = m_project.source(name);
                m_keyColumns = columns;
                return;
            }
        }
    }
}

void NightFinder::readChanges(Rehearsal &rehearsal)
{
    constexpr int rowsOfEachMark = 3;
    constexpr int rowsOfOnlyMark = 6;
    for (const Mark mark : {Mark::Insert, Mark::Update, Mark::Delete, Mark::Unchanged}) {
        const Result<SharedRows> rows = rehearsal.targetOutput(m_load.name, mark, {}, m_job);
        const bool isOnly = rehearsal.markCount(m_load.name, mark)
                            == findNamed(rehearsal.report().loads, m_load.name)->counts.read;
        const Result<QList<Row>> first =
            rows ? (*rows)->fetch(0, isOnly ? rowsOfOnlyMark : rowsOfEachMark, m_job) : rows.problem();
        if (!first)
            throw Failure(first.problem());
        m_shown = (*rows)->columns();
        m_changes += *first;
    }
}

ScenarioRow NightFinder::keyOfChange(const Row &row) const
{
    if (m_table.isKeyed())
        return partsOfSourceId(row.cells.first().value_or(QString()), m_keyColumns.size());
    ScenarioRow key;
    for (const Name &part : m_load.sourceId) {
        const auto column = std::ranges::find_if(
            m_shown, [&](const Column &each) { return m_load.mappingOf(each.name).columns == Names{part}; });
        key.append(column == m_shown.end()
                       ? ScenarioCell()
                       : inFixedSpelling(row.cells[column - m_shown.begin()], column->type));
    }
    return key;
}

ScenarioRow NightFinder::keyOfGiven(const ScenarioRow &row) const
{
    ScenarioRow key;
    for (const Name &column : m_keyColumns)
        key.append(row[namesOf(m_source->columns).indexOf(column)]);
    return key;
}

void NightFinder::traceBack(ScenarioRow &given, const QList<Cell> &cells, const QList<Cell> &unless) const
{
    for (qsizetype shown = 0; shown < cells.size(); ++shown) {
        const Column &column = m_shown[shown];
        const Column *declared = findNamed(m_table.columns, column.name);
        if ((!unless.isEmpty() && cells[shown] == unless[shown]) || !declared || declared->isReference())
            continue;
        const QList<ObjectColumn> origins =
            m_links.originsOfInput(m_load, m_load.mappingOf(column.name).columns.value(0));
        if (origins.size() != 1 || origins.first().object != m_source->name
            || m_keyColumns.contains(origins.first().column))
            continue;
        const qsizetype place = namesOf(m_source->columns).indexOf(origins.first().column);
        const Type type = m_source->columns[place].type;
        if (type.kind == declared->type.kind || type.kind == TypeKind::Text)
            given[place] = inFixedSpelling(cells[shown], type);
    }
}

QList<ScenarioRow> NightFinder::earlierRows(const QList<ScenarioRow> &rows) const
{
    QList<ScenarioRow> earlier = rows;
    for (const Row &change : m_changes) {
        const ScenarioRow key = keyOfChange(change);
        const auto hasKey = [&](const ScenarioRow &row) { return keyOfGiven(row) == key; };
        if (change.mark == Mark::Insert) {
            earlier.removeIf(hasKey);
        } else if (change.mark == Mark::Update) {
            for (ScenarioRow &row : earlier) {
                if (hasKey(row))
                    traceBack(row, change.oldCells, change.cells);
            }
        } else if (change.mark == Mark::Delete && !rows.isEmpty() && key.size() == m_keyColumns.size()
                   && std::ranges::none_of(rows, hasKey)) {
            // What the Table does not tell of a row that is gone is taken from another.
            ScenarioRow gone = rows.first();
            for (qsizetype part = 0; part < key.size(); ++part)
                gone[namesOf(m_source->columns).indexOf(m_keyColumns[part])] = key[part];
            traceBack(gone, change.oldCells.isEmpty() ? change.cells : change.oldCells, {});
            earlier.append(gone);
        }
    }
    return earlier;
}

void NightFinder::find(Rehearsal &rehearsal)
{
    const Names sources = sourcesBehind(m_project, m_load.name);
    findKeySource(sources);
    SourceSample sample(m_project, m_links, m_job);
    if (m_source && rehearsal.hasRows(m_load.name)) {
        readChanges(rehearsal);
        QList<ScenarioRow> keys;
        for (const Row &change : std::as_const(m_changes))
            keys.append(keyOfChange(change));
        sample.seed(*m_source, m_keyColumns, keys);
        if (std::ranges::any_of(m_changes, [](const Row &row) { return row.mark != Mark::Insert; }))
            sample.alsoMatched[m_source->name] = earlierRows(sample.rows[m_source->name]);
    }
    const RowsBySource earlier = sample.alsoMatched;
    sample.complete(sources);
    tonight = sample.rows;
    if (!earlier.isEmpty()) {
        before = tonight;
        before.insert(earlier);
    }
}

QList<ObjectColumn> NightFinder::makeUpPersonalValues()
{
    const QSet<ObjectColumn> personal = m_links.personalColumns();
    MadeUpValues values;
    QList<ObjectColumn> replaced;
    for (RowsBySource *night : {&before, &tonight}) {
        for (auto [name, rows] : night->asKeyValueRange()) {
            const Columns &columns = m_project.source(name)->columns;
            for (qsizetype place = 0; place < columns.size(); ++place) {
                const ObjectColumn column{name, columns[place].name};
                if (!personal.contains(column))
                    continue;
                for (ScenarioRow &row : rows) {
                    if (row[place] && !row[place]->isEmpty())
                        row[place] = values.replacing(*row[place], columns[place].type);
                }
                if (!replaced.contains(column))
                    replaced.append(column);
            }
        }
    }
    return replaced;
}

/// The draft with what playing it gives as its expectations.
Result<QString> withPlayedExpectations(const Project &project, const QStringList &draft,
                                       const SavedTestOptions &where, Job &job)
{
    SavedTest test{"draft", draft.join(u'\n')};
    for (const bool mustPass : {false, true}) {
        const ScenarioFindings findings = playSavedTest(project, test, where, job).findings;
        job.stopIfCancelled();
        for (const ScenarioFinding &finding : findings) {
            if (finding.rows.isEmpty())
                return Problem{.message =
                                   Tr::tr("No test could be made, because a few rows alone do not load. %1")
                                       .arg(finding.message)};
        }
        if (mustPass && !findings.isEmpty()) {
            return Problem{.message = Tr::tr(
                               "No test could be made, because the same rows give another result each time."),
                           .details = findings.first().lines().join(u'\n')};
        }
        test.text = withFindingsAccepted(test.text, findings);
    }
    return test.text;
}

Counts lastCountsIn(const QString &text)
{
    Counts counts;
    for (const Directive &directive : parseScenario({}, text)) {
        if (directive.kind() != DirectiveKind::ExpectCounts)
            continue;
        const auto stated = directive.counts();
        counts = {.inserted = stated[0].second.toInt(),
                  .updated = stated[1].second.toInt(),
                  .deleted = stated[2].second.toInt(),
                  .unchanged = stated[3].second.toInt()};
    }
    return counts;
}

} // namespace

Names usualHeading(const Project &project, const Name &object)
{
    const Table *table = project.tableBehind(object);
    if (!table)
        return namesOf(project.declaredColumns(object).value_or(Columns()));
    Names heading = table->isKeyed() ? Names{"source_id"} : Names();
    if (table->hasSnapshotDate())
        heading.append("snapshot_date");
    if (table->kind == TableKind::Satellite)
        heading.append("hash_key");
    for (const Column &column : table->columns) {
        const Table *target = column.isReference() ? project.tableBehind(column.references) : nullptr;
        const Name key = !target ? Name() : target->isKeyed() ? "source_id" : target->columns.value(0).name;
        heading.append(target ? column.name.text() + u'.' + key.text() : column.name.text());
    }
    if (table->kind == TableKind::Dimension || table->kind == TableKind::Satellite)
        heading.append("delete_flag");
    if (table->hasHistory() && object == table->historyName())
        heading << "valid_from"
                << "is_current";
    return heading;
}

QString blankTest(const Project &project, const Name &load, QDate night)
{
    RowsBySource rows;
    for (const Name &source : sourcesBehind(project, load))
        rows.insert(source, {});
    return (givenLines(project, rows, {})
            << runLineOf(project, load, QDateTime(night, QTime(6, 0), Qt::UTC), {})
            << blankExpectations(project, *project.load(load)))
        .join(u'\n');
}

Result<TestProposal> proposeTest(const Project &project, const Name &name, Rehearsal &rehearsal,
                                 const RunOptions &options, const SavedTestOptions &where, Job &job)
{
    return attempt([&] {
        const Load &load = *project.load(name);
        NightFinder nights(project, load, job);
        nights.find(rehearsal);
        TestProposal proposal{.madeUp = nights.makeUpPersonalValues()};

        const QDateTime now = (options.now.isValid() ? options.now : rehearsal.report().startedAt)
                                  .toTimeZone(project.timeZone());
        const auto night = [&](const RowsBySource &rows, const RowsBySource &before, const QDateTime &time) {
            return givenLines(project, rows, before) << runLineOf(project, name, time, options);
        };
        const QStringList expectations = blankExpectations(project, load);
        Result<QString> text = Problem();
        if (!nights.before.isEmpty()) {
            proposal.nights = 2;
            text = withPlayedExpectations(project,
                                          night(nights.before, {}, now.addDays(-1))
                                              << QString() << night(nights.tonight, nights.before, now)
                                              << expectations,
                                          where, job);
        }
        if (!text) {
            proposal.nights = 1;
            text =
                withPlayedExpectations(project, night(nights.tonight, {}, now) << expectations, where, job);
        }
        if (!text)
            throw Failure(text.problem());

        proposal.text = *text;
        proposal.counts = lastCountsIn(*text);
        for (const QList<ScenarioRow> &rows : std::as_const(nights.tonight))
            proposal.givenRows += rows.size();
        const Counts &rehearsed = findNamed(rehearsal.report().loads, name)->counts;
        for (const auto &[mark, count] : {std::pair{Mark::Insert, &Counts::inserted},
                                          {Mark::Update, &Counts::updated},
                                          {Mark::Delete, &Counts::deleted}})
            proposal.lackingMarks.setFlag(mark, rehearsed.*count > 0 && proposal.counts.*count == 0);
        return proposal;
    });
}

} // namespace starwright
