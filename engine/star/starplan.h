#pragma once

#include "engine/star/survey.h"

#include <QSet>

namespace starwright {

/// What a star makes of a Source that a relation leads to.
enum class StarRole {
    /// It is joined to the events, and gives them its keys and dates.
    Header,
    Dimension,
    /// Its columns go into the Dimension that refers to it.
    Flattened,
    LeftOut,
};

/// What the Fact makes of a column.
enum class StarUse { Sum, Average, Minimum, Maximum, Date, Dimension, Attribute, LeftOut };

enum class DiscountKind { Fraction, Percent, OfRow, OfUnit, Ignored };

QString starRoleText(StarRole role);
QString starUseText(StarUse use);
/// `None` for a use that is no measure.
Measure measureFor(StarUse use);

/// Why something is proposed, as a person reads it.
struct StarEvidence
{
    QString text;
    /// Whether it deserves a second look.
    bool isDoubtful = false;
};

/// A relation that the star follows from the events, a header or a Dimension.
struct StarLink
{
    /// The way to it, which stays the same from one proposal to the next.
    QString path;
    /// The place of the link that leads to `relation.from`, or -1 for the events.
    qsizetype parent = -1;
    SourceRelation relation;
    /// The key of `relation.to`.
    Names key;
    /// What that Source is to the other, such as `Customer`. No two links have the same.
    Name alias;
    StarRole role = StarRole::LeftOut;
    QList<StarRole> offered;
    StarEvidence evidence;
};

/// A column of the events or of a header, or one that is worked out from them.
struct StarField
{
    QString path;
    /// The place of the link whose Source has it, or -1 for the events.
    qsizetype link = -1;
    /// Empty where there is an expression.
    Name column;
    QString expression;
    /// In the Fact.
    Name name;
    Type type;
    StarUse use = StarUse::LeftOut;
    QList<StarUse> offered;
    StarEvidence evidence;
    bool hasTimeOfDay = false;
    /// Whether every event has a value.
    bool isComplete = false;
};

/// The Dimension of a Source, or of the values of one of its columns.
struct StarDimension
{
    /// What `StarChoices` knows it by.
    QString path;
    Name source;
    Name column;
    Name table;
    /// The Load by which the project fills it already; empty for a new one.
    Name existingLoad;
    bool hasHistory = false;
};

/// What a person has decided otherwise than proposed, by path.
struct StarChoices
{
    QHash<QString, StarRole> roles;
    QHash<QString, StarUse> uses;
    /// Of fields and Dimensions.
    QHash<QString, Name> names;
    QSet<QString> histories;
    std::optional<DiscountKind> discount;
    /// The path of the field that gives the snapshot day; an empty one for none.
    std::optional<QString> day;
    Name fact;
};

/// A star around one Source. Every join is a left join to a key that is unique, so the Fact has exactly that
/// Source's rows.
struct StarPlan
{
    Name events;
    Name eventsAlias;
    Name fact;
    SourceKey grain;
    StarEvidence grainEvidence;
    /// Parents come before their children.
    QList<StarLink> links;
    QList<StarField> fields;
    QList<StarDimension> dimensions;
    /// The place of the field that gives the snapshot day, or -1.
    qsizetype day = -1;
    /// The link to the Dimension whose price the amount takes, or -1.
    qsizetype priceLink = -1;
    /// How the amount reads the discount; nothing if there is none.
    std::optional<DiscountKind> discount;
    /// As in the survey. The star keeps these as tokens too.
    QHash<Name, Names> personal;

    bool isPersonal(const Name &source, const Name &column) const
    {
        return personal.value(source).contains(column);
    }
    const Name &sourceAt(qsizetype link) const { return link < 0 ? events : links[link].relation.to; }
    const Name &aliasAt(qsizetype link) const { return link < 0 ? eventsAlias : links[link].alias; }
    /// Null if the star has none.
    const StarDimension *dimensionOf(const Name &source, const Name &column = {}) const;
};

/// `events` must be among the surveyed Sources.
StarPlan proposeStar(const Project &project, const StarSurvey &survey, const Name &events,
                     const StarChoices &choices = {});
/// The surveyed Source that looks most like events: many dated rows with something to add up. It is
/// `preferred`, unless that lacks the dates or sums that another has.
Name likeliestEvents(const Project &project, const StarSurvey &survey, const Name &preferred = {});

/// The Load whose rows are those of this Source, directly or through a Regular Transformation, into a Table
/// of this kind. Null if there is none.
const Load *loadAround(const Project &project, const Name &source, TableKind kind);

} // namespace starwright
