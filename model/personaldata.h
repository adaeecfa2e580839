#pragma once

#include "model/project.h"

// The `pii` mark is set on a Table's column, and follows the value into Source IDs and references.
namespace starwright {

bool holdsPersonalData(const Project &project);
/// Whether the Source IDs of a source system hold a token at this place.
bool isPersonalKeyPart(const Project &project, const Table &table, const QString &system, qsizetype place);
/// The columns of a Load's input that it turns into tokens.
Names personalInputs(const Project &project, const Load &load);
/// Whether a column of the Table keeps the input's column in clear.
bool isStoredInClear(const Table &table, const Load &load, const Name &input);
/// The Source with `pii` on every column if any may become personal data, so that no message quotes a value:
/// a bad one may be a personal one in the wrong column.
Source withPersonalMarks(const Project &project, Source source);

} // namespace starwright
