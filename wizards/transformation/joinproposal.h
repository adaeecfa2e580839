#pragma once

#include "engine/job.h"
#include "ui/forms/form.h"

namespace starwright {

/// How an input may be joined to those before it.
struct JoinProposal
{
    /// The input.
    Name name;
    /// Empty if nothing suggests a join.
    QList<JoinCondition> on;
    /// A sentence on why.
    QString evidence;
};

/// From the keys that Sources declare or that their values show, from a Table's references, or else from the
/// columns' names. It reads the Sources among the inputs, so it belongs on a worker.
QList<JoinProposal> proposeJoins(const Transformation &draft, const Names &inputs, const FormContext &context,
                                 Job &job);

} // namespace starwright
