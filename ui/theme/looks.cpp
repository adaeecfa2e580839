#include "ui/theme/looks.h"

#include "model/project.h"
#include "model/tr.h"

namespace starwright {

Look lookOf(ObjectKind kind)
{
    switch (kind) {
    case ObjectKind::Project: return {Token::Accent, "diagram-3", Tr::tr("Project")};
    case ObjectKind::Source: return {Token::Source, "database", Tr::tr("Source")};
    case ObjectKind::Transformation: return {Token::Transformation, "funnel", Tr::tr("Transformation")};
    case ObjectKind::Table: return lookOf(TableKind::Plain);
    case ObjectKind::Load: return {Token::Accent, "box-arrow-in-right", Tr::tr("Load")};
    case ObjectKind::Test: return {Token::Accent, "clipboard-check", Tr::tr("Saved test")};
    }
    Q_UNREACHABLE();
}

Look lookOf(TableKind kind)
{
    switch (kind) {
    case TableKind::Plain: return {Token::Table, "table", Tr::tr("Table")};
    case TableKind::Dimension: return {Token::Dimension, "box", Tr::tr("Dimension")};
    case TableKind::Fact: return {Token::Fact, "star", Tr::tr("Fact")};
    case TableKind::Hub: return {Token::Hub, "bullseye", Tr::tr("Hub")};
    case TableKind::Link: return {Token::Link, "link-45deg", Tr::tr("Link")};
    case TableKind::Satellite: return {Token::Satellite, "layers", Tr::tr("Satellite")};
    }
    Q_UNREACHABLE();
}

Look lookOf(const Project &project, const ObjectRef &object)
{
    if (object.kind == ObjectKind::Table) {
        if (const Table *table = project.table(object.name))
            return lookOf(table->kind);
    }
    if (object.kind == ObjectKind::Load && isPersisting(project, object.name))
        return {Token::Accent, "box-arrow-in-down", Tr::tr("Persisting")};
    return lookOf(object.kind);
}

Look lookOf(Mark mark)
{
    switch (mark) {
    case Mark::Insert: return {Token::Success, "plus-lg", Tr::tr("Insert")};
    case Mark::Update: return {Token::Warning, "pencil", Tr::tr("Update")};
    case Mark::Delete: return {Token::Danger, "dash-lg", Tr::tr("Delete")};
    case Mark::Unchanged: return {Token::Muted, "check-lg", Tr::tr("Unchanged")};
    }
    Q_UNREACHABLE();
}

Look lookOf(Status status)
{
    switch (status) {
    case Status::Running: return {Token::Accent, "arrow-repeat", Tr::tr("Running")};
    case Status::Succeeded: return {Token::Success, "check-circle-fill", Tr::tr("Succeeded")};
    case Status::Failed: return {Token::Danger, "x-octagon-fill", Tr::tr("Failed")};
    case Status::Skipped: return {Token::Muted, "dash-circle", Tr::tr("Skipped")};
    case Status::Cancelled: return {Token::Muted, "stop-circle", Tr::tr("Cancelled")};
    case Status::Interrupted: return {Token::Warning, "exclamation-triangle-fill", Tr::tr("Interrupted")};
    case Status::Refused: return {Token::Danger, "slash-circle", Tr::tr("Refused")};
    }
    Q_UNREACHABLE();
}

Look lookOf(Severity severity)
{
    if (severity == Severity::Error)
        return {Token::Danger, "x-octagon-fill", Tr::tr("Error")};
    return {Token::Warning, "exclamation-triangle-fill", Tr::tr("Warning")};
}

QString signOf(Mark mark)
{
    switch (mark) {
    case Mark::Insert: return "+";
    case Mark::Update: return "~";
    case Mark::Delete: return "−";
    case Mark::Unchanged: return "=";
    }
    Q_UNREACHABLE();
}

bool isPersisting(const Project &project, const Name &load)
{
    const Load *found = project.load(load);
    const Table *table = found ? project.table(found->into) : nullptr;
    return table && table->kind == TableKind::Plain;
}

} // namespace starwright
