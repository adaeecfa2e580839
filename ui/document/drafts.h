#pragma once

#include "model/project.h"

namespace starwright {

class Document;

Names draftsAmong(const Project &project, const Names &loads);
/// Makes the drafts among these Loads part of every run, as one undo step. A Load whose place one of them
/// takes becomes a draft.
void finalizeLoads(Document &document, const Names &loads);
/// Whether a test of one project holds for the other: they differ at most in layout and in what is a draft.
bool loadsAlike(const Project &one, const Project &other);

} // namespace starwright
