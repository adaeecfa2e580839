#include "ui/chain/steptexts.h"

#include "engine/load/scd.h"
#include "model/personaldata.h"
#include "model/tr.h"
#include "ui/checks/checksfield.h"
#include "ui/forms/forms.h"
#include "ui/forms/loadsections.h"
#include "ui/forms/stepsections.h"

namespace starwright {
namespace {

QString obstacleToScd(const Load &load, const FormContext &context)
{
    const Names columns = namesOf(columnsReadBy(load, context));
    if (!context.project.table(load.into)
        || (load.validFrom.isEmpty() && validityOf(columns).begins.isEmpty()))
        return Tr::tr("The input keeps no versions to pick from.");
    return versionsRead(context.project, load, columns).first == Versions::Current
               ? QString()
               : Tr::tr("This Load takes all versions, so it picks no current one.");
}

QString obstacleToVersioning(const Load &load, const Table &table)
{
    if (takesValidFrom(load, table) || !load.validFrom.isEmpty())
        return {};
    return table.hasHistory() ? Tr::tr("It needs the pattern Full Reload or Diff Upsert.")
                              : Tr::tr("%1 is no Dimension with Store History, so it keeps no timeline.")
                                    .arg(table.name.local());
}

QString obstacleToDeleteDetection(const Load &load, const Table &table)
{
    if (takesDeleteDetection(load, table) || load.deleteDetection != DeleteDetection())
        return {};
    const QString pattern = traits(load.pattern).label;
    if (!marksOf(load, table).testFlag(Mark::Delete))
        return Tr::tr("This Load never deletes a row.");
    return scopeOf(load) == Scope::Window ? Tr::tr("%1 replaces whole days.").arg(pattern)
                                          : Tr::tr("%1 replaces all rows.").arg(pattern);
}

} // namespace

QString purposeOf(ChainStep step)
{
    switch (step) {
    case ChainStep::Source: return Tr::tr("Reads the input, and gives each value its column’s type.");
    case ChainStep::Deduplication: return Tr::tr("Drops repeated rows, or all but each key’s latest.");
    case ChainStep::ChecksBefore: return Tr::tr("Judges the rows before anything is written.");
    case ChainStep::DeleteDetection:
        return Tr::tr("Finds the keys that are gone. A quarantined row is never a delete.");
    case ChainStep::Scd: return Tr::tr("Picks each key’s current version from an input that keeps several.");
    case ChainStep::Versioning:
        return Tr::tr("Merges the versions of all inputs into one timeline for each key.");
    case ChainStep::RowCondensing: return Tr::tr("Drops a version that equals the one before it.");
    case ChainStep::Hashing:
        return Tr::tr("Works out derived keys, hash keys and the tokens that stand for personal data.");
    case ChainStep::Lookup: return Tr::tr("Finds the key of each row that is referenced.");
    case ChainStep::DuplicateCheck: return Tr::tr("Stops the load if a key comes twice.");
    case ChainStep::Delta: return Tr::tr("Compares with the Table, and marks each row.");
    case ChainStep::Guards:
        return Tr::tr(
            "Stops a load that would delete most of its rows, or add them anew under another Source ID.");
    case ChainStep::FinalLoader: return Tr::tr("Writes the changes, in one transaction.");
    case ChainStep::ChecksAfter: return Tr::tr("Judges the Table as written, before the transaction ends.");
    case ChainStep::Result: return Tr::tr("The view that reports read: the Table without its bookkeeping.");
    }
    Q_UNREACHABLE();
}

QString iconNameOf(ChainStep step)
{
    switch (step) {
    case ChainStep::Source: return "database";
    case ChainStep::Deduplication: return "intersect";
    case ChainStep::ChecksBefore:
    case ChainStep::ChecksAfter: return "clipboard-check";
    case ChainStep::DeleteDetection: return "trash3";
    case ChainStep::Scd: return "pin-angle";
    case ChainStep::Versioning: return "clock-history";
    case ChainStep::RowCondensing: return "arrows-collapse";
    case ChainStep::Hashing: return "hash";
    case ChainStep::Lookup: return "search";
    case ChainStep::DuplicateCheck: return "key";
    case ChainStep::Delta: return "plus-slash-minus";
    case ChainStep::Guards: return "shield-check";
    case ChainStep::FinalLoader: return "box-arrow-in-down";
    case ChainStep::Result: return "eye";
    }
    Q_UNREACHABLE();
}

bool hasPersonalInputs(const Load &load, const FormContext &context)
{
    return context.project.table(load.into) && !personalInputs(context.project, load).isEmpty();
}

QString obstacleTo(ChainStep step, const Load &load, const FormContext &context)
{
    const Table table = tableFilledBy(load, context);
    const auto unless = [](bool applies, const QString &reason) { return applies ? QString() : reason; };
    if (load.pattern == Pattern::Manual) {
        return unless(step == ChainStep::FinalLoader || step == ChainStep::ChecksAfter,
                      Tr::tr("A Manual load runs your SQL in place of this step."));
    }
    switch (step) {
    case ChainStep::DeleteDetection: return obstacleToDeleteDetection(load, table);
    case ChainStep::Scd: return obstacleToScd(load, context);
    case ChainStep::Versioning:
    case ChainStep::RowCondensing: return obstacleToVersioning(load, table);
    case ChainStep::Hashing:
        return unless(table.isVault() || (table.kind == TableKind::Dimension && table.keys == Keys::Derived)
                          || hasPersonalInputs(load, context),
                      Tr::tr("%1 has no derived key, hash key or personal data.").arg(table.name.local()));
    case ChainStep::Lookup:
        return unless(std::ranges::any_of(table.columns, &Column::isReference),
                      Tr::tr("%1 references no other Table.").arg(table.name.local()));
    case ChainStep::DuplicateCheck:
        return unless(!load.sourceId.isEmpty() || traits(load.pattern).needsSourceId
                          || load.pattern == Pattern::Historical,
                      Tr::tr("This Load has no Source ID."));
    case ChainStep::Guards:
        return unless(marksOf(load, table).testFlag(Mark::Delete) || !load.sourceId.isEmpty(),
                      Tr::tr("This Load never deletes a row."));
    case ChainStep::Result:
        return unless(table.kind != TableKind::Plain, Tr::tr("A plain Table has no bookkeeping to hide."));
    default: return {};
    }
}

bool isSwitchedOn(ChainStep step, const Load &load)
{
    const auto checks = [&load](CheckTime when) {
        return std::ranges::count(load.checks, when, &Check::when);
    };
    switch (step) {
    case ChainStep::Deduplication: return load.deduplicate.method != DeduplicationMethod::None;
    case ChainStep::ChecksBefore: return checks(CheckTime::Before) > 0;
    case ChainStep::ChecksAfter: return checks(CheckTime::After) > 0 || load.validateForeignKeys;
    case ChainStep::Versioning:
    case ChainStep::RowCondensing: return !load.validFrom.isEmpty();
    default: return true;
    }
}

Form formOf(ChainStep step)
{
    switch (step) {
    case ChainStep::Source: return readingSection();
    case ChainStep::Deduplication: return deduplicationSection();
    case ChainStep::ChecksBefore: return {checksField(CheckTime::Before)};
    case ChainStep::DeleteDetection: return deleteDetectionSection();
    case ChainStep::Versioning:
    case ChainStep::RowCondensing: return versioningSection();
    case ChainStep::Lookup: return fieldsOf(ObjectKind::Load, {"orphans"});
    case ChainStep::DuplicateCheck: return fieldsOf(ObjectKind::Load, {"sourceId"});
    case ChainStep::ChecksAfter:
        return Form{checksField(CheckTime::After)} + fieldsOf(ObjectKind::Load, {"validateForeignKeys"});
    default: return {};
    }
}

} // namespace starwright
