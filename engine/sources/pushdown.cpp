#include "engine/sources/pushdown.h"

#include "engine/values/moment.h"

namespace starwright {
namespace {

std::optional<PushedRange> pushedNumbers(const RowFilter::Bounds &bounds, Type declared)
{
    bool isWhole = false;
    const qint64 low = bounds.low.section(u'.', 0, 0).toLongLong(&isWhole);
    if (!isWhole || low == std::numeric_limits<qint64>::min())
        return {};
    // A fraction may be rounded up to the bound.
    const bool isExact = declared.kind == TypeKind::Integer && bounds.type.kind == TypeKind::Integer;
    return PushedRange{QString::number(isExact ? low : low - 1)};
}

PushedRange pushedTimes(const RowFilter::Bounds &bounds, Type declared, TypeKind kept)
{
    using std::chrono::days;
    const auto zoned =
        std::ranges::count(std::array{kept, declared.kind, bounds.type.kind}, TypeKind::TimestampTz);
    // No zone is a day away from UTC.
    const days slack(zoned % 3 == 0 ? 0 : 1);
    const auto spelled = [&](const QString &bound, days shift) {
        const std::optional<Moment> moment = parseIsoMoment(bound.toStdString());
        if (!moment)
            return QString();
        const ClockTime time = std::chrono::floor<std::chrono::seconds>(
            moment->time - moment->offset.value_or(std::chrono::seconds()) + shift);
        std::string buffer;
        const auto text = kept == TypeKind::Date ? writeDate(std::chrono::floor<days>(time), buffer)
                                                 : writeTimestamp(time, buffer);
        return QString::fromUtf8(text.value_or(""));
    };
    return {spelled(bounds.low, -slack), spelled(bounds.high, slack + days(1))};
}

} // namespace

std::optional<PushedRange> pushedRange(const RowFilter &filter, Type declared, TypeKind kept)
{
    if (!filter.bounds)
        return {};
    const RowFilter::Bounds &bounds = *filter.bounds;
    if (bounds.type.isTemporal() && declared.isTemporal() && Type{kept}.isTemporal())
        return pushedTimes(bounds, declared, kept);
    if (bounds.type.isNumber() && declared.isNumber()
        && (kept == TypeKind::Integer || kept == TypeKind::Decimal))
        return pushedNumbers(bounds, declared);
    return {};
}

} // namespace starwright
