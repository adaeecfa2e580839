#pragma once

#include <QStringList>

#include <variant>

namespace starwright::commands {

enum class Exit {
    Success = 0,
    /// A load or the database failed, or the work was cancelled.
    Failure = 1,
    /// Wrong usage, or a problem in the project.
    Refused = 2,
};

struct DesignerRequest
{
    /// Empty for the Welcome page.
    QString projectPath;
};

/// Carries out the command that the arguments name, or else hands them back for the designer.
std::variant<Exit, DesignerRequest> runCommandLine(const QStringList &arguments);

} // namespace starwright::commands
