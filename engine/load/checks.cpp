#include "engine/load/checks.h"

#include "engine/load/badrows.h"
#include "engine/load/conditions.h"
#include "engine/load/placeholders.h"
#include "engine/load/scd.h"
#include "engine/load/setaside.h"
#include "model/sql/condition.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr qsizetype mostRowsNamed = 3;

/// A check, ready to run.
struct Judged
{
    qsizetype index;
    Check check;
    ConditionScope scope;
    /// SQL that is 1 for a row that fails and else 0, and the column that holds it.
    QString fails;
    QString flag;

    QString title() const { return quotedValue(check.name.isEmpty() ? check.condition : check.name); }
};

QList<Judged> checksAt(const LoadContext &context, CheckTime when, const Names &columns)
{
    QList<Judged> checks;
    for (qsizetype i = 0; i < context.load.checks.size(); ++i) {
        const Check &check = context.load.checks[i];
        if (check.when == when) {
            checks.append(
                {i, check, scopeOfCondition(check.condition),
                 sql("CASE WHEN %1 THEN 0 ELSE 1 END", conditionSql(context, check.condition, columns)),
                 sql("sw_fails%1", i)});
        }
    }
    return checks;
}

/// Collects what the checks found, so that a failure names them all.
class Verdict
{
public:
    Verdict(const LoadContext &context, qint64 judgedRows) : m_context(context), m_judgedRows(judgedRows) {}

    void judgeAll(const Judged &judged, const QString &rows)
    {
        const bool passed = m_context.database.number(sql("SELECT %1 FROM %2 AS t", judged.fails, rows)) == 0;
        m_context.report.checks.append({judged.index, m_judgedRows, 0, true, passed});
        if (!passed) {
            add(judged,
                Tr::tr("The check %1 does not hold for the %Ln row(s) together.", nullptr, int(m_judgedRows))
                    .arg(judged.title()));
        }
    }

    /// `describe` says where the row is that these columns of `failed` come from.
    void judgeRows(const Judged &judged, const FailedRows &failed, const QStringList &columns,
                   const std::function<QString(const Record &)> &describe)
    {
        const qint64 count = m_context.database.count(failed.table, failed.condition);
        m_context.report.checks.append({judged.index, m_judgedRows, count, false, count == 0});
        if (count == 0)
            return;
        QStringList places;
        for (const Record &record : m_context.database.records(
                 sql("SELECT * FROM (SELECT %1 FROM %2 WHERE %3) AS t ORDER BY 1, 2, 3 LIMIT %4",
                     commas(columns), failed.table, failed.condition, mostRowsNamed)))
            places.append(describe(record));
        add(judged, Tr::tr("The check %1 fails for %Ln row(s): %2.", nullptr, int(count))
                        .arg(judged.title(), someOf(places, count)));
    }

    void conclude() const
    {
        std::ranges::sort(m_context.report.checks, {}, &CheckReport::index);
        if (!m_failures.isEmpty() && !m_context.takesNoShortcuts)
            throw m_context.failure(m_field, m_failures.join(u' '));
    }

private:
    void add(const Judged &judged, const QString &finding)
    {
        if (judged.check.action == CheckAction::Fail) {
            if (m_failures.isEmpty())
                m_field = sql("checks[%1].condition", judged.index);
            m_failures.append(finding);
        } else if (judged.check.action == CheckAction::Quarantine) {
            m_context.warn(finding + u' ' + Tr::tr("Such rows go to the quarantine."));
        } else {
            m_context.warn(finding);
        }
    }

    const LoadContext &m_context;
    qint64 m_judgedRows;
    QString m_field;
    QStringList m_failures;
};

/// With several inputs, a check judges the rows of those that have its columns.
QString rowsJudgedBy(const LoadContext &context, const Stage &stage, const Judged &judged)
{
    const Names inputs = inputsInCondition(context.shape, judged.check.condition);
    return namedRows(
        context, stage,
        allOf({stage.plays(RowRole::Ordinary), isOfInputWith(context.shape, "sw_input", inputs)}));
}

ResultColumns flagColumns(const QList<Judged> &checks)
{
    ResultColumns columns;
    for (const Judged &judged : checks)
        columns.append({judged.flag, Type{TypeKind::Integer}});
    return columns;
}

/// The staged rows that fail any of these checks, as `sw_row`, a flag for each check and the stage's columns.
QString failingStagedRows(LoadContext &context, const Stage &stage, const QList<Judged> &checks)
{
    // Checks share a scan. But a window sorts its rows, and then they should be narrow.
    QMap<std::pair<QString, qsizetype>, QList<qsizetype>> scans;
    for (const Judged &judged : checks) {
        scans[{rowsJudgedBy(context, stage, judged),
               judged.scope == ConditionScope::Window ? judged.index : -1}]
            .append(judged.index);
    }
    QStringList selects;
    for (const auto &[scan, indexes] : scans.asKeyValueRange()) {
        QStringList values;
        for (const Judged &judged : checks)
            values.append(sql("%1 AS %2", indexes.contains(judged.index) ? judged.fails : "0", judged.flag));
        selects.append(
            sql("SELECT * FROM (SELECT t.sw_position AS sw_row, %1\nFROM %2 AS t) AS f WHERE %3 > 0",
                commas(values), scan.first, texts(namesOf(flagColumns(checks))).join(" + ")));
    }
    QStringList flags;
    for (const Judged &judged : checks)
        flags.append(sql("max(%1) AS %1", judged.flag));
    return context
        .materialise(
            "failed",
            ResultColumns{{"sw_row", Type{TypeKind::Integer}}} + flagColumns(checks) + stage.columns,
            sql("SELECT f.*, %1 FROM (SELECT sw_row, %2 FROM (%3) AS f GROUP BY sw_row) AS f JOIN %4 AS s ON "
                "s.sw_position = f.sw_row",
                commas(context.dialect.quotedAll(namesOf(stage.columns), "s.")), commas(flags),
                selects.join("\nUNION ALL "), stage.table),
            {"sw_row"})
        .table;
}

