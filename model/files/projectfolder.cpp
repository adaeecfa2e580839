#include "model/files/projectfolder.h"

#include "model/tr.h"

namespace starwright {

namespace {

constexpr auto settingsFile = "starwright.json";
constexpr auto layoutFile = "layout.json";

QString folderAt(const QString &path)
{
    const QFileInfo info(path);
    return QDir::cleanPath(info.fileName() == settingsFile ? info.absolutePath() : info.absoluteFilePath());
}

QString subfolderOf(ObjectKind kind)
{
    switch (kind) {
    case ObjectKind::Source: return "sources";
    case ObjectKind::Transformation: return "transformations";
    case ObjectKind::Table: return "tables";
    case ObjectKind::Load: return "loads";
    case ObjectKind::Test: return "tests";
    case ObjectKind::Project: break;
    }
    return {};
}

/// What tells a project's objects apart. The settings and the layout differ only in type.
using FileKey = std::pair<size_t, Name>;

FileKey fileKeyOf(const Object &object)
{
    return {object.index(), refOf(object).name};
}

/// The same by `id`, which a rename keeps.
FileKey lastingKeyOf(const Object &object)
{
    const auto idOf = [](const auto &each) {
        if constexpr (requires { each.id; })
            return each.id.isEmpty() ? each.name : each.id;
        else
            return Name();
    };
    return {object.index(), std::visit(idOf, object)};
}

std::optional<Problem> passwordProblem(const Settings &settings)
{
    QList<Connection> connections = settings.connections;
    for (const Environment &environment : settings.environments)
        connections += environment.connections;
    for (const Connection &connection : std::as_const(connections)) {
        if (connection.holdsPassword()) {
            return Problem{.field = "connections." + connection.name.text() + ".connectionString",
                           .message = Tr::tr("Nothing was saved, because the connection string of %1 holds a "
                                             "password. Take it out and name a password variable instead.")
                                          .arg(connection.name.text())};
        }
    }
    return {};
}

/// Works out the files of an edited project, and the changes that lead to them.
class SavePlan
{
public:
    SavePlan(const FileStore &store, const QList<ObjectFile> &saved, const Objects &objects) : m_store(store)
    {
        QMap<FileKey, ObjectFile> unmatched;
        for (const ObjectFile &file : saved)
            unmatched.insert(fileKeyOf(file.object), file);

        Objects added;
        for (const Object &object : objects) {
            if (unmatched.contains(fileKeyOf(object)))
                update(unmatched.take(fileKeyOf(object)), object);
            else
                added.append(object);
        }

        QMap<FileKey, ObjectFile> renamed;
        for (const ObjectFile &file : std::as_const(unmatched)) {
            noteChanges(file, {file.path});
            renamed.insert(lastingKeyOf(file.object), file);
        }
        for (const Object &object : std::as_const(added)) {
            ObjectFile earlier = renamed.take(lastingKeyOf(object));
            earlier.path = unusedPath(refOf(object));
            files.append(earlier.holding(object));
            noteChanges({earlier.path}, files.last());
        }
    }

    QList<ObjectFile> files;
    QList<FileChange> changes;

private:
    void update(const ObjectFile &file, const Object &object)
    {
        files.append(file.differsFrom(object) ? file.holding(object) : file);
        noteChanges(file, files.last());
    }

    void noteChanges(const ObjectFile &before, const ObjectFile &after)
    {
        if (before.json != after.json)
            changes.append({before.path, before.json, after.json});
        if (before.sql != after.sql)
            changes.append({sqlPathBeside(before.path), before.sql, after.sql});
    }

    QString unusedPath(const ObjectRef &object)
    {
        if (object.kind == ObjectKind::Test)
            return SavedTest{fileStemFor(object.name, {})}.path();
        const QString subfolder = subfolderOf(object.kind);
        if (!m_stems.contains(subfolder)) {
            for (const QString &name : m_store.fileNames(subfolder))
                m_stems[subfolder].append(QFileInfo(name).completeBaseName());
        }
        Names &taken = m_stems[subfolder];
        taken.append(fileStemFor(object.name, taken));
        return subfolder + u'/' + taken.last().text() + ".json";
    }

