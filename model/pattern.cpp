#include "model/pattern.h"

#include "model/tr.h"

namespace starwright {

const QList<PatternTraits> &allPatterns()
{
    constexpr Marks everything = Mark::Insert | Mark::Update | Mark::Delete;
    constexpr bool keyed = true;
    constexpr bool keyless = false;
    constexpr bool available = true;
    using enum TableKind;

    // In the order of the enumeration, by which `traits` finds a row.
    // clang-format off
    static const QList<PatternTraits> all = {
        {Pattern::FullReload, "full-reload", Tr::tr("Full Reload"),
         Tr::tr("Inserts, updates, and flags what is gone."),
         {Dimension}, Scope::All, everything, keyed, available},
        {Pattern::DiffUpsert, "diff-upsert", Tr::tr("Diff Upsert"),
         Tr::tr("Inserts new rows and updates changed ones."),
         {Dimension}, Scope::All, Mark::Insert | Mark::Update, keyed, available},
        {Pattern::DiffInsert, "diff-insert", Tr::tr("Diff Insert"),
         Tr::tr("Only inserts new rows."),
         {Dimension}, Scope::All, Mark::Insert, keyed, available},
        {Pattern::DiffUpdate, "diff-update", Tr::tr("Diff Update"),
         Tr::tr("Only updates changed rows."),
         {Dimension}, Scope::All, Mark::Update, keyed, available},
        {Pattern::DiffDelete, "diff-delete", Tr::tr("Diff Delete"),
         Tr::tr("Only flags the rows that are gone."),
         {Dimension}, Scope::All, Mark::Delete, keyed, available},
        {Pattern::TruncateInsertFull, "truncate-insert-full", Tr::tr("Truncate Insert (Full)"),
         Tr::tr("Replaces all rows of the source system."),
         {Fact}, Scope::All, everything, keyed, available},
        {Pattern::TruncateInsertPeriodic, "truncate-insert-periodic", Tr::tr("Truncate Insert (Periodic)"),
         Tr::tr("Replaces the latest days."),
         {Fact}, Scope::Window, everything, keyed, available},
        {Pattern::TruncateInsertPeriodicLoop, "truncate-insert-periodic-loop",
         Tr::tr("Truncate Insert (Periodic Loop)"),
         Tr::tr("Replaces the latest days in slices, oldest first."),
         {Fact}, Scope::Window, everything, keyed, available},
        {Pattern::DiffInsertPeriodic, "diff-insert-periodic", Tr::tr("Diff Insert (Periodic)"),
         Tr::tr("Adds the new rows of the latest days."),
         {Fact}, Scope::Window, Mark::Insert, keyed, available},
        {Pattern::Full, "full", Tr::tr("Full"),
         Tr::tr("Replaces all rows of the table."),
         {Plain}, Scope::All, everything, keyless, available},
        {Pattern::Merge, "merge", Tr::tr("Merge"),
         Tr::tr("Inserts, updates and deletes rows by their key."),
         {Plain}, Scope::All, everything, keyed, available},
        {Pattern::Historical, "historical", Tr::tr("Historical"),
         Tr::tr("Adds new versions and closes ended ones."),
         {Plain}, Scope::All, Mark::Insert | Mark::Update, keyless, available},
        {Pattern::Incremental, "incremental", Tr::tr("Incremental (insert-only)"),
         Tr::tr("Adds the rows from the watermark on."),
         {Plain}, Scope::Watermark, Mark::Insert, keyless, available},
        {Pattern::Manual, "manual", Tr::tr("Manual"),
         Tr::tr("Runs your own SQL in one transaction."),
         {Plain}, Scope::All, {}, keyless, available},
        {Pattern::Vault, "vault", Tr::tr("Data Vault"),
         Tr::tr("Adds new keys and changed rows, and removes nothing."),
         {Hub, Link, Satellite}, Scope::All, Mark::Insert, keyed, available},
    };
    // clang-format on
    return all;
}

const PatternTraits &traits(Pattern pattern)
{
    return allPatterns()[int(pattern)];
}

QList<Pattern> patternsFor(TableKind kind)
{
    QList<Pattern> patterns;
    for (const PatternTraits &row : allPatterns()) {
        if (row.isAvailable && row.tableKinds.contains(kind))
            patterns.append(row.pattern);
    }
    return patterns;
}

} // namespace starwright
