#pragma once

#include "engine/run/report.h"
#include "model/problem.h"
#include "ui/theme/icons.h"

namespace starwright {

struct Project;

/// How a kind of thing is told apart: colour never comes without its icon or word.
struct Look
{
    Token token = Token::Text;
    QString iconName;
    /// Translated, such as "Dimension", "Insert" or "Succeeded".
    QString label;

    QIcon icon() const { return theme::icon(iconName, token); }
};

Look lookOf(ObjectKind kind);
Look lookOf(TableKind kind);
/// A Table by its kind, and a Load as "Load" or "Persisting".
Look lookOf(const Project &project, const ObjectRef &object);
Look lookOf(Mark mark);
Look lookOf(Status status);
Look lookOf(Severity severity);

/// One of + ~ − =.
QString signOf(Mark mark);
/// Whether a Load fills a plain Table.
bool isPersisting(const Project &project, const Name &load);

} // namespace starwright
