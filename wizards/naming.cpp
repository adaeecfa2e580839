#include "wizards/naming.h"

#include "engine/star/starobjects.h"
#include "model/graph.h"

#include <QRegularExpression>

namespace starwright {

namespace {

constexpr auto warehouseSchema = "DWH";

bool isSameFamily(const Table &table, TableKind kind)
{
    return !table.isVault() && table.isKeyed() == Table{.kind = kind}.isKeyed();
}

QString plainSchemaOf(const Project &project)
{
    const auto sibling = std::ranges::find(project.tables, TableKind::Plain, &Table::kind);
    return sibling == project.tables.end() ? warehouseSchema : sibling->name.schema();
}

} // namespace

QString subjectOf(const Name &object)
{
    static const QRegularExpression prefix("^(v|vw|stg|dim|fact|hub|lnk|sat|lsat)_(?=.)",
                                           QRegularExpression::CaseInsensitiveOption);
    return object.local().remove(prefix).replace(u' ', u'_');
}

Name proposeInput(const Project &project)
{
    const Names candidates = namesOf(project.transformations) + namesOf(project.sources);
    Names read;
    for (const Load &load : project.loads)
        read += load.from;
    for (const Transformation &transformation : project.transformations)
        read += inputsOf(project, transformation);
    const auto unread =
        std::ranges::find_if(candidates, [&](const Name &name) { return !read.contains(name); });
    return unread == candidates.end() ? (candidates + project.nodeNames()).value(0) : *unread;
}

Name proposeTransformationName(const Project &project, const Name &input)
{
    const QString schema =
        project.transformations.isEmpty() ? warehouseSchema : project.transformations.first().name.schema();
    return unusedName(schema + ".V_" + (input.isEmpty() ? "Query" : subjectOf(input)), project.nodeNames());
}

Name proposeTableName(const Project &project, const Name &input, TableKind kind)
{
    if (kind == TableKind::Plain && project.transformation(input))
        return unusedName(input.text() + "_T", project.nodeNames());

    const QString schema = kind == TableKind::Plain ? plainSchemaOf(project) : starSchemaOf(project);
    const QString subject = subjectOf(input);
    const QString local = kind == TableKind::Plain  ? subject + "_T"
                          : kind == TableKind::Fact ? "FACT_" + subject
                                                    : "DIM_" + subject;
    return unusedName(schema + u'.' + local, project.nodeNames());
}

Name proposeLoadName(const Project &project, const Table &table)
{
    return unusedName(subjectOf(table.name) + (table.isKeyed() ? "_load" : "_persist"),
                      namesOf(project.loads));
}

QString proposePackage(const Project &project, TableKind kind)
{
    for (const Load &load : project.loads) {
        const Table *table = project.table(load.into);
        if (table && isSameFamily(*table, kind) && !load.package.isEmpty())
            return load.package;
    }
    const QString prefix = kind == TableKind::Plain ? "PERS" : "LOAD";
    const QString name = project.settings.name.simplified().replace(u' ', u'_');
    return name.isEmpty() ? prefix : prefix + u'_' + name;
}

} // namespace starwright
