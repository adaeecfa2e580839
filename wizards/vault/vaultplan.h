#pragma once

#include "engine/relations/relations.h"

namespace starwright {

/// A hub, link or satellite that a Source is to fill.
struct VaultPart
{
    enum class Role { Hub, HubSatellite, Link, LinkSatellite };

    /// A column of the table, and the Source's columns that it takes.
    struct Taken
    {
        Column column;
        Names from;
        /// Of a link's reference: the place of its hub among the parts.
        qsizetype hub = -1;
    };

    Name source;
    Role role = Role::Hub;
    /// Without the schema, unless it is a hub that the Source fills already.
    Name name;
    QList<Taken> columns;
    /// Of a satellite: the place of its parent, and the Source's columns that hold that one's key.
    qsizetype parent = -1;
    Names sourceId;
    bool isTicked = true;
    /// Such a hub is there only to be referenced.
    bool isLoaded = false;

    TableKind kind() const;
};

/// A Data Vault as its wizard has it so far.
struct VaultPlan
{
    QString schema = "DV";
    QString sourceSystem;
    HashAlgorithm hash = HashAlgorithm::Sha256;
    QList<VaultPart> parts;

    Name tableName(qsizetype part) const;
    /// Whether it is ticked, with all that it hangs on.
    bool isIncluded(qsizetype part) const;
    /// The hub that a part adds its keys to, because it was given that one's name; null for a new table.
    const Table *sharedHub(const Project &project, qsizetype part) const;
    /// The Tables and their Loads.
    Objects objects(const Project &project) const;
    /// Each names a Table of the plan.
    Problems problems(const Project &project) const;
};

/// The Load by which a Source fills a hub; null if it fills none.
const Load *hubLoadOf(const Project &project, const Name &source);
/// The input's columns that a Load takes for a hub's business key.
Names businessKeyInputs(const Table &hub, const Load &load);

/// A Source with a key of its own gives a hub, and its relations one link. One whose key is made of others'
/// gives only that link, and one whose key is another's gives that hub a satellite. Descriptive columns go to
/// a satellite. `found` may hold further Sources that fill a hub already.
QList<VaultPart> proposeVault(const Project &project, const Names &sources, const SourceRelations &found);

} // namespace starwright
