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

QString sizeText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString dayText(QDate day)
{
    return QLocale().toString(day, Tr::tr("d MMM yyyy"));
}

QString startText(const QDateTime &start)
{
    const QDateTime local = start.toLocalTime();
    const qint64 age = local.date().daysTo(QDate::currentDate());
    if (age == 0)
        return QLocale().toString(local.time(), QLocale::ShortFormat);
    return age == 1 ? Tr::tr("Yesterday") : QLocale().toString(local.date(), QLocale::ShortFormat);
}

int pluralCount(qint64 count)
{
    // Plural rules look at no more than the last digits.
    constexpr qint64 billion = 1'000'000'000;
    return int(count < billion ? count : billion + count % billion);
}

} // namespace starwright
