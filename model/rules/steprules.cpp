#include "model/rules/review.h"
#include "model/sql/condition.h"
#include "model/tr.h"

namespace starwright::rules {

namespace {

void checkWatermark(Review &review, const Load &load, const Table &table)
{
    if (load.incrementalColumn.isEmpty()) {
        if (scopeOf(load) == Scope::Watermark) {
            review.error(
                "incrementalColumn",
                Tr::tr("Load %1 needs an incremental column. Choose a number, date or time that only grows.")
                    .arg(review.name()));
        } else if (load.lookBack.amount != 0) {
            review.error("lookBack", Tr::tr("Load %1 has a look-back, but no incremental column. Choose one, "
                                            "or remove the look-back.")
                                         .arg(review.name()));
        }
    } else if (scopeOf(load) != Scope::Watermark || table.isHubOrLink()) {
        review.error("incrementalColumn", Tr::tr("Load %1 has an incremental column, which only Dimensions, "
                                                 "satellites and the Incremental pattern use. Remove it.")
                                              .arg(review.name()));
    } else if (marksOf(load, table).testFlag(Mark::Delete) && load.deleteDetection == DeleteDetection()) {
        review.error(
            "deleteDetection",
            Tr::tr("Load %1 reads only new rows, so a missing key is no delete. Give it an \"indicator\" or "
                   "\"keysFrom\", or choose a pattern that does not delete.")
                .arg(review.name()));
    }
}

void checkManualSteps(Review &review, const Load &load)
{
    for (qsizetype index = 0; index < load.checks.size(); ++index) {
        if (load.checks[index].when == CheckTime::Before) {
            review.error(QString("checks[%1].when").arg(index),
                         Tr::tr("Check %1 of %2 runs before the write, but a Manual load stages no rows. Let "
                                "it run after.")
                             .arg(QString::number(index + 1), review.name()));
        }
    }
    const auto refuseIf = [&](bool isUsed, const char *key) {
        if (isUsed)
            review.error(
                key,
                Tr::tr("Load %1 is Manual, so \"%2\" would do nothing. Remove it.").arg(review.name(), key));
    };
    refuseIf(load.deduplicate.method != DeduplicationMethod::None, "deduplicate");
    refuseIf(load.badRows != BadRows::Fail, "badRows");
}

} // namespace

void checkSteps(Review &review, const Load &load)
{
    if (load.deduplicate.method == DeduplicationMethod::Latest && load.deduplicate.by.isEmpty()) {
        review.error("deduplicate.by",
                     Tr::tr("Load %1 keeps each key's latest row. Name the columns that tell "
                            "which is the latest.")
                         .arg(review.name()));
    }
    if (!load.deleteDetection.indicator.isEmpty() && !load.deleteDetection.keysFrom.isEmpty()) {
        review.error(
            "deleteDetection",
            Tr::tr("Load %1 has both an \"indicator\" and \"keysFrom\". Keep one.").arg(review.name()));
    }
    checkCondition(review, "deleteDetection.indicator", Tr::tr("The indicator of %1").arg(review.name()),
                   load.deleteDetection.indicator);
    if (scopeOfCondition(load.deleteDetection.indicator) == ConditionScope::AllRows)
        review.error(
            "deleteDetection.indicator",
            Tr::tr("The indicator of %1 must be about one row, such as op = 'D'.").arg(review.name()));
    for (qsizetype index = 0; index < load.checks.size(); ++index) {
        const Check &check = load.checks[index];
        const QString field = QString("checks[%1].").arg(index);
        const QString number = QString::number(index + 1);
        if (check.condition.trimmed().isEmpty()) {
            review.error(
                field + "condition",
                Tr::tr("Check %1 of %2 needs a condition, such as amount >= 0.").arg(number, review.name()));
        }
        checkCondition(review, field + "condition",
                       Tr::tr("The condition of check %1 of %2").arg(number, review.name()), check.condition);
        if (check.action == CheckAction::Quarantine
            && scopeOfCondition(check.condition) == ConditionScope::AllRows) {
            review.error(field + "action", Tr::tr("Check %1 of %2 is about all rows together, so it has no "
                                                  "row to quarantine. Choose fail or warn.")
                                               .arg(number, review.name()));
        } else if (check.when == CheckTime::After && check.action == CheckAction::Quarantine) {
            review.error(field + "action", Tr::tr("Check %1 of %2 runs after the write, when no row can be "
                                                  "quarantined. Choose fail or warn.")
                                               .arg(number, review.name()));
        }
    }
}

void checkStepsFit(Review &review, const Load &load, const Table &table)
{
    checkWatermark(review, load, table);
    const bool isMultiVersion = !load.validFrom.isEmpty();
    if (isMultiVersion && !table.hasHistory()) {
        review.error("validFrom", Tr::tr("Load %1 has \"validFrom\", but %2 keeps no versions. Fill a "
                                         "Dimension with Store History, or remove it.")
                                      .arg(review.name(), table.name.text()));
    } else if (isMultiVersion && load.pattern != Pattern::FullReload && load.pattern != Pattern::DiffUpsert) {
        review.error("validFrom",
                     Tr::tr("Load %1 has \"validFrom\", which needs the pattern Full Reload or Diff Upsert.")
                         .arg(review.name()));
    }

    for (const Load *other :
         isMultiVersion && !load.draft ? review.index().loadsInto(table.name) : QList<const Load *>()) {
        if (other->name != load.name && !other->draft && !other->validFrom.isEmpty()
            && other->sourceSystem == load.sourceSystem) {
            review.error("validFrom", Tr::tr("Loads %1 and %2 both date the versions of one source system in "
                                             "%3. Keep one, and give it the inputs of both.")
                                          .arg(review.name(), other->name.text(), table.name.text()));
        }
    }

    const bool deletesByKey = needsSourceId(load, table) && marksOf(load, table).testFlag(Mark::Delete)
                              && scopeOf(load) != Scope::Window;
    if (load.deleteDetection != DeleteDetection() && !deletesByKey && !isMultiVersion) {
        review.error("deleteDetection",
                     Tr::tr("Load %1 has delete detection, which needs Full Reload, Diff Delete, Truncate "
                            "Insert (Full), Merge or a satellite. Remove it.")
                         .arg(review.name()));
    }

    if (load.pattern == Pattern::Manual) {
        checkManualSteps(review, load);
    } else if (load.deduplicate.method == DeduplicationMethod::Latest && load.sourceId.isEmpty()
               && !table.isHubOrLink()) {
        review.error("deduplicate", Tr::tr("Load %1 keeps each key's latest row, but has no Source ID. "
                                           "Choose one, or deduplicate by distinct rows.")
                                        .arg(review.name()));
    }
}

} // namespace starwright::rules
