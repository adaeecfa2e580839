#pragma once

#include "model/files/filestore.h"
#include "model/project.h"

namespace starwright {

/// One object as its JSON file, and the SQL file beside it, hold it. For a saved test, `json` is its
/// scenario.
struct ObjectFile
{
    /// Of the JSON file, relative to the project folder.
    QString path;
    Object object;
    FileContent json;
    FileContent sql;
    /// What could not be understood of it.
    Problems problems;

    /// `blank` gives the type. It fails if the file gives no object at all.
    static Result<ObjectFile> read(const FileStore &store, const QString &path, const Object &blank);

    /// Whether saving `edited` would write anything else, be it only a name's letter case.
    bool differsFrom(const Object &edited) const;
    /// This file as it is to be saved. What was not understood stays, unless the edit replaces it.
    ObjectFile holding(const Object &edited) const;
};

QString sqlPathBeside(const QString &jsonPath);

} // namespace starwright
