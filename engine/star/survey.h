#pragma once

#include "engine/relations/relations.h"

namespace starwright {

/// What all the values of a Source's column have in common.
struct ColumnSurvey
{
    Name name;
    Type type;
    qint64 filled = 0;
    /// Of a text or a number. Unless it is called like a key, counting stops one past `mostCounted`.
    qint64 distinct = 0;
    /// Of a number.
    double least = 0;
    double greatest = 0;
    /// The decimals that its numbers need; nothing for a real that no decimal holds.
    std::optional<int> scale;
    /// Of a date or time, as `YYYY-MM-DD`.
    QString firstDay;
    QString lastDay;
    bool hasTimeOfDay = false;
    /// The column, such as `order_id`, on all of whose rows this number is the same; empty if there is none.
    Name repeatsWith;
    /// Whether it is a whole number that holds days as yyyymmdd. `filled` then leaves out those below 1.
    bool isDayNumber = false;

    static constexpr qint64 mostCounted = 10'000;

    bool isDate() const { return type.isTemporal() || isDayNumber; }
};

/// All that a star is proposed from.
struct StarSurvey
{
    SourceRelations found;
    QHash<Name, QList<ColumnSurvey>> columns;
    /// By Source: the columns that some Table of the project keeps only as tokens.
    QHash<Name, Names> personal;
};

/// The Sources that may belong to one star with this one: those of its connection, and for a file all files.
Names sourcesBeside(const Project &project, const Name &source);

/// Reads all rows of these Sources, once. `stated` are relations that a person has added.
Result<StarSurvey> surveySources(const Project &project, const Names &sources, Job &job,
                                 const QList<SourceRelation> &stated = {});

} // namespace starwright
