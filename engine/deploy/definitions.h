#pragma once

#include "engine/database/database.h"
#include "engine/deploy/storedtable.h"

#include <QMap>

namespace starwright {

/// A column of a Load's input, with the form in which the warehouse keeps its values.
struct KeptInput
{
    Name name;
    /// The column of a Source or Table that it hands on, by their ids, which a rename keeps.
    QString origin;
    /// The Table's column that takes it, if one does.
    Name column;
    std::optional<Type> type;
    /// Whether the Load makes a token of it.
    bool isMarked = false;
    /// That, or whether it comes as one.
    bool isToken = false;
};

using KeptInputs = QList<KeptInput>;

/// All that gives a Table's stored rows their meaning. A deploy compares the recorded one with the model's.
struct Definition
{
    QString project;
    Table table;
    /// The marked columns, and those that are filled with other Tables' tokens.
    Names tokenColumns;
    /// The parts of the Source ID, by source system.
    QMap<QString, KeptInputs> sourceIds;
    /// What each Load loads its rows from, by its `load_id`.
    QMap<QString, KeptInputs> inputs;

    QString json() const;
};

const StoredTable &definitionRecords();
QList<Definition> deployedDefinitions(Database &database);
/// One for each Table, in their order. The model need not be valid.
QList<Definition> modelDefinitions(const Project &project);
QString loadIdOf(const Load &load);

/// For each of `now`, the place in `was` of what it is the successor of, or -1. An id outweighs a name.
template<class T>
QList<qsizetype> predecessors(const QList<T> &now, const QList<T> &was)
{
    using Rule = bool (*)(const T &, const T &);
    const std::array<Rule, 7> rules = {
        [](const T &a, const T &b) { return !a.id.isEmpty() && a.id == b.id && a.name == b.name; },
        [](const T &a, const T &b) { return !a.id.isEmpty() && a.id == b.id; },
        [](const T &a, const T &b) { return a.id == b.name && b.id.isEmpty(); },
        [](const T &a, const T &b) { return a.id.isEmpty() && b.id.isEmpty() && a.name == b.name; },
        [](const T &a, const T &b) { return a.id.isEmpty() && a.name == b.id; },
        [](const T &a, const T &b) { return a.id == b.name; },
        [](const T &a, const T &b) { return a.name == b.name; },
    };
    QList<qsizetype> places(now.size(), -1);
    QList<bool> isTaken(was.size(), false);
    for (const Rule rule : rules) {
        for (qsizetype i = 0; i < now.size(); ++i) {
            for (qsizetype j = 0; places[i] < 0 && j < was.size(); ++j) {
                if (!isTaken[j] && rule(now[i], was[j])) {
                    places[i] = j;
                    isTaken[j] = true;
                }
            }
        }
    }
    return places;
}

} // namespace starwright
