#include "engine/sources/rawrows.h"

#include "model/tr.h"

namespace starwright {

Failure sourceFailure(const Source &source, const QString &field, const QString &reason,
                      const QString &details)
{
    return Failure({.object = source.ref(),
                    .field = field,
                    .message = Tr::tr("%1 cannot be read. %2").arg(source.name.text(), reason),
                    .details = details});
}

QString columnField(qsizetype column, const char *key)
{
    return QString("columns[%1].%2").arg(column).arg(key);
}

} // namespace starwright
