#include "engine/explore/tally.h"

#include "engine/failure.h"
#include "engine/values/decimal.h"
#include "model/tr.h"

#include <QLocale>

namespace starwright {
namespace {

[[noreturn]] void refuseTotal()
{
    throw Failure({.message = Tr::tr("This measure cannot be totalled: it holds a value that is no number, "
                                     "or its total has more than 38 digits.")});
}

} // namespace

void MeasureTally::add(const QStringList &figures, qint64 values, qint64 rows)
{
    const bool isFirst = m_values == 0;
    m_values += values;
    m_rows += rows;
    if (values == 0 || m_measure == Measure::Count)
        return;
    const auto takeIn = [&](auto &held, auto more, auto sum) {
        if (m_measure == Measure::Minimum)
            held = isFirst ? more : std::min(held, more);
        else if (m_measure == Measure::Maximum)
            held = isFirst ? more : std::max(held, more);
        else
            held = sum(held, more);
    };
    if (m_type.kind == TypeKind::Real) {
        takeIn(m_real, figures.first().toDouble(), std::plus());
        return;
    }
    Units units = 0;
    for (auto part = figures.rbegin(); part != figures.rend(); ++part)
        units = shifted(units, partDigits, unitsOf(*part, figures.size() == 1 ? m_type.scale : 0));
    takeIn(m_units, units, [](Units held, Units more) { return shifted(held, 0, more); });
}

Cell MeasureTally::value() const
{
    if (m_measure == Measure::Count)
        return QString::number(m_values);
    if (m_values == 0)
        return {};
    const bool isAverage = m_measure == Measure::Average;
    if (m_type.kind == TypeKind::Real) {
        // The last digits of a sum depend on the order in which a database adds.
        const double real =
            QString::number(isAverage ? m_real / double(m_values) : m_real, 'g', 12).toDouble();
        return QString::number(real, 'f', QLocale::FloatingPointShortest);
    }
    if (!isAverage)
        return textOf(m_units, m_type.scale);
    const Units half = m_units < 0 ? -m_values / 2 : m_values / 2;
    return textOf(shifted(m_units, 2, half) / m_values, m_type.scale + 2);
}

MeasureTally::Units MeasureTally::unitsOf(const QString &number, int scale)
{
    std::optional<Decimal> decimal = Decimal::parse(number.toStdString());
    if (!decimal || !decimal->isComplete() || decimal->wholeDigits() + scale > Type::maxPrecision)
        refuseTotal();
    decimal->round(scale);
    std::string buffer;
    const std::string_view digits = decimal->write(buffer, scale);
    Units units = 0;
    for (const char digit : digits) {
        if (digit >= '0' && digit <= '9')
            units = shifted(units, 1, digit - '0');
    }
    return digits.starts_with('-') ? -units : units;
}

MeasureTally::Units MeasureTally::shifted(Units units, int digits, Units added)
{
    if (__builtin_mul_overflow(units, Units(qint64(exactPowersOfTen[digits])), &units)
        || __builtin_add_overflow(units, added, &units))
        refuseTotal();
    return units;
}

QString MeasureTally::textOf(Units units, int scale)
{
    QString text;
    for (Units rest = units; rest != 0 || text.size() <= scale; rest /= 10)
        text.prepend(QChar('0' + std::abs(int(rest % 10))));
    if (scale > 0)
        text.insert(text.size() - scale, u'.');
    return units < 0 ? u'-' + text : text;
}

} // namespace starwright
