#pragma once

#include "engine/analysis.h"
#include "ui/diagram/layout/arrangement.h"
#include "ui/theme/looks.h"

#include <QSet>

namespace starwright::diagram {

struct ColumnRow
{
    Name name;
    QString type;
    /// A key or link; empty for an ordinary column.
    QString iconName;
    /// The Dimension, hub or link whose key it holds.
    Name references;
    /// The column's own name, where `name` is a label.
    Name stored;
    bool isLit = false;

    const Name &column() const { return stored.isEmpty() ? name : stored; }
};

/// What the card of a Source, Transformation or Table says, or the pill of a Load.
struct Item
{
    ObjectRef object;
    Look look;
    QString title;
    /// Under a card's title; under a pill, where it has no counts.
    QString caption;
    Token captionToken = Token::Muted;
    /// Under a pill: what the last run wrote.
    QList<std::pair<Mark, qint64>> counts;
    /// Whether the line under a pill tells what a run would do instead.
    bool isTested = false;
    std::optional<Look> status;
    Problems problems;
    bool isDraft = false;
    Columns columns;
    /// The columns if the card is expanded, and else none.
    QList<ColumnRow> rows;

    bool canExpand() const { return !columns.isEmpty(); }
    std::optional<int> rowOf(const Name &column) const;
    bool isPill() const { return object.kind == ObjectKind::Load; }
};

/// All that the diagram shows of a project. Items and boxes have the same indexes.
struct Content
{
    QList<Item> items;
    Sketch sketch;
    /// By lane, such as "4 sources".
    QHash<QString, QString> laneCaptions;
    QHash<ObjectRef, int> indexes;

    std::optional<int> indexOf(const ObjectRef &object) const;
    /// The card of a Source, Transformation or Table.
    std::optional<int> cardNamed(const Name &name) const;
    /// These items and those that an edge or a Load joins them to.
    QSet<int> withNeighbours(const QSet<int> &centres) const;
    /// Nothing but these items, none of them placed by hand. A pill's card must be among them.
    Content narrowedTo(const QSet<int> &kept) const;
};

/// What is known of a Load's runs.
struct LoadActivity
{
    /// Waiting for its turn in the work that is under way.
    bool isWaiting = false;
    bool isRunning = false;
    std::optional<LoadReport> latest;
    /// What a test since that run has found.
    std::optional<LoadReport> tested;
};

/// What the diagram knows besides the project.
struct Knowledge
{
    Analysis analysis;
    QHash<Name, qint64> rowCounts;
    QHash<Name, LoadActivity> activity;
    /// The cards that list their columns.
    QSet<Name> expanded;
};

Content contentOf(const Project &project, const Knowledge &knowledge);

} // namespace starwright::diagram
