#include "ui/document/figures.h"

#include "model/tr.h"

#include <QLocale>

namespace starwright {

QString countText(qint64 count)
{
    return QLocale().toString(count);
}

QString rowsText(qint64 count)
{
    return Tr::tr("%1 row(s)", nullptr, pluralCount(count)).arg(countText(count));
}

QString durationText(double seconds)
{
    const qint64 whole = qRound64(seconds);
    if (seconds < 0.0995)
        return Tr::tr("%1 ms").arg(countText(qRound64(seconds * 1000)));
    if (whole < 60)
        return Tr::tr("%1 s").arg(QLocale().toString(seconds, 'f', 1));
    if (whole < 3600)
        return Tr::tr("%1 min %2 s").arg(countText(whole / 60), countText(whole % 60));
    return Tr::tr("%1 h %2 min").arg(countText(whole / 3600), countText(whole / 60 % 60));
}

int pluralCount(qint64 count)
{
    // Plural rules look at no more than the last digits.
    constexpr qint64 billion = 1'000'000'000;
    return int(count < billion ? count : billion + count % billion);
}

} // namespace starwright
