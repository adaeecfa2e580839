#include "engine/sources/servercolumns.h"

#include "engine/sources/columnprofile.h"
#include "engine/sources/headings.h"

namespace starwright {

Columns serverColumns(RawRows &rows, DecimalForm decimals, Job &job)
{
    constexpr qint64 mostRows = 1'000'000;
    constexpr qint64 rowsPerReport = 4096;
    Columns columns = Headings(rows.headings()).columns();
    std::vector<int> open;
    for (int field = 0; field < columns.size(); ++field) {
        columns[field].type = rows.serverType(field).value_or(Type());
        if (columns[field].type == Type::decimal(0, 0))
            open.push_back(field);
    }
    if (open.empty())
        return columns;

    rows.keepOnly(open);
    std::vector<ColumnProfile> profiles(open.size());
    while (rows.line() < mostRows && rows.next()) {
        for (size_t i = 0; i < open.size(); ++i)
            profiles[i].add(rows.value(open[i]));
        if (rows.line() % rowsPerReport == 0)
            job.reportRows(rows.line());
    }
    for (size_t i = 0; i < open.size(); ++i)
        columns[open[i]].type =
            profiles[i].numbers(DecimalMark::Point).type(decimals, Type::decimal(18, 2)).value_or(Type());
    return columns;
}

} // namespace starwright
