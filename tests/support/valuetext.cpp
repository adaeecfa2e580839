#include "tests/support/valuetext.h"

#include <QLocale>

namespace starwright {

QString valueText(const Value &value)
{
    if (const auto *integer = std::get_if<int64_t>(&value))
        return QString::number(*integer);
    if (const auto *real = std::get_if<double>(&value))
        return QString::number(*real, std::abs(*real) < 1e15 ? 'f' : 'g', QLocale::FloatingPointShortest)
               + 'd';
    if (const auto *text = std::get_if<std::string_view>(&value))
        return '\'' + QString::fromStdString(std::string(*text)) + '\'';
    if (const auto *bytes = std::get_if<Bytes>(&value))
        return 'x' + QByteArrayView(bytes->data).toByteArray().toHex();
    return "NULL";
}

} // namespace starwright