    const FileStore &m_store;
    QHash<QString, Names> m_stems;
};

} // namespace

Result<ProjectFolder> ProjectFolder::open(const QString &path)
{
    ProjectFolder folder;
    folder.m_project = blankAt(path);
    const FileStore store(folder.m_project.folder);

    const Result<ObjectFile> settings = ObjectFile::read(store, settingsFile, folder.m_project.settings);
    if (!settings)
        return settings.problem();
    if (!settings->json) {
        return Problem{.message =
                           Tr::tr("There is no project at %1. Name a folder that holds a starwright.json.")
                               .arg(QDir::toNativeSeparators(path))};
    }
    folder.m_files.append(*settings);
    if (store.journalProblem())
        folder.m_unread.append(*store.journalProblem());

    for (const Object &blank : Objects{Source(), Transformation(), Table(), Load()})
        folder.readObjects(store, blank);
    // A broken test keeps nothing else from running.
    const qsizetype unreadOfModel = folder.m_unread.size();
    folder.readObjects(store, SavedTest());
    for (qsizetype index = unreadOfModel; index < folder.m_unread.size(); ++index) {
        folder.m_unread[index].severity = Severity::Warning;
        folder.m_unread[index].object.kind = ObjectKind::Test;
    }

    // A broken layout counts as absent, so a save cannot replace it until it has been deleted.
    const Result<ObjectFile> layout = ObjectFile::read(store, layoutFile, Layout());
    folder.m_files.append(layout ? *layout : ObjectFile{layoutFile, Layout(), {}, {}, {layout.problem()}});
    for (Problem &problem : folder.m_files.last().problems)
        problem.severity = Severity::Warning;

    for (const ObjectFile &file : std::as_const(folder.m_files))
        folder.m_project.replace({}, {file.object});
    folder.collectProblems();
    return folder;
}

Result<ProjectFolder> ProjectFolder::create(const QString &path, const Settings &settings)
{
    const QString folder = folderAt(path);
    if (existsAt(folder))
        return Problem{
            .message = Tr::tr("%1 already holds a project. Open it, or choose another folder.").arg(folder)};
    if (const std::optional<Problem> problem = passwordProblem(settings))
        return *problem;
    if (!QDir().mkpath(folder))
        return Problem{
            .message =
                Tr::tr("The folder %1 could not be created. Check its path and permissions.").arg(folder)};

    const ObjectFile file = ObjectFile{settingsFile}.holding(settings);
    if (const Result<> written = FileStore(folder).write({{settingsFile, {}, file.json}}); !written)
        return written.problem();
    return open(folder);
}

bool ProjectFolder::existsAt(const QString &path)
{
    return QDir(folderAt(path)).exists(settingsFile);
}

Project ProjectFolder::blankAt(const QString &path)
{
    const QString folder = folderAt(path);
    return {folder, {QDir(folder).dirName()}};
}

QString ProjectFolder::fileOf(const ObjectRef &object) const
{
    const auto found =
        std::ranges::find(m_files, object, [](const ObjectFile &file) { return refOf(file.object); });
    return found == m_files.end() ? QString() : found->path;
}

Result<> ProjectFolder::save(const Project &edited)
{
    FileStore store(m_project.folder);
    const SavePlan plan(store, m_files, edited.objects());
    for (const FileChange &change : plan.changes) {
        const std::optional<Problem> password = passwordProblem(edited.settings);
        if (change.path == settingsFile && password)
            return *password;
        if (change.path == layoutFile && !change.before && !ObjectFile::read(store, layoutFile, Layout())) {
            return Problem{.message =
                               Tr::tr("Nothing was saved, because %1 is broken and would be overwritten. "
                                      "Delete it and save again.")
                                   .arg(layoutFile),
                           .file = layoutFile};
        }
    }
    if (!plan.changes.isEmpty()) {
        if (const Result<> written = store.write(plan.changes); !written)
            return written;
    }

    const QString folder = m_project.folder;
    m_project = edited;
    m_project.folder = folder;
    m_files = plan.files;
    collectProblems();
    return Done();
}

void ProjectFolder::readObjects(const FileStore &store, const Object &blank)
{
    const QString subfolder = subfolderOf(refOf(blank).kind);
    QHash<Name, QString> paths;
    for (const QString &fileName : store.fileNames(subfolder)) {
        if (!fileName.endsWith(std::holds_alternative<SavedTest>(blank) ? ".scenario" : ".json"))
            continue;
        const QString path = subfolder + u'/' + fileName;
        const Result<ObjectFile> file = ObjectFile::read(store, path, blank);
        if (!file) {
            m_unread.append(file.problem());
        } else if (const ObjectRef ref = refOf(file->object); paths.contains(ref.name)) {
            m_unread.append(
                {.object = ref,
                 .field = "name",
                 .message = Tr::tr("%1 and %2 both have the name %3. Rename or delete one of them.")
                                .arg(paths.value(ref.name), path, ref.name.text()),
                 .file = path});
        } else {
            paths.insert(ref.name, path);
            m_files.append(*file);
        }
    }
}

void ProjectFolder::collectProblems()
{
    m_problems = m_unread;
    for (const ObjectFile &file : std::as_const(m_files))
        m_problems += file.problems;
}

} // namespace starwright
