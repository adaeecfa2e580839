#pragma once

#include "ui/forms/form.h"
#include "ui/forms/sqleditor.h"

namespace starwright {

/// All that SQL can name after FROM.
Names readableObjects(const Project &project);

/// The objects and columns that may stand where a word starts, as they are spelled in SQL.
QStringList completionsAt(const QString &sql, qsizetype wordStart, const FormContext &context);

/// The places in SQL that a problem is about: an object that the project lacks, a quote or bracket without
/// its partner, or else what the database's message names.
QList<SqlSpan> faultyPlaces(const QString &sql, const Problem &problem, const Project &project);

} // namespace starwright
