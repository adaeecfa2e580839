#include "model/choices.h"
#include "model/querylimits.h"
#include "model/rivals.h"
#include "model/rules/review.h"
#include "model/tr.h"
#include "model/vault.h"

namespace starwright::rules {

namespace {

void checkInput(Review &review, const QString &field, const Name &input)
{
    if (!review.index().node(input)) {
        review.unknownNode(
            field,
            Tr::tr("Load %1 reads %2, which the project does not have.").arg(review.name(), input.text()),
            input);
    }
}

void checkInputs(Review &review, const Load &load)
{
    if (load.input().isEmpty()) {
        review.error(
            "from",
            Tr::tr("Load %1 reads nothing. Choose a Source, Transformation or Table.").arg(review.name()));
        return;
    }
    for (const Name &input : load.from)
        checkInput(review, "from", input);
    for (const qsizetype index : repeatsIn(load.from)) {
        review.error(
            "from",
            Tr::tr("Load %1 reads %2 twice. Remove one.").arg(review.name(), load.from[index].text()));
    }
    if (load.from.size() > 1 && load.validFrom.isEmpty() && !readsOnlyVault(review.project(), load)) {
        review.error("from", Tr::tr("Load %1 has several inputs, which only a load with \"validFrom\" or one "
                                    "from a Data Vault can have. "
                                    "Combine them in a Transformation.")
                                 .arg(review.name()));
    }
    if (!load.deleteDetection.keysFrom.isEmpty())
        checkInput(review, "deleteDetection.keysFrom", load.deleteDetection.keysFrom);
}

void reportMissingTable(Review &review, const Load &load)
{
    if (load.into.isEmpty()) {
        review.error("into", Tr::tr("Load %1 fills nothing. Choose a Table.").arg(review.name()));
    } else if (review.index().node(load.into)) {
        review.error("into",
                     Tr::tr("Load %1 cannot fill %2. Choose a Table.").arg(review.name(), load.into.text()));
    } else {
        review.unknownNode(
            "into",
            Tr::tr("Load %1 fills %2, which the project does not have.").arg(review.name(), load.into.text()),
            load.into);
    }
}

bool checkPatternFits(Review &review, const Load &load, const Table &table)
{
    if (traits(load.pattern).tableKinds.contains(table.kind))
        return true;

    QStringList fitting;
    for (const PatternTraits &row : allPatterns()) {
        if (row.tableKinds.contains(table.kind))
            fitting.append(row.key);
    }
    review.error("pattern",
                 Tr::tr("Load %1 has the pattern %2, which does not fit %3, a table of kind %4. Choose "
                        "one of: %5.")
                     .arg(review.name(), keyOf(load.pattern), table.name.text(), keyOf(table.kind),
                          fitting.join(", ")));
    return false;
}

void checkKeys(Review &review, const Load &load, const Table &table)
{
    const PatternTraits &pattern = traits(load.pattern);
    if (needsSourceId(load, table) && load.sourceId.isEmpty()) {
        review.error("sourceId",
                     Tr::tr("Load %1 needs a Source ID. Choose the columns that tell its rows apart.")
                         .arg(review.name()));
    }
    for (const qsizetype index : repeatsIn(load.sourceId)) {
        review.error("sourceId", Tr::tr("The Source ID of %1 names the column %2 twice. Remove one.")
                                     .arg(review.name(), load.sourceId[index].text()));
    }
    if (table.kind != TableKind::Plain && load.sourceSystem.trimmed().isEmpty())
        review.error("sourceSystem",
                     Tr::tr("Load %1 needs the name of its source system.").arg(review.name()));

    if (table.hasSnapshotDate() && load.snapshot.isEmpty()) {
        review.error("snapshot",
                     Tr::tr("Load %1 needs a snapshot column, which gives each row its day. Choose one, "
                            "or set the snapshot of %2 to none.")
                         .arg(review.name(), table.name.text()));
    }
    if (pattern.scope == Scope::Window && !table.hasSnapshotDate()) {
        review.error("pattern",
                     Tr::tr("Load %1 is periodic, but %2 has no snapshot date. Choose Truncate Insert "
                            "(Full), or give the table a snapshot.")
                         .arg(review.name(), table.name.text()));
    }
}

void checkRivals(Review &review, const Load &load, const Table &table)
{
    for (const Load *other : review.index().loadsInto(table.name)) {
        if (other->name == load.name || (table.isKeyed() && other->sourceSystem != load.sourceSystem))
            continue;
        if (!load.draft && !other->draft && areRivals(table, load, *other)) {
            const QString message =
                table.isVault()
                    ? Tr::tr("Loads %1 and %2 both fill the satellite %3, so each would record the other's "
                             "keys as deleted. Give each source system a satellite of its own.")
                : table.isKeyed()
                    ? Tr::tr(
                        "Loads %1 and %2 both insert and delete one source system's rows in %3, so each "
                        "would delete the other's. "
                        "Keep one. Only if they bring different rows, give each a source system of its own.")
                    : Tr::tr("Loads %1 and %2 both replace the rows of %3, so each would delete the other's. "
                             "Combine their inputs in a Transformation, and keep one Load.");
            review.error(table.isKeyed() ? "sourceSystem" : "into",
                         message.arg(review.name(), other->name.text(), table.name.text()));
            return;
        }
        if (table.isKeyed() && !other->draft && !load.sourceId.isEmpty() && !other->sourceId.isEmpty()
            && other->sourceId.size() != load.sourceId.size()) {
            review.error("sourceId",
                         Tr::tr("Loads %1 and %2 fill %3 for one source system, so their Source IDs "
                                "must have the same number of columns.")
                             .arg(review.name(), other->name.text(), table.name.text()));
            return;
        }
    }
}

void checkRanges(Review &review, const Load &load)
{
    constexpr int mostDays = 9999;
    const QDate earliest(1970, 1, 1);
    const QDate latest(2106, 2, 7);
    if (load.synchronizeDays < 0 || load.synchronizeDays > mostDays) {
        review.error("synchronizeDays", Tr::tr("Set Synchronize Days of %1 to a number from 0 to %2, not %3.")
                                            .arg(review.name(), QString::number(mostDays),
                                                 QString::number(load.synchronizeDays)));
    }
    if (load.loopIncrement < 1) {
        review.error("loopIncrement", Tr::tr("Set Loop Increment Value of %1 to 1 or more, not %2.")
                                          .arg(review.name(), QString::number(load.loopIncrement)));
    }
    if (const QDate start = load.fullReloadStartDate;
        start.isValid() && (start < earliest || start > latest)) {
        review.error("fullReloadStartDate",
                     Tr::tr("Set Full Reload Start Date of %1 to a day from %2 to %3.")
                         .arg(review.name(), earliest.toString(Qt::ISODate), latest.toString(Qt::ISODate)));
    }
    if (load.lookBack.amount < 0)
        review.error("lookBack", Tr::tr("Set the look-back of %1 to 0 or more.").arg(review.name()));
}

} // namespace

void checkRules(Review &review, const Load &load)
{
    checkInputs(review, load);
    const Table *table = review.index().table(load.into);
    if (!table) {
        reportMissingTable(review, load);
    } else if (checkPatternFits(review, load, *table)) {
        checkKeys(review, load, *table);
        checkRivals(review, load, *table);
        checkLookups(review, load, *table);
        checkStepsFit(review, load, *table);
        checkPersonalData(review, load, *table);
        if (table->isVault())
            checkVaultLoad(review, load, *table);
    }
    checkRanges(review, load);
    checkSteps(review, load);
    if (load.pattern == Pattern::Manual)
        checkManualSql(review, load);
    if (const Result<QueryLimits> limits = queryLimits(load.querySettings); !limits)
        review.error(limits.problem().field,
                     Tr::tr("Load %1: %2").arg(review.name(), limits.problem().message));

    review.add(inputColumnProblems(review.project(), load, [&](const Name &input) -> std::optional<Names> {
        if (const Source *source = review.index().source(input))
            return namesOf(source->columns);
        if (review.index().transformation(input) || !review.index().tableBehind(input))
            return {};
        return namesOf(*review.project().declaredColumns(input));
    }));
}

} // namespace starwright::rules
