#pragma once

#include "model/files/objectfile.h"

namespace starwright {

/// A project's files, and what they held when they were last read or written.
class ProjectFolder
{
public:
    /// Reads the folder, or the one that holds this starwright.json, and writes nothing. It fails only if
    /// there is no starwright.json that is valid JSON, or its format is newer; other faults become
    /// `problems()`.
    static Result<ProjectFolder> open(const QString &path);
    /// Writes a project that has nothing but these settings. It fails if the folder already holds one.
    static Result<ProjectFolder> create(const QString &path, const Settings &settings);
    static bool existsAt(const QString &path);
    /// An empty project for that folder, named after it. Nothing is read or written.
    static Project blankAt(const QString &path);

    const Project &project() const { return m_project; }
    /// What is wrong with the files as files: broken JSON, unknown keys, values of the wrong kind.
    const Problems &problems() const { return m_problems; }
    /// The file that holds an object, relative to the folder; empty if it was never saved.
    QString fileOf(const ObjectRef &object) const;

    /// Writes the objects that differ from `project()`, all or nothing. A file that was changed by
    /// someone else since it was read is not overwritten: the save fails and names it.
    Result<> save(const Project &edited);

private:
    void readObjects(const FileStore &store, const Object &blank);
    void collectProblems();

    Project m_project;
    Problems m_problems;
    QList<ObjectFile> m_files;
    /// Of the files that gave no object. Saving leaves those alone.
    Problems m_unread;
};

} // namespace starwright
