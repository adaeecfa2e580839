#pragma once

#include "engine/failure.h"
#include "model/tr.h"

namespace starwright {

/// The `Problem::field` of a commit that may have taken effect although it failed.
constexpr auto unsureCommitField = "commit";

/// For a disk or a connection that fails once the commit is asked for.
inline Failure unsureCommit(Problem cause)
{
    cause.field = unsureCommitField;
    cause.message =
        Tr::tr("The commit was cut off, so it is not known whether all of its changes were kept or none.")
        + u' ' + cause.message;
    return Failure(std::move(cause));
}

} // namespace starwright
