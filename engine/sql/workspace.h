#pragma once

#include "engine/sql/resolver.h"

#include <mutex>

namespace starwright {

/// A project with its connection and scratch space, for one run, test or preview.
struct Workspace
{
    Workspace(Project model, std::unique_ptr<Database> connected, Access mode)
        : project(std::move(model)), access(mode), connection(std::move(connected)), database(*connection),
          dialect(database.dialect()), tables(project, database, access), resolver(project, database, tables)
    {}

    Workspace(const Project &model, Access mode) : Workspace(model, openWarehouse(model, mode), mode) {}

    const Project project;
    const Access access;
    const std::unique_ptr<Database> connection;
    Database &database;
    const Dialect &dialect;
    WarehouseTables tables;
    Resolver resolver;
    bool hasTokenKey = false;
    /// Held by whoever uses it, once it is shared between threads.
    std::mutex mutex;
};

} // namespace starwright
