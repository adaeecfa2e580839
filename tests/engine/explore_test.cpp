#include "engine/explore/totals.h"
#include "tests/support/warehousetest.h"

using namespace starwright;

class ExploreTest : public WarehouseTest
{
    Q_OBJECT

    Result<FactTotals> totalled(const QString &measure, const QString &axis)
    {
        const Project model = project();
        const Table &fact = *model.table("STAR.Sales");
        const QList<FactMeasure> measures = measuresOf(fact);
        const QList<FactAxis> axes = axesOf(model, fact);
        return totalFact(
            model, fact.name,
            measures.at(std::ranges::find(measures, measure, &FactMeasure::label) - measures.begin()),
            axes.at(std::ranges::find(axes, axis, &FactAxis::label) - axes.begin()), m_job);
    }

    static QString spelled(const QList<FactGroup> &groups)
    {
        QStringList lines;
        for (const FactGroup &group : groups)
            lines.append(sql("%1 %2 (%3)", group.label, group.value.value_or("NULL"), group.rows));
        return lines.join(" | ");
    }

    QString answer(const QString &measure, const QString &axis)
    {
        const Result<FactTotals> totals = totalled(measure, axis);
        return totals ? spelled(totals->groups + QList{totals->total}) : totals.problem().details;
    }

    /// Each row has a product, its version, and the measures.
    void insertSales(const QString &rows)
    {
        alter("INSERT INTO {STAR.Sales} (surrogate_key, snapshot_date, product, version, amount, price, low, "
              "big) "
              + rows);
    }

private slots:
    void initTestCase_data() { addDatabaseRows(); }

    void init()
    {
        m_folder.reset();
        startAfresh();
        if (!m_folder)
            return;
        play(R"(
source STG.Products
  id integer
  category text
table STAR.Product {"kind": "dimension", "storeHistory": true}
  category text
table STAR.Sales {"kind": "fact"}
  product -> STAR.Product
  version -> STAR.Product_History
  amount decimal(12,2) {"measure": "sum"}
  price decimal(12,2) {"measure": "avg"}
  low integer {"measure": "min"}
  big decimal(30,6) {"measure": "sum"}
load Products {"from": "STG.Products", "into": "STAR.Product", "pattern": "full-reload", "sourceId": ["id"]}
given STG.Products
  id | category
  1  | Tea
  2  | Coffee
  3  | NULL
run at 2026-03-01 06:00
given STG.Products
  id | category
  1  | Herbs
  2  | Coffee
  3  | NULL
run at 2026-03-02 06:00)");
    }

    void everyRowIsInOneGroup()
    {
        insertSales(
            "VALUES (1, '2025-12-31', 1, 1, 0.10, 1.00, 5, NULL), (2, '2026-01-01', 1, 4, 0.20, 2.00, 4, "
            "NULL),"
            "(3, '2026-03-31', 2, 2, 7.00, 2.00, -3, NULL), (4, '2026-04-01', 3, 3, -1.05, NULL, NULL, NULL),"
            "(5, NULL, 0, 0, 2.00, NULL, 9, NULL), (6, '2026-04-01', 99, 99, NULL, NULL, 8, NULL)");
        QCOMPARE(answer("Sum of amount", "product · category"),
                 "Coffee 7.00 (1) | Herbs 0.30 (2) | NULL -1.05 (1) | Unknown member 2.00 (2) | All rows "
                 "8.25 (6)");
        QCOMPARE(
            answer("Sum of amount", "version · category"),
            "Coffee 7.00 (1) | Herbs 0.20 (1) | Tea 0.10 (1) | NULL -1.05 (1) | Unknown member 2.00 (2) | "
            "All rows 8.25 (6)");
        QCOMPARE(answer("Average of price", "snapshot_date by year"),
                 "2025 1.0000 (1) | 2026 2.0000 (4) | NULL NULL (1) | All rows 1.6667 (6)");
        QCOMPARE(answer("Minimum of low", "snapshot_date by quarter"),
                 "2025-Q4 5 (1) | 2026-Q1 -3 (2) | 2026-Q2 8 (2) | NULL 9 (1) | All rows -3 (6)");
        QCOMPARE(
            answer("Number of rows", "snapshot_date by month"),
            "2025-12 1 (1) | 2026-01 1 (1) | 2026-03 1 (1) | 2026-04 2 (2) | NULL 1 (1) | All rows 6 (6)");
    }

    void sumsLoseNoDigit()
    {
        insertSales(
            "SELECT i, '2026-01-01', 1, 1, 9999999.99, 0, 0, CASE WHEN i = 1 THEN -0.000001 ELSE "
            "123456789012.345 END FROM (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
            "WHERE i < 100001) SELECT i FROM n) AS n");
        QCOMPARE(answer("Sum of amount", "snapshot_date by day"),
                 "2026-01-01 1000009998999.99 (100001) | All rows 1000009998999.99 (100001)");
        QCOMPARE(answer("Sum of big", "product · category"),
                 "Herbs 12345678901234499.999999 (100001) | All rows 12345678901234499.999999 (100001)");
    }

    void membersPastTheTopAreSummedUp()
    {
        QCOMPARE(answer("Sum of amount", "source_system_id"), "All rows NULL (0)");
        insertSales(
            "SELECT i, '2026-01-01', 1, 1, i, 0, 0, 0 FROM (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL "
            "SELECT i + 1 FROM n WHERE i < 1010) SELECT i FROM n) AS n");
        alter("UPDATE {STAR.Sales} SET source_system_id = 's' || surrogate_key");
        const Result<FactTotals> totals = totalled("Sum of amount", "source_system_id");
        VERIFY_RESULT(totals);
        QCOMPARE(spelled(totals->charted.mid(11)), "s999 999.00 (1) | All 998 others 498501.00 (998)");
        QCOMPARE(spelled(totals->groups.mid(999)), "s11 11.00 (1) | All 10 others 55.00 (10)");
        QCOMPARE(totals->total.value, "510555.00");
    }
};

QTEST_GUILESS_MAIN(ExploreTest)
#include "explore_test.moc"
