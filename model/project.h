#pragma once

#include "model/load.h"
#include "model/result.h"
#include "model/savedtest.h"
#include "model/settings.h"
#include "model/source.h"
#include "model/table.h"
#include "model/transformation.h"

#include <QTimeZone>

namespace starwright {

/// Anything that is saved as one file.
using Object = std::variant<Source, Transformation, Table, Load, Settings, Layout, SavedTest>;
using Objects = QList<Object>;

ObjectRef refOf(const Object &object);

/// A whole model. Copies are cheap, so each background job takes its own.
struct Project
{
    /// Absolute; relative paths start here.
    QString folder;
    Settings settings;
    /// The one whose connections `inEnvironment` has put in force. It is not saved.
    Name environment;
    /// Each list is in order of name.
    QList<Source> sources;
    QList<Transformation> transformations;
    QList<Table> tables;
    QList<Load> loads;
    Layout layout;
    QList<SavedTest> tests;
    /// For a throw-away warehouse: the key for personal data that stands in for the real one. It is not
    /// saved.
    QString throwAwayKey;

    /// Null if there is none of that name.
    const Source *source(const Name &name) const { return findNamed(sources, name); }
    const Transformation *transformation(const Name &name) const { return findNamed(transformations, name); }
    const Table *table(const Name &name) const { return findNamed(tables, name); }
    const Load *load(const Name &name) const { return findNamed(loads, name); }
    /// The Table of this name, or the one whose `_History` or `_Result` has it.
    const Table *tableBehind(const Name &name) const;
    /// A satellite's hub or link; null for any other Table, or if it has none.
    const Table *parentOf(const Table &satellite) const;

    std::optional<Object> object(const ObjectRef &ref) const;
    Objects objects() const;
    /// The Source, Transformation or Table that a name stands for. They share one set of names.
    std::optional<ObjectRef> node(const Name &name) const;
    Names nodeNames() const;
    /// The columns of a Source, or the stored ones of a Table, history or view. Nothing for a Transformation.
    std::optional<Columns> declaredColumns(const Name &name) const;
    QList<Load> loadsInto(const Name &tableName) const;

    QString absolutePath(const QString &path) const;
    QTimeZone timeZone() const { return QTimeZone(settings.timeZone.toUtf8()); }
    /// This project with the connections of an environment in force.
    Result<Project> inEnvironment(const Name &wanted) const;

    /// Takes `before` out and puts `after` in.
    void replace(const Objects &before, const Objects &after);
    /// Adds an object, or replaces the one of its name.
    void put(const Object &added) { replace({added}, {added}); }

    bool operator==(const Project &) const = default;
};

/// What a Load reads where its `from` says this: for a vault table its `_Result`, and else the name itself.
/// A hub's has the unknown member, which is no business key.
Name readNameOf(const Project &project, const Name &from);

/// `Project::node`, for anything that finds objects as a project does.
template<class Finder>
std::optional<ObjectRef> nodeIn(const Finder &finder, const Name &name)
{
    if (const Source *found = finder.source(name))
        return found->ref();
    if (const Transformation *found = finder.transformation(name))
        return found->ref();
    if (const Table *found = finder.tableBehind(name))
        return found->ref();
    return {};
}

} // namespace starwright
