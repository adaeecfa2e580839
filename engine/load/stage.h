#pragma once

#include "engine/load/reach.h"

namespace starwright {

/// What a staged row is there for. It is staged as `sw_role` where it can be other than ordinary.
enum class RowRole { Ordinary, AnnouncesDelete, NotCurrent };

/// Rows that a step took out of the stage. Their table has the stage's columns, with `sw_reason`.
struct SetAside
{
    enum class Fate { Quarantined, Dropped, Announced };

    ChainStep step;
    Fate fate;
    QString table;
    qint64 rows = 0;
};

/// A column of the stage, and the name that people know its value by.
struct StagedValue
{
    Name name;
    Expression value;
};

/// The rows that a load has read: mapped, typed, hashed, looked up, and numbered in the order of their keys.
///
/// Beside each field's staged column the table has `sw_line`, each reference's unmatched Source ID and
/// moment, the `sw_` columns that the shape names, and `sw_held`, which is not NULL for a row that is to wait
/// in the quarantine for a member.
struct Stage
{
    QString table;
    /// Without `sw_position`.
    ResultColumns columns;
    /// Those that are still in the table.
    qint64 rows = 0;
    QList<SetAside> aside;
    /// Whether it is known that each is within the Load's reach.
    bool isWithinReach = false;
    /// Whether the positions are no longer 1 to `rows`.
    bool hasGaps = false;

    /// The columns that tell rows apart, by which they are sorted, and whether they may repeat.
    QStringList identity;
    bool mayRepeat = false;
    /// Those by which rows of one identity are sorted for `latest`, and those in which such rows can differ.
    QStringList latestBy;
    QStringList content;
    /// What conditions name.
    QList<StagedValue> named;
    /// The input's row, where rows can be quarantined, and for those columns that personal data takes, the
    /// text to keep there.
    QList<StagedValue> inputRow;
    /// In a test, the clear value of each field that holds a token.
    QList<StagedValue> clear;

    qint64 badRows = 0;
    /// Values that were rounded to the Table's scale.
    qint64 rounded = 0;
    /// Rows that are to wait for a member.
    qint64 held = 0;
    /// The keys and unmatched values of the rows that reference the unknown member. Empty without references.
    QString zeroRows;
    /// The rows of the input that were staged, if it can be read again.
    QString readRows;

    bool has(const Name &column) const { return findNamed(columns, column); }
    /// SQL for whether a row has this role.
    QString plays(RowRole role, const QString &prefix = {}) const;
    qint64 count(SetAside::Fate fate) const;
    /// What to select these columns from, of the rows in the table and of those that were set aside.
    QString withAside(const QStringList &list,
                      const std::function<bool(const SetAside &)> &isWanted = {}) const;
};

/// What to select from to find, among others, the rows that are bad, were rounded or reference the unknown
/// member.
QString notableRows(const LoadContext &context, const Stage &stage);

/// The Source, Hashing and Lookup steps. It stages the rows for which `condition` is true: that is given the
/// SQL for a row's value in the range column and for its Source ID. A bad row fails the load, unless it is to
/// be quarantined.
using StageCondition = std::function<QString(const QString &range, const QString &sourceId)>;
Stage stageRows(LoadContext &context, const Input &input, const StageCondition &condition);

} // namespace starwright
