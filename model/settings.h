#pragma once

#include "model/problem.h"

#include <QMap>
#include <QPoint>

namespace starwright {

enum class Driver { Sqlite, Files, Odbc };

struct Connection
{
    Name name;
    Driver driver = Driver::Sqlite;
    /// An SQLite file or a folder of files; a relative one starts at the project folder.
    QString path;
    QString connectionString;
    /// The environment variable that holds the password.
    QString passwordVariable;
    QString description;
    /// Another database of the same server, to use in place of the connection string's. It is not saved.
    QString throwAwayDatabase;

    /// Whether the connection string spells out a password, which no file may hold.
    bool holdsPassword() const;

    bool operator==(const Connection &) const = default;
};

/// Connections that replace the project's, by name.
struct Environment
{
    Name name;
    QList<Connection> connections;
    QString description;
    /// Whether the designer asks before it writes there. Unless it is stated, the name decides.
    std::optional<bool> production;

    bool isProduction() const;

    bool operator==(const Environment &) const = default;
};

/// The content of starwright.json.
struct Settings
{
    static constexpr int mostUndoRuns = 999;

    QString name;
    QString description;
    QString timeZone = "UTC";
    /// How many runs can be undone. With 0, no records are kept.
    int undoRuns = 7;
    QList<Connection> connections;
    QList<Environment> environments;

    ObjectRef ref() const { return {}; }
    /// The connection of that name. `warehouse` always exists.
    std::optional<Connection> connection(const Name &wanted) const;
    Connection warehouse() const { return *connection("warehouse"); }
    /// Adds a connection, or replaces the one of its name.
    void setConnection(const Connection &stated);

    bool operator==(const Settings &) const = default;
};

/// Free text on the diagram.
struct DiagramNote
{
    QString text;
    QPoint position;

    bool operator==(const DiagramNote &) const = default;
};

/// The content of layout.json: the cards that were placed by hand, and the notes.
struct Layout
{
    QMap<Name, QPoint> positions;
    QList<DiagramNote> notes;

    ObjectRef ref() const { return {}; }
    bool operator==(const Layout &) const = default;
};

} // namespace starwright
