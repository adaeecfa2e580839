#pragma once

#include "model/problem.h"

namespace starwright {

/// A scenario that tests the project's own model. It is kept as it was written, comments and faults
/// included, so that no test can keep a project from running.
struct SavedTest
{
    /// That of its file, without the extension.
    Name name;
    /// Without the last line end.
    QString text;

    ObjectRef ref() const { return {ObjectKind::Test, name}; }
    /// Relative to the project folder.
    QString path() const { return "tests/" + name.text() + ".scenario"; }

    bool operator==(const SavedTest &) const = default;
};

} // namespace starwright
