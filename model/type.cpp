#include "model/type.h"

#include "model/choices.h"

#include <QRegularExpression>

namespace starwright {

std::optional<Type> Type::parse(const QString &text)
{
    const QString spelled = text.trimmed().toLower();
    for (const Choice<TypeKind> &choice : choices<TypeKind>()) {
        if (choice.key == spelled && choice.value != TypeKind::Decimal)
            return Type{choice.value};
    }

    static const QRegularExpression decimalForm(R"(^decimal\s*\(\s*(\d{1,2})\s*,\s*(\d{1,2})\s*\)$)");
    const QRegularExpressionMatch match = decimalForm.match(spelled);
    const Type type = decimal(match.captured(1).toInt(), match.captured(2).toInt());
    if (type.precision < 1 || type.precision > maxPrecision || type.scale > type.precision)
        return {};
    return type;
}

QString Type::toString() const
{
    if (kind == TypeKind::Decimal)
        return QString("decimal(%1,%2)").arg(precision).arg(scale);
    return keyOf(kind);
}

bool Type::isNumber() const
{
    return kind == TypeKind::Integer || kind == TypeKind::Decimal || kind == TypeKind::Real;
}

bool Type::isTemporal() const
{
    return kind == TypeKind::Date || kind == TypeKind::Timestamp || kind == TypeKind::TimestampTz;
}

} // namespace starwright
