#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// Which of the stage's rows `s` are to go, and SQL for why.
struct Leaving
{
    QString condition;
    QString reason;
    /// What stands after the stage in the FROM clause.
    QString join;
};

/// Moves rows out of the stage, on a step's account. Returns their table, which is empty text if there are
/// none.
QString setAside(LoadContext &context, Stage &stage, ChainStep step, SetAside::Fate fate,
                 const Leaving &rows);
/// Moves the bad rows for which the condition holds out of the stage, for the quarantine.
void setAsideBadRows(LoadContext &context, Stage &stage, const QString &condition = "TRUE");
/// Numbers the stage's rows from 1 again, by copying them, if some were set aside.
void closeGaps(LoadContext &context, Stage &stage);

QString isAnyNull(const QStringList &columns);
/// Whether the staged rows with these two aliases agree in these columns. NULL equals nothing.
QString sameIn(const QStringList &columns, const QString &one, const QString &other);
/// Whether they differ in any. NULL equals NULL.
QString differIn(const QStringList &columns, const QString &one, const QString &other);

} // namespace starwright
