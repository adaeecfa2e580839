#include "tests/ui/chain/chainbench.h"
#include "ui/checks/checksdialog.h"

using namespace starwright;

namespace {

QString summaryAt(const QWidget &window, int row)
{
    return drive::control<QListWidget>(window, "List of checks")->item(row)->toolTip();
}

} // namespace

class StepSettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void conditionIsRecognised_data()
    {
        QTest::addColumn<QString>("condition");
        QTest::addColumn<CheckKind>("kind");
        using enum CheckKind;
        const QList<std::pair<const char *, CheckKind>> cases = {
            {"email IS NOT NULL", NotNull},
            {R"("order" IS NOT NULL)", NotNull},
            {"amount BETWEEN -5 AND 100.5", Range},
            {"amount IS NULL OR amount <= 9", Range},
            {"day >= '2025-01-01'", Range},
            {"status IN ('a', 'it''s, b')", AllowedValues},
            {"flag IS NULL OR flag IN (TRUE)", AllowedValues},
            {"matches(code, '^[A-Z]{3}$')", Pattern},
            {"count(*) OVER (PARTITION BY email) = 1", Unique},
            {R"(a IS NULL OR "b c" IS NULL OR count(*) OVER (PARTITION BY a, "b c") = 1)", Unique},
            {"count(*) >= 100", RowCount},
            {"count(*) BETWEEN 1 AND 5", RowCount},
            {"amount > 0", OwnSql},
            {"a IS NULL OR b >= 0", OwnSql},
            {"a >= 0 AND a <= 5", OwnSql},
            {"a BETWEEN b AND 5", OwnSql},
            {"a NOT IN (1)", OwnSql},
            {"a >= 0 -- why", OwnSql},
            {"a IN ('open", OwnSql},
            {"", OwnSql}};
        for (const auto &[condition, kind] : cases)
            QTest::addRow("[%s]", condition) << condition << kind;
    }

    void conditionIsRecognised()
    {
        QFETCH(QString, condition);
        QFETCH(CheckKind, kind);
        QCOMPARE(ruleOf(condition).kind, kind);
        QCOMPARE(conditionOf(ruleOf(condition)), condition);
        QCOMPARE(ruleOf("  " + condition.toLower()).kind, kind);
    }

    void literalsHaveTheStoredSpelling()
    {
        QCOMPARE(*checkLiteral("2025-01-31", Type{TypeKind::Timestamp}), "'2025-01-31 00:00:00'");
        QCOMPARE(*checkLiteral("2025-01-31T18:00+01:00", Type{TypeKind::TimestampTz}),
                 "'2025-01-31 17:00:00'");
        QCOMPARE(*checkLiteral("True", Type{TypeKind::Boolean}), "TRUE");
        QCOMPARE(*checkLiteral("007", Type{TypeKind::Text}), "'007'");
        QCOMPARE(*checkLiteral("O'Neill", Type{TypeKind::Text}), "'O''Neill'");
        QVERIFY(!checkLiteral("1,5", Type{TypeKind::Real}));
        QVERIFY(!checkLiteral("31.01.2025", Type{TypeKind::Date}));
    }

    void usualChecksAreClickedAndCounted()
    {
        ChainBench bench;
        QVERIFY(addCheck(*bench.inspector, "Not null"));
        auto &dialog = bench.dialog<ChecksDialog>();
        QVERIFY(drive::choose(dialog, "Column", "email"));
        VERIFY_SHOWS(dialog, "2 failures in 5 rows");
        QTRY_COMPARE(shownColumn(dialog, "name"), "Bo Ed");

        QVERIFY(addCheck(dialog, "Range") && drive::choose(dialog, "Column", "since"));
        QVERIFY(drive::type(dialog, "At most", "tomorrow"));
        VERIFY_SHOWS(dialog, "“tomorrow” is no date");
        QVERIFY(drive::type(dialog, "At most", "2030-01-01"));
        QVERIFY(drive::type(dialog, "At least", "2031-01-01"));
        VERIFY_SHOWS(dialog, "No value is at least 2031-01-01 and at most 2030-01-01.");
        QVERIFY(drive::type(dialog, "At least", "1900-01-01"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Cy");

        QVERIFY(addCheck(dialog, "Allowed values") && drive::choose(dialog, "Column", "segment"));
        QVERIFY(drive::type(dialog, "Values", "Home\nOffice")
                && drive::choose(dialog, "On failure", "Quarantine"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Cy Di");

        QVERIFY(addCheck(dialog, "Pattern") && drive::choose(dialog, "Column", "email"));
        QVERIFY(drive::type(dialog, "Regular expression", "^[^@]+@"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Cy");
        QVERIFY(drive::click(dialog, "Empty values (NULL) pass"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Bo Cy Ed");

        QVERIFY(addCheck(dialog, "Unique") && drive::toggleColumns(dialog, "Columns", {"email"}));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Ann Di");

        QVERIFY(addCheck(dialog, "Row count") && drive::type(dialog, "At least", "100"));
        QVERIFY(!drive::choose(dialog, "On failure", "Quarantine")
                && drive::choose(dialog, "On failure", "Warn"));
        VERIFY_SHOWS(dialog, "Fails for the 5 rows together");
        dialog.showCheck(2);
        QTRY_COMPARE(shownColumn(dialog, "name"), "Cy Di");
        QCOMPARE(drive::control<QPlainTextEdit>(dialog, "Values")->toPlainText(), "Home\nOffice");
        screenshotBothThemes(dialog, "checks");

        QVERIFY(bench.load().checks.isEmpty());
        QVERIFY(drive::click(dialog, "Save Checks"));
        using enum CheckAction;
        const auto before = CheckTime::Before;
        QCOMPARE(bench.load().checks,
                 QList<Check>(
                     {{"email is not null", "email IS NOT NULL"},
                      {"since is in range", "since IS NULL OR since BETWEEN '1900-01-01' AND '2030-01-01'"},
                      {"segment is an allowed value", "segment IS NULL OR segment IN ('Home', 'Office')",
                       before, Quarantine},
                      {"email matches its pattern", "matches(email, '^[^@]+@')"},
                      {"email is unique", "email IS NULL OR count(*) OVER (PARTITION BY email) = 1"},
                      {"Row count is in range", "count(*) >= 100", before, Warn}}));
        bench.window.resize(1280, 1500);
        screenshotBothThemes(*bench.inspector, "step-settings");
        bench.document.undoStack().undo();
        QVERIFY(bench.load().checks.isEmpty());
    }

    void invalidConditionIsAProblemAtItsFieldAndTheOthersAreCounted()
    {
        ChainBench bench;
        const Check kept = {"Has mail", "EMAIL  is not null"};
        bench.change([&](Load &load) { load.checks = {kept}; });
        QVERIFY(addCheck(*bench.inspector, "Own SQL"));
        auto &dialog = bench.dialog<ChecksDialog>();
        QVERIFY(drive::click(dialog, "Save Checks"));
        VERIFY_SHOWS(dialog, "Complete this check, or remove it.");
        QVERIFY(drive::type(dialog, "Condition", "nmae <> ''"));
        VERIFY_SHOWS(dialog, "The condition cannot run");
        VERIFY_SHOWS(*drive::control(dialog, "Condition")->parentWidget()->parentWidget(), "nmae");
        QVERIFY2(summaryAt(dialog, 0).contains("2 failures"), qPrintable(summaryAt(dialog, 0)));
        screenshotBothThemes(dialog, "checks-invalid");

        QVERIFY(drive::type(dialog, "Condition", "name <> 'Bo'") && drive::choose(dialog, "When", "After"));
        QTRY_COMPARE(shownColumn(dialog, "name"), "Bo");
        QVERIFY(drive::click(dialog, "Remove") && drive::click(dialog, "Save Checks"));
        QCOMPARE(bench.load().checks, {kept});
    }

    void stepsAreOfferedOnlyWhereTheyCanRun()
    {
        ChainBench bench;
        const auto offered = [&bench](const Name &load) {
            bench.document.select({ObjectKind::Load, load});
            QStringList labels = {"Deduplication", "Delete detection", "Incremental column", "Look back",
                                  "Bad rows",      "Valid from",       "Further inputs"};
            labels.removeIf([&](const QString &label) { return !drive::control(*bench.inspector, label); });
            return labels.join(", ");
        };
        QCOMPARE(offered("Customers_shop"),
                 "Deduplication, Delete detection, Incremental column, Bad rows, Valid from");
        QCOMPARE(offered("Sales_shop"), "Deduplication, Delete detection, Bad rows");
        QCOMPARE(offered("Targets_persist"), "Deduplication, Bad rows");
        QVERIFY(!drive::choose(*bench.inspector, "Deduplication", "Latest"));
        QVERIFY(drive::choose(*bench.inspector, "Type", "Manual"));
        QCOMPARE(offered("Targets_persist"), "");
    }

    void incrementalDimensionNeedsAWayToFindDeletes()
    {
        ChainBench bench;
        QWidget &pane = *bench.inspector;
        QVERIFY(!bench.controller.rereadAction()->isEnabled());
        QVERIFY(drive::choose(pane, "Incremental column", "since"));
        QVERIFY(drive::type(pane, "Look back", "2\n"));
        QCOMPARE(bench.load().lookBack, LookBack({2, LookBackUnit::Days}));
        QVERIFY(bench.controller.rereadAction()->isEnabled());
        VERIFY_SHOWS(pane, "a missing key is no delete");

        QVERIFY(drive::choose(pane, "Delete detection", "Indicator"));
        bench.settle();
        QVERIFY(drive::type(pane, "Indicator", "segment = 'Gone'\n"));
        QCOMPARE(bench.load().deleteDetection, DeleteDetection({"segment = 'Gone'"}));
        bench.settle();
        QCOMPARE(bench.document.analysis().problems, Problems());

        QVERIFY(drive::choose(pane, "Delete detection", "Keys from another input"));
        bench.settle();
        QVERIFY(drive::choose(pane, "Keys from", "DWH.V_Customer"));
        QCOMPARE(bench.load().deleteDetection, DeleteDetection({{}, "DWH.V_Customer"}));
        QVERIFY(drive::choose(pane, "Incremental column", "None"));
        QCOMPARE(bench.load().lookBack, LookBack());
        QVERIFY(drive::choose(pane, "Delete detection", "Missing key"));
        QCOMPARE(bench.load().deleteDetection, DeleteDetection());
    }

    void validFromAllowsFurtherInputs()
    {
        ChainBench bench;
        QVERIFY(drive::choose(*bench.inspector, "Valid from", "since"));
        QVERIFY(drive::toggleColumns(*bench.inspector, "Further inputs", {"STG.Customers"}));
        QCOMPARE(bench.load().validFrom, "since");
        QCOMPARE(bench.load().from, Names({"DWH.V_Customer", "STG.Customers"}));
    }
};

QTEST_MAIN(StepSettingsTest)
#include "settings_test.moc"
