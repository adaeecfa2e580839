#include "engine/scenarios/finding.h"

#include "model/tr.h"

#include <map>

namespace starwright {
namespace {

QString writtenScenarioRow(const ScenarioRow &row)
{
    QStringList cells;
    std::ranges::transform(row, std::back_inserter(cells), writtenCell);
    return cells.join(" | ");
}

QList<qsizetype> differingCells(const ScenarioRow &one, const ScenarioRow &other)
{
    QList<qsizetype> cells;
    for (qsizetype column = 0; column < std::max(one.size(), other.size()); ++column) {
        if (one.value(column) != other.value(column))
            cells.append(column);
    }
    return cells;
}

/// Gives each missing row the nearest unexpected one among those that `mayPair` with it.
void pairRows(QList<RowDifference> &missing, QList<ScenarioRow> &surplus,
              const std::function<bool(const ScenarioRow &, const QList<qsizetype> &)> &mayPair)
{
    for (RowDifference &row : missing) {
        qsizetype nearest = -1;
        for (qsizetype index = 0; row.found.isEmpty() && index < surplus.size(); ++index) {
            const QList<qsizetype> cells = differingCells(row.expected, surplus[index]);
            if (mayPair(row.expected, cells) && (nearest < 0 || cells.size() < row.cells.size())) {
                nearest = index;
                row.cells = cells;
            }
        }
        if (nearest >= 0)
            row.found = surplus.takeAt(nearest);
    }
}

} // namespace

QStringList ScenarioFinding::lines() const
{
    constexpr qsizetype mostRows = 50;
    QStringList all = message.split(u'\n');
    for (const RowDifference &row : rows.mid(0, mostRows)) {
        const QString number = QString::number(row.line);
        if (row.expected.isEmpty())
            all.append(Tr::tr("Not expected: %1").arg(writtenScenarioRow(row.found)));
        else if (row.found.isEmpty())
            all.append(Tr::tr("Line %1 is missing: %2").arg(number, writtenScenarioRow(row.expected)));
        for (const qsizetype cell : row.cells) {
            all.append(Tr::tr("Line %1, %2: expected %3, found %4")
                           .arg(number, heading.value(cell).text(), writtenCell(row.expected.value(cell)),
                                writtenCell(row.found.value(cell))));
        }
    }
    if (rows.size() > mostRows)
        all.append(Tr::tr("%Ln more row(s) differ.", nullptr, int(rows.size() - mostRows)));
    return all;
}

QList<RowDifference> differencesBetween(const QList<ScenarioRow> &expected, const QList<int> &lines,
                                        const QList<ScenarioRow> &found)
{
    std::multimap<QString, ScenarioRow> unmatched;
    for (const ScenarioRow &row : found)
        unmatched.emplace(writtenScenarioRow(row), row);
    QList<RowDifference> differences;
    for (qsizetype index = 0; index < expected.size(); ++index) {
        if (!unmatched.extract(writtenScenarioRow(expected[index])))
            differences.append({lines.value(index), expected[index]});
    }
    QList<ScenarioRow> surplus;
    for (const auto &entry : unmatched)
        surplus.append(entry.second);

    constexpr qsizetype mostPairs = 250'000;
    if (differences.size() * surplus.size() <= mostPairs) {
        // The first column is mostly the key. A row with another is the same one only if nothing else
        // differs.
        const bool isOnlyPair = differences.size() == 1 && surplus.size() == 1;
        pairRows(differences, surplus,
                 [](const ScenarioRow &, const QList<qsizetype> &cells) { return !cells.contains(0); });
        pairRows(differences, surplus, [isOnlyPair](const ScenarioRow &row, const QList<qsizetype> &cells) {
            return cells.size() == 1 && (isOnlyPair || row.size() > 2);
        });
    }
    for (const ScenarioRow &row : std::as_const(surplus))
        differences.append({.found = row});
    return differences;
}

QString withFindingsAccepted(const QString &text, const ScenarioFindings &findings)
{
    QList<Directive> changed;
    for (Directive directive : parseScenario({}, text)) {
        const auto finding = std::ranges::find(findings, directive.line, &ScenarioFinding::line);
        if (finding == findings.end() || finding->rows.isEmpty())
            continue;
        if (directive.kind() == DirectiveKind::ExpectCounts) {
            auto counts = directive.counts();
            for (qsizetype index = 0; index < counts.size(); ++index)
                counts[index].second = finding->rows.first().found.value(index).value_or(QString());
            directive.setCounts(counts);
        } else {
            ScenarioRows stated = ScenarioRows::of(directive);
            for (const RowDifference &row : finding->rows) {
                if (const qsizetype place = directive.bodyLines.indexOf(row.line) - 1; place < 0) {
                    stated.rows.append(row.found);
                } else if (row.found.isEmpty()) {
                    stated.rows[place].clear();
                } else {
                    for (const qsizetype cell : row.cells)
                        stated.rows[place][cell] = row.found[cell];
                }
            }
            stated.rows.removeAll(ScenarioRow());
            directive.body = stated.body();
        }
        changed.append(directive);
    }
    return withDirectives(text, changed);
}

} // namespace starwright