void quarantineFailures(LoadContext &context, Stage &stage, const QList<Judged> &checks,
                        const QString &failed)
{
    QStringList leaves;
    QStringList reasons;
    for (const Judged &judged : checks) {
        if (judged.check.action == CheckAction::Quarantine)
            leaves.append(sql("f.%1 = 1", judged.flag));
        reasons.append(sql("CASE f.%1 WHEN 1 THEN %2 ELSE '' END", judged.flag,
                           literal(Tr::tr("It fails the check %1.").arg(judged.title()) + u' ')));
    }
    if (!leaves.isEmpty()) {
        setAside(
            context, stage, ChainStep::ChecksBefore, SetAside::Fate::Quarantined,
            {anyOf(leaves), reasons.join(" || "), sql(" JOIN %1 AS f ON f.sw_row = s.sw_position", failed)});
    }
}

/// Judges the checks that are about all rows together, and leaves the others.
void takeAggregates(QList<Judged> &checks, Verdict &verdict,
                    const std::function<QString(const Judged &)> &rowsOf)
{
    checks.removeIf([&](const Judged &judged) {
        if (judged.scope == ConditionScope::AllRows)
            verdict.judgeAll(judged, rowsOf(judged));
        return judged.scope == ConditionScope::AllRows;
    });
}

} // namespace

bool hasChecks(const Load &load, CheckTime when)
{
    return std::ranges::any_of(load.checks, [&](const Check &check) { return check.when == when; });
}

void checkStagedRows(LoadContext &context, Stage &stage, FailedRowsByCheck &failed)
{
    context.job.beginStep(Tr::tr("Checking data quality"));
    QList<Judged> checks = checksAt(context, CheckTime::Before, namesOf(stage.named));
    Verdict verdict(context, stage.has("sw_role")
                                 ? context.database.count(stage.table, stage.plays(RowRole::Ordinary))
                                 : stage.rows);
    takeAggregates(checks, verdict,
                   [&](const Judged &judged) { return rowsJudgedBy(context, stage, judged); });

    const QString rows = checks.isEmpty() ? QString() : failingStagedRows(context, stage, checks);
    for (const Judged &judged : std::as_const(checks)) {
        verdict.judgeRows(judged, failed[judged.index] = {rows, judged.flag + " = 1"}, placeColumns(context),
                          [&](const Record &row) { return placeOfRow(context, row[0], row[1], row[2]); });
    }
    verdict.conclude();
    quarantineFailures(context, stage, checks, rows);
}

void checkTable(LoadContext &context, FailedRowsByCheck &failed)
{
    context.job.beginStep(Tr::tr("Checking %1").arg(context.table.name.text()));
    const Names columns = namesOf(context.stored.columns);
    QList<Judged> checks = checksAt(context, CheckTime::After, columns);
    const QString rows =
        sql("(SELECT %1 FROM %2 AS t WHERE %3 AND NOT %4)", commas(context.dialect.quotedAll(columns, "t.")),
            context.target(), context.isRealRow(), placeholderCondition(context));
    Verdict verdict(context, context.database.count(rows));
    takeAggregates(checks, verdict, [&](const Judged &) { return QString(rows); });
    if (checks.isEmpty()) {
        verdict.conclude();
        return;
    }

    QStringList values;
    for (const Judged &judged : std::as_const(checks))
        values.append(sql("%1 AS %2", judged.fails, judged.flag));
    const QString table =
        context
            .materialise("failed", resultColumns(context.stored.columns) + flagColumns(checks),
                         sql("SELECT * FROM (SELECT t.*, %1\nFROM %2 AS t) AS f WHERE %3 > 0", commas(values),
                             rows, texts(namesOf(flagColumns(checks))).join(" + ")))
            .table;
    const Column &telling =
        *findNamed(context.stored.columns, context.table.isKeyed() ? Name("source_id") : columns.first());
    const QString value =
        context.dialect.spelled({context.dialect.quoted(telling.name), telling.type}, Spelling::Fixed);
    for (const Judged &judged : std::as_const(checks)) {
        verdict.judgeRows(judged, failed[judged.index] = {table, judged.flag + " = 1"},
                          {value + context.dialect.byteOrder(), "0", "0"}, [&](const Record &row) {
                              return Tr::tr("the row with %1 %2")
                                  .arg(telling.name.text(),
                                       row[0].isNull() ? QString("NULL") : quotedValue(row[0]));
                          });
    }
    verdict.conclude();
}

} // namespace starwright
