#include "engine/relations/keynames.h"
#include "wizards/load/loadproposal.h"
#include "wizards/naming.h"
#include "wizards/vault/vaultplan.h"
#include "wizards/vault/vaultstar.h"

#include <QRegularExpression>

namespace starwright {

namespace {

QString roleOf(const Column &reference)
{
    static const QRegularExpression ending("_hk$", QRegularExpression::CaseInsensitiveOption);
    return QString(reference.name.text()).remove(ending);
}

/// The link's column by which each of the hub's keys has one row; empty if there is none.
Name drivingColumn(const Project &project, const Table &link, const Table &hub)
{
    for (const Column &column : link.columns) {
        for (const Load &ofLink :
             column.references == hub.name ? project.loadsInto(link.name) : QList<Load>()) {
            const auto isOfSameRows = [&](const Load &other) {
                const Table *table = other.from == ofLink.from ? project.table(other.into) : nullptr;
                if (!table || (table != &hub && project.parentOf(*table) != &hub))
                    return false;
                // A hub may take its keys from any rows that mention them, and a satellite has one row a key.
                if (table == &hub && !satellitesOf(project, hub.name).isEmpty())
                    return false;
                return ofLink.mappingOf(column.name).columns
                       == (table == &hub ? businessKeyInputs(hub, other) : other.sourceId);
            };
            if (std::ranges::any_of(project.loads, isOfSameRows))
                return column.name;
        }
    }
    return {};
}

/// As a Table outside the vault holds it: a token is text, and is not to be tokenised again.
Column plainColumn(const Column &stored)
{
    return {.name = stored.name, .type = stored.type};
}

QList<VaultFactColumn> describedBy(const Project &project, const QList<VaultStop> &stops, qsizetype stop)
{
    QList<VaultFactColumn> columns;
    for (const Table &satellite : satellitesOf(project, stops[stop].table)) {
        for (const Column &column : storedDeclaredColumns(satellite))
            columns.append({plainColumn(column), stop, satellite.name, {column.name}});
    }
    return columns;
}

/// Price times quantity, unless a discount would make that the wrong amount.
std::optional<VaultFactColumn> amountOf(const QList<VaultFactColumn> &columns)
{
    const auto called = [&](const char *pattern) {
        const QRegularExpression name(pattern);
        return std::ranges::find_if(columns, [&](const VaultFactColumn &each) {
            return each.column.type.isNumber() && comparable(each.column.name).contains(name);
        });
    };
    const auto price = called("^(unit)?price$");
    const auto quantity = called("^(quantity|qty)$");
    if (price == columns.end() || quantity == columns.end()
        || called("discount|amount|total") != columns.end() || price->satellite != quantity->satellite
        || price->column.type.kind != TypeKind::Decimal || quantity->column.type.kind != TypeKind::Integer)
        return {};
    const Type type = Type::decimal(std::min(price->column.type.precision + 6, Type::maxPrecision),
                                    price->column.type.scale);
    return VaultFactColumn{{.name = "Amount", .type = type, .measure = Measure::Sum},
                           0,
                           price->satellite,
                           price->from + quantity->from};
}

QList<VaultFactColumn> factColumns(const Project &project, const QList<VaultStop> &stops)
{
    QList<VaultFactColumn> columns;
    for (const Column &key : storedDeclaredColumns(*project.table(stops.first().table))) {
        if (!key.isReference())
            columns.append({plainColumn(key), 0, {}, {key.name}});
    }
    for (qsizetype stop = 1; stop < stops.size(); ++stop) {
        const Table &hub = *project.table(stops[stop].table);
        columns.append(
            {{.name = stops[stop].role + "_sk", .type = {TypeKind::Integer}, .references = hub.name},
             stop,
             {},
             namesOf(hub.columns)});
    }
    QList<VaultFactColumn> described = describedBy(project, stops, 0);
    for (VaultFactColumn &each : described)
        each.column.measure = proposeMeasure(each.column, {});
    if (const std::optional<VaultFactColumn> amount = amountOf(described))
        described.append(*amount);

    columns += described;
    Names taken = namesOf(storedColumns({.kind = TableKind::Fact}));
    for (VaultFactColumn &each : columns) {
        each.column.name = unusedName(each.column.name, taken);
        taken.append(each.column.name);
    }
    return columns;
}

VaultDimension dimensionFor(const Project &project, const Table &hub)
{
    for (const Load &load : project.loads) {
        const Table *table = load.from.contains(hub.name) ? project.table(load.into) : nullptr;
        if (table && table->kind == TableKind::Dimension && load.sourceId == namesOf(hub.columns))
            return {hub.name, table->name, true, table->hasHistory(), true};
    }
    return {hub.name, proposeTableName(project, hub.name, TableKind::Dimension)};
}

} // namespace

QList<Table> satellitesOf(const Project &project, const Name &parent)
{
    QList<Table> tables = project.tables;
    tables.removeIf(
        [&](const Table &table) { return table.kind != TableKind::Satellite || table.parent != parent; });
    return tables;
}

QList<VaultStop> stopsFrom(const Project &project, const Name &start)
{
    QList<VaultStop> stops = {{start, subjectOf(start)}};
    // A hub may be reached in several roles, but leads on only from the first.
    Names followed;
    for (qsizetype index = 0; index < stops.size(); ++index) {
        const Table &table = *project.table(stops[index].table);
        if (followed.contains(table.name))
            continue;
        followed.append(table.name);
        for (const Table &link : project.tables) {
            const bool isItself = link.name == table.name;
            const Name driving = link.kind == TableKind::Link && !isItself && link.name != start
                                     ? drivingColumn(project, link, table)
                                     : Name();
            for (const Column &column : isItself || !driving.isEmpty() ? link.columns : Columns()) {
                const Table *hub = column.isReference() ? project.table(column.references) : nullptr;
                if (hub && hub->kind == TableKind::Hub && column.name != driving)
                    stops.append({hub->name, roleOf(column), index, isItself ? Name() : link.name, driving,
                                  column.name});
            }
        }
    }
    return stops;
}

Name proposeGrain(const Project &project)
{
    Name best;
    qsizetype mostStops = 1;
    for (const Table &table : project.tables) {
        const QList<VaultStop> stops =
            table.isHubOrLink() ? stopsFrom(project, table.name) : QList<VaultStop>();
        const auto isMeasure = [](const VaultFactColumn &each) {
            return each.column.measure != Measure::None;
        };
        if (stops.size() > mostStops && std::ranges::any_of(factColumns(project, stops), isMeasure)) {
            best = table.name;
            mostStops = stops.size();
        }
    }
    return best;
}

VaultStar proposeVaultStar(const Project &project, const Name &grain)
{
    VaultStar star{.grain = grain};
    if (!grain.isEmpty()) {
        star.factName = proposeTableName(project, grain, TableKind::Fact);
        star.stops = stopsFrom(project, grain);
        star.columns = factColumns(project, star.stops);
    }
    for (qsizetype stop = 0; stop < star.stops.size(); ++stop) {
        for (const VaultFactColumn &each : describedBy(project, star.stops, stop)) {
            if (each.column.type.isTemporal() && star.stops[stop].before <= 0)
                star.dates.append(each);
        }
    }
    star.snapshot = star.dates.isEmpty() ? -1 : 0;
    for (const Table &hub : project.tables) {
        const auto isOfHub = [&](const VaultStop &stop) { return stop.table == hub.name; };
        if (hub.kind == TableKind::Hub
            && (grain.isEmpty() || std::ranges::any_of(star.stops.mid(1), isOfHub)))
            star.dimensions.append(dimensionFor(project, hub));
    }
    return star;
}

} // namespace starwright
