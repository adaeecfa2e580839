#include "model/calendar.h"

namespace starwright {

Columns calendarColumns()
{
    constexpr Type number{TypeKind::Integer};
    constexpr Type text{TypeKind::Text};
    return {
        {"date_key", number},    {"date", {TypeKind::Date}}, {"year", number},
        {"quarter", number},     {"year_quarter", text},     {"month", number},
        {"year_month", text},    {"month_name", text},       {"day", number},
        {"weekday", number},     {"weekday_name", text},     {"is_weekend", {TypeKind::Boolean}},
        {"iso_year", number},    {"iso_week", number},       {"year_week", text},
        {"fiscal_year", number}, {"fiscal_quarter", number}, {"fiscal_month", number},
    };
}

} // namespace starwright
