#pragma once

#include "engine/undo/netchange.h"
#include "engine/undo/undo.h"

namespace starwright {

/// Takes back what one entry records.
class Reversal
{
public:
    /// The entry must be one that `lacksShape` does not object to.
    Reversal(const Project &project, Database &database, UndoEntry entry);

    const UndoneTable &effect() const { return m_effect; }
    /// A sentence on the rows that are no longer as the run left them, if there are any.
    std::optional<QString> findEdits();
    void apply();

private:
    void pairByKey();
    QString hasSameKey(const char *alias) const;
    QString namesOfRows(const NetChange &net, const QString &condition) const;
    std::optional<QString> findEditsOfListed(const NetChange &net) const;
    std::optional<QString> findEditsOfOwn() const;
    std::optional<QString> findTakenPlaces() const;
    void writeExactly(qint64 expected, const QString &statement);
    QString insertion(const Names &columns, QStringList values, const QString &from) const;
    void applyByKey();
    void applyByValue();

    const Project &m_project;
    Database &m_database;
    const Dialect &m_dialect;
    const UndoEntry m_entry;
    const QString m_table;
    UndoneTable m_effect;
    /// Whether the row `t` is one of the entry's own.
    QString m_isOwn;
    std::optional<NetChange> m_net;
    /// Empty unless it tells the net change's rows apart.
    Names m_key;
    /// The columns in which rows of one key differ.
    Names m_changed;
    qint64 m_replacedRows = 0;
};

/// A sentence on why the entry's records are gone or no longer fit its table, if that is so.
std::optional<QString> lacksShape(Database &database, const UndoEntry &entry);

} // namespace starwright
