#include "engine/sources/shownvalue.h"

#include "engine/values/conversion.h"
#include "engine/values/decimal.h"

namespace starwright {

ValueRules valueRulesOf(const Project &project)
{
    const bool isSqlite = project.settings.warehouse().driver == Driver::Sqlite;
    return {project.timeZone(), isSqlite ? DecimalForm::Double : DecimalForm::Text};
}

QString shownValue(const Value &value, Type type, qsizetype mostCharacters)
{
    constexpr size_t bytesPerCharacter = 4;
    std::string buffer;
    const auto number = type.kind == TypeKind::Decimal ? Decimal::of(value) : std::nullopt;
    const std::string_view text = number ? number->write(buffer, type.scale) : spelling(value, type, buffer);
    const QString shown = QString::fromUtf8(text.substr(0, bytesPerCharacter * (mostCharacters + 1)));
    return shown.size() > mostCharacters ? shown.left(mostCharacters) + "…" : shown;
}

} // namespace starwright
