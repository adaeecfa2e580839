#pragma once

#include "app/commands/command.h"

namespace starwright::commands {

QStringList overallHelp(const QList<Command> &all, const QList<QCommandLineOption> &options);
QStringList commandHelp(const Command &command, const QList<QCommandLineOption> &options);
QString usageOf(const Command &command);

} // namespace starwright::commands
