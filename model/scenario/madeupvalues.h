#pragma once

#include "model/scenario/directive.h"
#include "model/scenario/sourcelinks.h"

#include <QSet>

// A saved test states personal data only as values that are plainly made up.
namespace starwright {

/// NULL, empty text, text that starts with `fake`, a number below 1000, a day of 1900, or two bytes.
bool isMadeUp(const ScenarioCell &cell, Type type);

/// Hands out made-up values, the same one for the same value, so that keys still match.
class MadeUpValues
{
public:
    /// Those that it must not hand out.
    void avoid(const QString &taken) { m_taken.insert(taken); }
    QString replacing(const QString &value, Type type);

private:
    QHash<std::pair<QString, bool>, QString> m_given;
    QSet<QString> m_taken;
    QHash<int, int> m_counts;
};

/// Which cells of a project's tests are personal data.
class PersonalCells
{
public:
    explicit PersonalCells(const Project &project);

    /// A column of a test that holds a value which may be real, and the first line with one.
    struct Leak
    {
        int line = 0;
        ObjectColumn column;
    };

    QList<Leak> leaksIn(const SavedTest &test) const;
    /// The test with made-up values in their place.
    SavedTest masked(SavedTest test) const;
    /// Whether a Source's column is personal.
    bool contains(const ObjectColumn &column) const { return m_columns.contains(column); }

private:
    /// The type of the personal values under a heading; nothing if it has none.
    std::optional<Type> personalType(const Name &object, const Name &heading) const;
    using Visitor = std::function<void(ScenarioCell &, Type, const Leak &)>;
    /// Returns the directives whose cells `visit` changed.
    QList<Directive> visitCells(const SavedTest &test, const Visitor &visit) const;

    Project m_project;
    QSet<ObjectColumn> m_columns;
};

} // namespace starwright
