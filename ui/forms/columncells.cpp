#include "ui/forms/columncells.h"

#include "model/tr.h"
#include "ui/theme/looks.h"

namespace starwright {

GridCell nameCell(const Column &column)
{
    GridCell cell{.kind = GridCell::Kind::Text, .text = column.name.text()};
    if (column.isReference())
        cell.iconName = "link-45deg";
    else if (column.pii)
        cell.iconName = "shield-lock";
    else if (column.measure != Measure::None)
        cell.iconName = "calculator";
    return cell;
}

GridCell typeCell(const Column &column)
{
    if (column.isReference()) {
        const Look look = lookOf(column.type.kind == TypeKind::Text ? TableKind::Hub : TableKind::Dimension);
        return {.text = column.references.local(), .iconName = look.iconName, .iconToken = look.token};
    }
    const Type decimal = column.type.kind == TypeKind::Decimal ? column.type : Type::decimal(14, 2);
    QStringList options;
    for (const Type &type : {Type{TypeKind::Text},
                             {TypeKind::Integer},
                             decimal,
                             {TypeKind::Real},
                             {TypeKind::Boolean},
                             {TypeKind::Date},
                             {TypeKind::Timestamp},
                             {TypeKind::TimestampTz},
                             {TypeKind::Binary}}) {
        options.append(type.toString());
    }
    return {.kind = GridCell::Kind::Text, .text = column.type.toString(), .options = options, .isCode = true};
}

GridCell fromCell(const Project &project, const Column &column, const Names &from, const Names &inputs)
{
    const Table *dimension = column.isReference() ? project.tableBehind(column.references) : nullptr;
    const bool takesSeveral =
        from.size() > 1 || (dimension && dimension->kind == TableKind::Hub && dimension->columns.size() > 1)
        || (dimension && std::ranges::any_of(project.loadsInto(dimension->name), [](const Load &load) {
                return load.sourceId.size() > 1;
            }));
    return {.kind = takesSeveral ? GridCell::Kind::Columns : GridCell::Kind::Choice,
            .text = listed(from),
            .options = texts(inputs),
            .picked = from,
            .placeholder = Tr::tr("Not mapped")};
}

Result<Type> typeIn(const GridCell &cell)
{
    if (const std::optional<Type> type = Type::parse(cell.text.trimmed().toLower()))
        return *type;
    return Problem{.message =
                       Tr::tr("“%1” is not a type, so the column kept its own. Choose one from the list, or "
                              "type a decimal of up to %2 digits, such as decimal(14,4).")
                           .arg(cell.text, QString::number(Type::maxPrecision))};
}

Names columnsIn(const GridCell &cell)
{
    if (cell.kind == GridCell::Kind::Columns)
        return cell.picked;
    return cell.text.isEmpty() ? Names() : Names{cell.text};
}

Names dimensionsOf(const Project &project)
{
    Names names;
    for (const Table &table : project.tables) {
        if (table.kind == TableKind::Dimension)
            names.append(table.name);
    }
    return names;
}

} // namespace starwright
