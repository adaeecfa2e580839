#pragma once

#include "model/project.h"

namespace starwright {

/// A hub's or link's own algorithm, or a satellite's parent's.
HashAlgorithm hashAlgorithmOf(const Project &project, const Table &table);
/// The hash key of a hub's unknown member: all zeros.
QString unknownHashKey(HashAlgorithm algorithm);
/// The declared columns whose values make a vault table's key, in order: a hub's own, a link's with each
/// reference replaced by its hub's, or those of a satellite's parent.
Columns businessKeyOf(const Project &project, const Table &table);
/// Whether a Load has inputs, and all of them are hubs, links or satellites.
bool readsOnlyVault(const Project &project, const Load &load);

} // namespace starwright
