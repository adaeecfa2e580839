#include "model/tr.h"
#include "ui/forms/columnseditor.h"
#include "ui/forms/fields.h"
#include "ui/forms/objectforms.h"

namespace starwright {

namespace {

QString keysHint(const Table &table)
{
    switch (table.keys) {
    case Keys::Sequence: return Tr::tr("Counts from 1, so a member’s key may differ between environments.");
    case Keys::Derived:
        return Tr::tr("A hash of source system and Source ID: the same everywhere, and after a rebuild.");
    case Keys::Mapped:
        return Tr::tr("Each Load maps surrogate_key to a whole number of its input, such as 20250101.");
    }
    return {};
}

QString periodHint(const Table &table)
{
    switch (table.snapshot) {
    case Snapshot::Day: return Tr::tr("Each row belongs to a day, and a periodic Load replaces days.");
    case Snapshot::Month:
        return Tr::tr("Each row belongs to a day, and a periodic Load replaces whole months.");
    case Snapshot::Year:
        return Tr::tr("Each row belongs to a day, and a periodic Load replaces whole years.");
    case Snapshot::None: return Tr::tr("Rows have no date, so no periodic Load can fill the Table.");
    }
    return {};
}

constexpr field::Derived<Table, QString> statedGrain{
    [](const Table &table) {
        return QString(!table.oneRowPerSourceId ? "" : *table.oneRowPerSourceId ? "true" : "false");
    },
    [](Table &table, const QString &key) {
        table.oneRowPerSourceId = key.isEmpty() ? std::nullopt : std::optional(key == "true");
    }};

Options grainOptions(const Table &table)
{
    Options options = {{"true", Tr::tr("Yes, such as orders")},
                       {"false", Tr::tr("No, one a day, such as stock")}};
    if (!table.oneRowPerSourceId)
        options.append({{}, Tr::tr("Not stated")});
    return options;
}

QString grainHint(const Table &table)
{
    if (!table.oneRowPerSourceId)
        return Tr::tr("Counts as No. A periodic Load needs an answer, as a wrong guess gives wrong totals.");
    return *table.oneRowPerSourceId
               ? Tr::tr("A row whose date is corrected moves to its new day, even from outside the window.")
               : Tr::tr("A Source ID may come once on each day, so a row with another date is another row.");
}

QString vaultKindHint(const Table &table)
{
    switch (table.kind) {
    case TableKind::Hub: return Tr::tr("A row for each business key. Its columns are that key, in order.");
    case TableKind::Link: return Tr::tr("A row for each combination of the hubs that its columns reference.");
    case TableKind::Satellite:
        return Tr::tr("A new row each time that a key’s columns change, or the key goes.");
    default: return {};
    }
}

Options parentOptions(const Table &, const FormContext &context)
{
    QList<Table> tables = context.project.tables;
    tables.removeIf(std::not_fn(&Table::isHubOrLink));
    return optionsOf(context.project, namesOf(tables));
}

/// Drops the settings that only other kinds have.
void followKind(Table &table, const Table &, const FormContext &)
{
    if (table.kind != TableKind::Dimension) {
        table.storeHistory = false;
        table.keys = Keys::Sequence;
    }
    if (table.kind != TableKind::Satellite)
        table.parent = {};
    if (!table.isHubOrLink())
        table.hash = HashAlgorithm::Sha256;
    for (Column &column : table.columns) {
        if (column.isReference())
            column.type = {table.kind == TableKind::Link ? TypeKind::Text : TypeKind::Integer};
    }
    if (table.kind != TableKind::Fact) {
        table.snapshot = Snapshot::Day;
        table.oneRowPerSourceId.reset();
    }
}

} // namespace

QList<FormPage> tableForms()
{
    using namespace field;
    const auto isFact = [](const Table &table) { return table.kind == TableKind::Fact; };
    const auto isDimension = [](const Table &table) { return table.kind == TableKind::Dimension; };
    const auto whileLoaded = [](const Table &table, const FormContext &context) {
        return context.project.loadsInto(table.name).isEmpty()
                   ? QString()
                   : Tr::tr("Fixed while a Load fills this Table.");
    };
    const Form configuration = {
        text(Tr::tr("Name"), "name", &Table::name),
        oneOf(Tr::tr("Kind"), "kind", &Table::kind,
              {TableKind::Plain, TableKind::Dimension, TableKind::Fact, TableKind::Hub, TableKind::Link,
               TableKind::Satellite})
            .lockedFor(whileLoaded)
            .hinting(vaultKindHint)
            .followedBy(followKind),
        choice(Tr::tr("Parent"), "parent", &Table::parent, parentOptions)
            .shownIf([](const Table &table) { return table.kind == TableKind::Satellite; })
            .hinted(Tr::tr("The hub or link that it describes, and whose hash keys it has.")),
        oneOf(Tr::tr("Hash"), "hash", &Table::hash, {HashAlgorithm::Sha256, HashAlgorithm::Md5})
            .shownIf([](const Table &table) { return table.isHubOrLink(); })
            .hinted(Tr::tr("Makes its hash keys. It cannot change once the Table has rows.")),
        onOff(Tr::tr("Store History"), "storeHistory", &Table::storeHistory, Tr::tr("Keeps every version"),
              Tr::tr("Keeps current values only"))
            .shownIf(isDimension)
            .hinting([](const Table &table) {
                return table.storeHistory
                           ? Tr::tr("Each change adds a version to %1.").arg(table.historyName().local())
                           : Tr::tr("A change overwrites the old value.");
            }),
        oneOf(Tr::tr("Keys"), "keys", &Table::keys, {Keys::Sequence, Keys::Derived, Keys::Mapped})
            .shownIf(isDimension)
            .hinting(keysHint),
        oneOf(Tr::tr("Snapshot"), "snapshot", &Table::snapshot,
              {Snapshot::Day, Snapshot::Month, Snapshot::Year, Snapshot::None})
            .shownIf(isFact)
            .hinting(periodHint),
        choice(Tr::tr("One row per Source ID"), "oneRowPerSourceId", statedGrain, grainOptions)
            .shownIf([](const Table &table) { return table.hasSnapshotDate(); })
            .hinting(grainHint),
        paragraph(Tr::tr("Description"), "description", &Table::description),
    };
    return {{Tr::tr("Configuration"), configuration},
            {Tr::tr("Columns"), {custom<ColumnsEditor>(Tr::tr("Columns"), "columns")}}};
}

} // namespace starwright
