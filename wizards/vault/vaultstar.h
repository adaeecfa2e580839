#pragma once

#include "model/project.h"

namespace starwright {

/// A hub or link that a Fact's row leads to, of which there is at most one for that row.
struct VaultStop
{
    Name table;
    /// What the row calls it, such as `SupportRep`.
    QString role;
    /// The stop before it; -1 for the Fact's own hub or link.
    qsizetype before = -1;
    /// The link between the two and its column for that stop; empty if that stop is the link.
    Name link;
    Name linkColumnBefore;
    /// The link's column for this stop.
    Name linkColumn;
};

/// The hub or link itself, and then the hubs that it leads to, nearest first. A link leads on from a hub if
/// it is loaded from the same rows by the same key.
QList<VaultStop> stopsFrom(const Project &project, const Name &start);
QList<Table> satellitesOf(const Project &project, const Name &parent);

/// A column that a Fact can have.
struct VaultFactColumn
{
    /// A reference's `references` is its hub, until the plan names the Dimension.
    Column column;
    qsizetype stop = 0;
    /// The stop's satellite that holds it; empty for a key or reference.
    Name satellite;
    /// One column of the table, the hub's business key for a reference, or two that are multiplied.
    Names from;
    bool isTicked = true;
};

struct VaultDimension
{
    Name hub;
    Name name;
    bool isTicked = true;
    bool keepsHistory = false;
    /// Whether the project has it already, and the Fact only references it.
    bool exists = false;
};

/// Dimensions and a Fact over a Data Vault, as their wizard has them so far.
struct VaultStar
{
    /// The hub or link of which the Fact has a row each; empty without a Fact.
    Name grain;
    Name factName;
    QList<VaultStop> stops;
    QList<VaultDimension> dimensions;
    QList<VaultFactColumn> columns;
    /// The dates that can give each row its day, and the place of the one that does, or -1.
    QList<VaultFactColumn> dates;
    qsizetype snapshot = -1;

    /// The ticked Dimension of a hub; null if there is none.
    const VaultDimension *dimensionOf(const Name &hub) const;
    Objects dimensionObjects(const Project &project) const;
    /// Its Transformation, Table and Load; nothing without a Fact.
    Objects factObjects(const Project &project) const;
};

/// The hub or link with measures that leads to the most hubs; empty if none has any.
Name proposeGrain(const Project &project);
VaultStar proposeVaultStar(const Project &project, const Name &grain);

} // namespace starwright
