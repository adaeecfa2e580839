#pragma once

#include "model/project.h"

namespace starwright {

/// The Sources, Transformations and Tables that a Transformation's SQL names, each once.
Names inputsOf(const Project &project, const Transformation &transformation);
/// What a Load reads: its inputs, its `keysFrom`, and the other objects that a Manual load's SQL names.
Names inputsOf(const Project &project, const Load &load);
/// The object itself and all that reading it reads, through Transformations but not through Loads.
Names readsOf(const Project &project, const Name &node);
/// The Dimensions or hubs that a Table's columns reference, each once, or a satellite's parent.
Names referencesOf(const Project &project, const Table &table);

/// The Loads that must have run before this one, directly.
Names prerequisitesOf(const Project &project, const Load &load);
/// These Loads in the order in which a run takes them.
QList<Load> inRunOrder(const Project &project, const Names &loads);
/// The objects of a cycle of data flow through this one; empty if there is none.
Names cycleThrough(const Project &project, const Name &node);

/// The source system in which a reference is looked up; empty if the project leaves that open.
QString lookupSystem(const Project &project, const Load &load, const Column &reference);
/// The patterns to offer for a Load: those of `patternsFor` its Table, less the ones that insert nothing
/// unless another Load fills that Table for the same source system.
QList<Pattern> offeredPatterns(const Project &project, const Load &load, TableKind kind);

} // namespace starwright
