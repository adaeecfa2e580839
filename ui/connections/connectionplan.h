#pragma once

#include "model/settings.h"

namespace starwright {

/// A connection as it is being edited.
struct ConnectionDraft
{
    Connection connection;
    /// One that was typed and is yet to be saved.
    QString password;

    /// Moves a password out of the connection string. False if it holds none.
    bool movePassword();
};

/// The connections of all environments as a table, so that names can be edited without losing what belongs
/// together.
struct ConnectionPlan
{
    struct Row
    {
        Name name;
        /// One for each environment; empty where that uses the project's own.
        QList<std::optional<ConnectionDraft>> drafts;
    };

    explicit ConnectionPlan(const Settings &settings);

    qsizetype addConnection(Driver driver);
    qsizetype addEnvironment();
    void removeEnvironment(qsizetype index);
    Settings appliedTo(Settings settings) const;
    QList<ConnectionDraft> draftsWithPasswords() const;

    /// Without their connections. The first has no name, and stands for the project itself.
    QList<Environment> environments;
    /// The first is the warehouse.
    QList<Row> rows;
};

/// Where a connection leads, in a few words and without a password.
QString connectionSummary(const Connection &connection);
QString connectionIconName(const Connection &connection);

} // namespace starwright
