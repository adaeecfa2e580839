#include "model/edits.h"

#include "model/files/filestore.h"
#include "model/scenario/testrenames.h"
#include "model/sql/lexer.h"
#include "model/sql/references.h"
#include "model/tr.h"
#include "model/validation.h"

namespace starwright {

namespace {

/// For each name that changes, the new one. A Table's history and views change with it.
using NewNames = QHash<Name, Name>;

bool rewrite(Name &name, const NewNames &newNames)
{
    const bool changes = newNames.contains(name);
    if (changes)
        name = newNames.value(name);
    return changes;
}

/// Whether SQL says `local.column`, for which a table without an alias must keep its local name.
bool qualifiesWith(const QString &sql, const Name &local)
{
    const QList<SqlToken> tokens = tokenize(sql);
    for (qsizetype index = 0; index + 1 < tokens.size(); ++index) {
        if (tokens[index].isName() && local == tokens[index].value && tokens[index + 1].is(".")
            && !tokens.value(index - 1).is("."))
            return true;
    }
    return false;
}

bool rewriteSql(QString &sql, const NewNames &newNames)
{
    const QString original = sql;
    // From the end, so that the positions still to come stay right.
    QList<SqlReference> references = sqlReferences(original);
    std::reverse(references.begin(), references.end());
    for (const SqlReference &each : std::as_const(references)) {
        if (!newNames.contains(each.name))
            continue;
        const Name newName = newNames.value(each.name);
        const QString oldLocal = each.name.local();
        QString spelling = sqlObjectSpelling(newName);
        if (Name(oldLocal) != newName.local() && qualifiesWith(original, oldLocal)) {
            if (each.use == SqlReference::Use::Table)
                spelling += " AS " + sqlSpelling(oldLocal);
            else if (each.use == SqlReference::Use::ColumnQualifier)
                spelling = sqlSpelling(oldLocal);
        }
        sql.replace(each.start, each.length, spelling);
    }
    return sql != original;
}

/// Each of these returns whether the object referred to one of the names.
template<class T>
bool rewriteReferences(T &, const NewNames &)
{
    return false;
}

bool rewriteReferences(Source &source, const NewNames &newNames)
{
    bool changed = false;
    for (ForeignKey &key : source.foreignKeys)
        changed |= rewrite(key.references, newNames);
    return changed;
}

bool rewriteReferences(Transformation &transformation, const NewNames &newNames)
{
    bool changed = rewriteSql(transformation.sql, newNames);
    changed |= rewriteSql(transformation.filter, newNames);
    for (TransformationInput &input : transformation.inputs)
        changed |= rewrite(input.from, newNames);
    for (OutputColumn &column : transformation.columns) {
        for (QString *text : {&column.expression, &column.condition, &column.ifEmpty})
            changed |= rewriteSql(*text, newNames);
    }
    for (CoveredColumn &covered : transformation.calendar.covers)
        changed |= rewrite(covered.from, newNames);
    return changed;
}

bool rewriteReferences(Table &table, const NewNames &newNames)
{
    bool changed = rewrite(table.parent, newNames);
    for (Column &column : table.columns)
        changed |= rewrite(column.references, newNames);
    return changed;
}

bool rewriteReferences(Load &load, const NewNames &newNames)
{
    bool changed = rewriteSql(load.sql, newNames);
    for (Check &check : load.checks)
        changed |= rewriteSql(check.condition, newNames);
    changed |= rewriteSql(load.deleteDetection.indicator, newNames);
    changed |= rewrite(load.into, newNames);
    changed |= rewrite(load.deleteDetection.keysFrom, newNames);
    for (Name &input : load.from)
        changed |= rewrite(input, newNames);
    return changed;
}

bool rewriteReferences(Layout &layout, const NewNames &newNames)
{
    bool changed = false;
    for (const auto &[oldName, newName] : newNames.asKeyValueRange()) {
        if (layout.positions.contains(oldName)) {
            const QPoint position = layout.positions.take(oldName);
            layout.positions.insert(newName, position);
            changed = true;
        }
    }
    return changed;
}

bool rewriteReferences(SavedTest &test, const NewNames &newNames)
{
    const QString before = test.text;
    followObjectRenames(test, newNames);
    return test.text != before;
}

Result<Edit> renamingTest(const Project &project, const SavedTest &test, const Name &newName)
{
    if (const SavedTest *other = findNamed(project.tests, newName);
        other && newName.text() != test.name.text())
        return Problem{
            test.ref(), "name",
            Tr::tr("There is a test named %1 already. Choose another name.").arg(other->name.text())};
    if (fileStemFor(newName, {}) != newName.text()) {
        return Problem{test.ref(), "name",
                       Tr::tr("A test is named as its file is, and “%1” cannot be a file’s name. Choose a "
                              "short one without any of < > : \" / \\ | ? *.")
                           .arg(newName.text())};
    }
    return Edit{{test}, {SavedTest{newName, test.text}}};
}

template<class T>
void setName(T &object, const Name &newName)
{
    if constexpr (requires { object.id; }) {
        if (object.id.isEmpty())
            object.id = object.name;
        if (object.id.text() == newName.text())
            object.id = {};
        object.name = newName;
    }
}

} // namespace

Edit putting(const Project &project, const Objects &objects)
{
    Edit edit{{}, objects};
    for (const Object &object : objects) {
        if (std::holds_alternative<Layout>(object))
            edit.before.append(project.layout);
        else if (const std::optional<Object> replaced = project.object(refOf(object)))
            edit.before.append(*replaced);
    }
    return edit;
}

Result<Edit> renaming(const Project &project, const ObjectRef &object, const Name &newName)
{
    if (object.kind == ObjectKind::Project) {
        Settings settings = project.settings;
        settings.name = newName.text();
        return putting(project, {settings});
    }
    const std::optional<Object> original = project.object(object);
    if (!original)
        return Problem{object, "name", Tr::tr("The project has nothing named %1.").arg(object.name.text())};

    if (const auto *test = std::get_if<SavedTest>(&*original))
        return renamingTest(project, *test, newName);

    Project others = project;
    others.replace({*original}, {});
    if (std::optional<Problem> problem = validateNewName(others, {object.kind, newName})) {
        problem->object = object;
        return *problem;
    }

    NewNames newNames;
    if (object.kind != ObjectKind::Load)
        newNames.insert(object.name, newName);
    if (const Table *table = std::get_if<Table>(&*original)) {
        for (const Name &name : table->allNames())
            newNames.insert(name, newName.text() + name.text().mid(table->name.text().size()));
    }

    Edit edit;
    for (const Object &before : project.objects()) {
        Object after = before;
        bool refers = std::visit([&](auto &each) { return rewriteReferences(each, newNames); }, after);
        if (auto *test = std::get_if<SavedTest>(&after); test && object.kind == ObjectKind::Load) {
            followLoadRename(*test, object.name, newName);
            refers = after != before;
        }
        const bool isRenamed = refOf(before) == object;
        if (isRenamed)
            std::visit([&](auto &each) { setName(each, newName); }, after);
        if (refers || isRenamed) {
            const qsizetype place = isRenamed ? 0 : edit.after.size();
            edit.before.insert(place, before);
            edit.after.insert(place, after);
        }
    }
    return edit;
}

Edit deleting(const Project &project, const ObjectRef &object)
{
    const std::optional<Object> found = project.object(object);
    if (!found || object.kind == ObjectKind::Project)
        return {};

    Edit edit{{*found}, {}};
    if (object.kind == ObjectKind::Load || object.kind == ObjectKind::Test)
        return edit;

    const Table *table = std::get_if<Table>(&*found);
    const Names names = table ? table->allNames() : Names{object.name};
    for (const Load &load : project.loads) {
        if (load.into == object.name || std::ranges::find_first_of(load.from, names) != load.from.end())
            edit.before.append(load);
    }
    if (Layout layout = project.layout; layout.positions.remove(object.name) > 0) {
        edit.before.append(project.layout);
        edit.after.append(layout);
    }
    return edit;
}

} // namespace starwright
