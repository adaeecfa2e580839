#include "engine/database/postgres/permissions.h"

#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {

QString requiredPermission(const QString &serverWords, const QString &statement)
{
    const auto find = [](const char *pattern, const QString &text) {
        return QRegularExpression(pattern).match(text);
    };
    const auto on = [](const QString &privilege, const QString &object) {
        return Tr::tr("%1 on %2").arg(privilege, object);
    };
    if (const auto match = find("^must be owner of (.+)$", serverWords); match.hasMatch())
        return on("OWNER", match.captured(1));
    if (const auto match = find("^permission denied to create temporary tables in (.+)$", serverWords);
        match.hasMatch())
        return on("TEMPORARY", match.captured(1));
    if (const auto match = find("row-level security policy.* for (table .+)$", serverWords); match.hasMatch())
        return on(Tr::tr("a row-level security policy that allows these rows"), match.captured(1));

    const auto denied = find(
        "^permission denied for ((table|schema|database|view|function) (.+?))( CONTEXT.*)?$", serverWords);
    if (!denied.hasMatch())
        return serverWords;
    const QString kind = denied.captured(2);
    const QString quoted = u'"' + denied.captured(3).replace(u'"', "\"\"") + u'"';
    QString privilege = "SELECT";
    if (kind == "database") {
        privilege = "CREATE";
    } else if (kind == "function") {
        privilege = "EXECUTE";
    } else if (kind == "schema") {
        privilege = statement.startsWith("CREATE TABLE " + quoted) ? "CREATE" : "USAGE";
    } else if (const auto write = find(
                   R"(^(INSERT|UPDATE|DELETE|LOCK)(?: INTO| FROM| TABLE)? "(?:[^"]|"")+"\.("(?:[^"]|"")+"))",
                   statement);
               write.captured(2) == quoted) {
        privilege = write.captured(1) == "LOCK" ? "DELETE" : write.captured(1);
        if (statement.contains(" ON CONFLICT "))
            privilege += ", UPDATE";
    }
    return on(privilege, denied.captured(1));
}

} // namespace starwright
