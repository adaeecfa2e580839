#pragma once

#include "model/scenario/directive.h"

namespace starwright {

/// A row that is missing, one that was not expected, or one whose cells differ.
struct RowDifference
{
    /// Of the expected row; 0 if there is none.
    int line = 0;
    /// Either is empty where there is no such row.
    ScenarioRow expected;
    ScenarioRow found;
    /// Where there are both, the columns in which they differ.
    QList<qsizetype> cells;
};

/// Something that went otherwise than a scenario says, or that is wrong with the scenario.
struct ScenarioFinding
{
    QString file;
    /// Of the directive, or of the row at fault.
    int line = 0;
    QString message;
    /// Where rows or counts differ.
    Names heading;
    QList<RowDifference> rows;
    /// Whether the scenario cannot be played as it is written.
    bool isMalformed = false;

    QString place() const { return line > 0 ? file + u':' + QString::number(line) : file; }
    /// The message, then a line for each differing cell and for each missing or unexpected row.
    QStringList lines() const;
};

using ScenarioFindings = QList<ScenarioFinding>;

/// Compares rows in any order, and pairs those that are most alike. `lines` are those of the expected rows.
QList<RowDifference> differencesBetween(const QList<ScenarioRow> &expected, const QList<int> &lines,
                                        const QList<ScenarioRow> &found);
/// The scenario that expects the rows and counts that were found.
QString withFindingsAccepted(const QString &text, const ScenarioFindings &findings);

} // namespace starwright
