#pragma once

#include "model/column.h"
#include "model/result.h"

namespace starwright {

enum class CheckKind { NotNull, Range, AllowedValues, Pattern, Unique, RowCount, OwnSql };

inline constexpr std::array everyCheckKind = {CheckKind::NotNull, CheckKind::Range,  CheckKind::AllowedValues,
                                              CheckKind::Pattern, CheckKind::Unique, CheckKind::RowCount,
                                              CheckKind::OwnSql};

/// A check's condition as people click it together. Only the condition is stored.
struct CheckRule
{
    CheckKind kind = CheckKind::OwnSql;
    /// One; several only for Unique.
    Names columns;
    /// These are SQL literals. A bound is empty where there is none, and a Pattern is the only value.
    QString least;
    QString most;
    QStringList values;
    /// A NULL would otherwise make the condition NULL, which fails its row.
    bool emptyPasses = false;
    QString sql;

    bool operator==(const CheckRule &) const = default;
};

/// It means the same on every database. Empty while the rule lacks a column or a value.
QString conditionOf(const CheckRule &rule);
/// The rule that gives this condition, letter case and blanks aside; else Own SQL.
CheckRule ruleOf(const QString &condition);
/// A name for a check that was given none, such as "email is unique".
QString proposedCheckName(const CheckRule &rule);

/// What people typed as an SQL literal for a column of this type. Without a type, a number stays one.
Result<QString> checkLiteral(const QString &typed, std::optional<Type> type);
/// A literal as people type it.
QString typedFormOf(const QString &literal);

} // namespace starwright
