#include "model/rules/review.h"
#include "model/tr.h"
#include "model/vault.h"

namespace starwright::rules {

namespace {

void checkHubReference(Review &review, const Table &table, qsizetype index)
{
    const Column &column = table.columns[index];
    const QString field = columnField(index, "references");
    const auto filled = [&](const QString &message) {
        return message.arg(column.name.text(), review.name(), column.references.text());
    };
    const Table *hub = review.index().table(column.references);
    if (table.kind != TableKind::Link) {
        review.error(field, filled(Tr::tr("Column %1 of %2 references %3, but in a Data Vault only links "
                                          "have references. Move it to a link.")));
    } else if (!review.index().node(column.references)) {
        review.unknownNode(field,
                           filled(Tr::tr("Column %1 of %2 references %3, which the project does not have.")),
                           column.references);
    } else if (!hub || hub->kind != TableKind::Hub) {
        review.error(field,
                     filled(Tr::tr("Column %1 of %2 references %3, which is not a hub. Reference a hub.")));
    }
}

void checkParent(Review &review, const Table &satellite)
{
    const Table *parent = review.project().parentOf(satellite);
    if (!satellite.parent.isEmpty() && !review.index().node(satellite.parent)) {
        review.unknownNode("parent",
                           Tr::tr("The parent of %1 is %2, which the project does not have.")
                               .arg(review.name(), satellite.parent.text()),
                           satellite.parent);
    } else if (!parent) {
        review.error(
            "parent",
            Tr::tr("Satellite %1 needs a hub or link as its parent. Choose one.").arg(review.name()));
    }
    for (qsizetype index = 0; parent && index < satellite.columns.size(); ++index) {
        const Name &name = satellite.columns[index].name;
        if (findNamed(parent->columns, name)) {
            review.error(
                columnField(index, "name"),
                Tr::tr("%1 gets the column %2 from its parent %3. Remove yours, or give it another name.")
                    .arg(review.name(), name.text(), parent->name.text()));
        }
    }
}

void checkVaultOrphans(Review &review, const QString &field, Orphans orphans)
{
    if (orphans != Orphans::Unknown && orphans != Orphans::Fail) {
        review.error(field, Tr::tr("Load %1 fills a Data Vault, where keys join once they arrive. Set its "
                                   "orphans to unknown or fail.")
                                .arg(review.name()));
    }
}

void checkKeyMapping(Review &review, const Load &load, const Column &column)
{
    const Mapping mapping = load.mappingOf(column.name);
    const QString field = mappingField(column.name);
    if (!column.isReference()) {
        if (mapping.columns.isEmpty() && !column.required) {
            review.error(field, Tr::tr("Load %1 leaves %2 empty, which is a part of the key. Map it.")
                                    .arg(review.name(), column.name.text()));
        }
        return;
    }
    checkVaultOrphans(review, field, mapping.orphans.value_or(Orphans::Unknown));
    if (!mapping.sourceSystem.isEmpty() || !mapping.asOf.isEmpty()) {
        review.error(
            field,
            Tr::tr("Load %1 gives %2 a source system or a time, on which no hash key depends. Remove it.")
                .arg(review.name(), column.name.text()));
    }
    const Table *hub = review.index().table(column.references);
    if (hub && hub->kind == TableKind::Hub && !mapping.columns.isEmpty()
        && mapping.columns.size() != hub->columns.size()) {
        review.error(field, Tr::tr("Load %1 makes %2 from (%3), but the business key of %4 is (%5). Map one "
                                   "column for each, in that order.")
                                .arg(review.name(), column.name.text(), listed(mapping.columns),
                                     hub->name.text(), listed(namesOf(hub->columns))));
    }
}

} // namespace

void checkVaultTable(Review &review, const Table &table)
{
    for (qsizetype index = 0; index < table.columns.size(); ++index) {
        if (table.columns[index].isReference())
            checkHubReference(review, table, index);
    }
    if (table.kind == TableKind::Satellite) {
        checkParent(review, table);
    } else if (table.kind == TableKind::Hub && table.columns.isEmpty()) {
        review.error("columns", Tr::tr("Hub %1 has no business key. Add its columns.").arg(review.name()));
    } else if (table.kind == TableKind::Link
               && (table.columns.size() < 2 || std::ranges::none_of(table.columns, &Column::isReference))) {
        review.error("columns",
                     Tr::tr("Link %1 needs two references to hubs, or one and a key such as a line number.")
                         .arg(review.name()));
    }
}

void checkVaultLoad(Review &review, const Load &load, const Table &table)
{
    checkVaultOrphans(review, "orphans", load.orphans);
    if (table.isHubOrLink()) {
        if (!load.sourceId.isEmpty()) {
            review.error(
                "sourceId",
                Tr::tr("Load %1 fills a hub or link, whose mapping gives its key. Remove the Source ID.")
                    .arg(review.name()));
        }
        for (const Column &column : table.columns)
            checkKeyMapping(review, load, column);
        return;
    }
    const Columns key = businessKeyOf(review.project(), table);
    if (!key.isEmpty() && !load.sourceId.isEmpty() && key.size() != load.sourceId.size()) {
        review.error("sourceId", Tr::tr("The Source ID of %1 is (%2), but the key of %3 is (%4). Choose one "
                                        "column for each, in that order.")
                                     .arg(review.name(), listed(load.sourceId), table.parent.text(),
                                          listed(namesOf(key))));
    }
}

} // namespace starwright::rules
