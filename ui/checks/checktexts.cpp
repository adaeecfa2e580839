#include "ui/checks/checktexts.h"

#include "model/choices.h"
#include "model/tr.h"
#include "ui/document/figures.h"

namespace starwright {

Look lookOf(CheckKind kind)
{
    switch (kind) {
    case CheckKind::NotNull: return {Token::Muted, "asterisk", Tr::tr("Not null")};
    case CheckKind::Range: return {Token::Muted, "arrow-left-right", Tr::tr("Range")};
    case CheckKind::AllowedValues: return {Token::Muted, "list-check", Tr::tr("Allowed values")};
    case CheckKind::Pattern: return {Token::Muted, "regex", Tr::tr("Pattern")};
    case CheckKind::Unique: return {Token::Muted, "fingerprint", Tr::tr("Unique")};
    case CheckKind::RowCount: return {Token::Muted, "hash", Tr::tr("Row count")};
    case CheckKind::OwnSql: return {Token::Muted, "code-slash", Tr::tr("Own SQL")};
    }
    Q_UNREACHABLE();
}

QString titleOf(const Check &check)
{
    const QString title = check.name.isEmpty() ? check.condition.simplified() : check.name;
    return title.isEmpty() ? Tr::tr("New check") : title;
}

QString timingOf(const Check &check)
{
    return labelOf(check.when) + " · " + labelOf(check.action);
}

Look verdictOf(const Check &check, const CheckReport &report)
{
    Look look = report.passed
                    ? lookOf(Status::Succeeded)
                    : lookOf(check.action == CheckAction::Fail ? Severity::Error : Severity::Warning);
    const QString judged = rowsText(report.judgedRows);
    if (report.isAggregate)
        look.label =
            (report.passed ? Tr::tr("Holds for the %1 together") : Tr::tr("Fails for the %1 together"))
                .arg(judged);
    else if (report.passed)
        look.label = Tr::tr("No failure in %1").arg(judged);
    else
        look.label = Tr::tr("%Ln failure(s) in %1", nullptr, pluralCount(report.failedRows)).arg(judged);
    return look;
}

} // namespace starwright
