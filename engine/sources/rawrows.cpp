#include "engine/sources/rawrows.h"

#include "model/tr.h"

namespace starwright {

Value RawRows::value(int field) const
{
    Value one;
    copyValues({&field, 1}, {&one, 1});
    return one;
}

Failure sourceFailure(const Source &source, const QString &field, const QString &reason,
                      const QString &details)
{
    return Failure({.object = source.ref(),
                    .field = field,
                    .message = Tr::tr("%1 cannot be read. %2").arg(source.name.text(), reason),
                    .details = details});
}

Failure changedWhileRead(const Source &source, const QString &name)
{
    return sourceFailure(
        source, "file",
        Tr::tr("%1 changed while it was being read. Try again when it is complete.").arg(name));
}

bool holdsPersonalData(const Source &source)
{
    return std::ranges::any_of(source.columns, &Column::pii);
}

QString columnField(qsizetype column, const char *key)
{
    return QString("columns[%1].%2").arg(column).arg(key);
}

} // namespace starwright
