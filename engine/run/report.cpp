#include "engine/run/report.h"

namespace starwright {
namespace {

/// In the order of `Status`.
const QStringList statusKeys = {"running",   "succeeded",   "failed", "skipped",
                                "cancelled", "interrupted", "refused"};

} // namespace

QString statusKey(Status status)
{
    return statusKeys.at(int(status));
}

Status statusOfKey(const QString &key)
{
    return Status(std::max<qsizetype>(statusKeys.indexOf(key), 0));
}

} // namespace starwright
