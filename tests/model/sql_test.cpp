#include "model/sql/lexer.h"
#include "model/sql/references.h"

#include <QTest>

using namespace starwright;

namespace {

/// Such as `w:select q:a b`, with a `!` after a token that is not closed.
QString describedTokens(const QString &sql)
{
    QStringList parts;
    for (const SqlToken &token : tokenize(sql))
        parts.append(QString("wqsncy")[int(token.kind)] + (u':' + token.value) + (token.isClosed ? "" : "!"));
    return parts.join(u' ');
}

/// A `+` follows a table with an alias, and a `.` a column's qualifier.
QString describedReferences(const QString &sql)
{
    QStringList parts;
    for (const SqlReference &reference : sqlReferences(sql))
        parts.append(reference.name.text() + QStringList{"", "+", "."}[int(reference.use)]);
    return parts.join(", ");
}

} // namespace

class SqlTest : public QObject
{
    Q_OBJECT

private slots:
    void splitsText_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *sql, const char *expected) { QTest::newRow(sql) << sql << expected; };
        row("'it''s' x", "s:'it''s' w:x");
        row("'a\\' x", "s:'a\\' w:x");
        row("E'a\\'b' x", "s:E'a\\'b' w:x");
        row("$$a'b$$ $t1$ $$ $t1$ $1", "s:$$a'b$$ s:$t1$ $$ $t1$ y:$ n:1");
        row("\"a\"\"b\" `c d` , [e f]", "q:a\"b q:c d y:, q:e f");
        row("STG.[Order Details] [od]", "w:STG y:. q:Order Details q:od");
        row("select[a]", "w:select q:a");
        row("tags[i][2]", "w:tags y:[ w:i y:] y:[ n:2 y:]");
        row("ARRAY [[a],[b]]", "w:ARRAY y:[ y:[ w:a y:] y:, y:[ w:b y:] y:]");
        row("x::int[]", "w:x y::: w:int y:[ y:]");
        row("a -- b\nc", "w:a c:-- b w:c");
        row("/* a /* b */ c */ d", "c:/* a /* b */ c */ w:d");
        row("/* a /* b */ c", "c:/* a /* b */ w:c");
        row("Größe 名前 a$b", "w:Größe w:名前 w:a$b");
        row("1.5e-3-.5<=0x1e-2", "n:1.5e-3 y:- n:.5 y:<= n:0x1e y:- n:2");
        row("'open", "s:'open!");
        row("\"open", "q:open!");
        row("[open", "q:open!");
        row("/* open", "c:/* open!");
        row("E'\\", "s:E'\\!");
    }

    void splitsText()
    {
        QFETCH(QString, sql);
        QTEST(describedTokens(sql), "expected");
    }

    void findsReferences_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *sql, const char *expected) { QTest::newRow(sql) << sql << expected; };
        row("SELECT * FROM A.B b LEFT JOIN C.D ON b.x = D.x WHERE f(a, b) ORDER BY a, b", "A.B+, C.D");
        row("SELECT a, b FROM A.B, C.D AS d, (SELECT 1 FROM E.F) e, G.H GROUP BY a, b",
            "A.B, C.D+, E.F, G.H");
        row("SELECT 1 FROM A.B JOIN C.D USING (a, b), E.F", "A.B, C.D, E.F");
        row("SELECT 1 FROM ((A.B b JOIN C.D ON true) JOIN E.F ON x IN (y, z))", "A.B+, C.D, E.F");
        row("SELECT (SELECT max(x) FROM A.B), y FROM C.D UNION SELECT x, y FROM E.F", "A.B, C.D, E.F");
        row("WITH a (x, y) AS (SELECT 1 FROM A.B), b AS (SELECT 1 FROM a) SELECT x, y FROM b, c", "A.B, c");
        row("WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT * FROM N", "");
        row("SELECT 1 FROM (WITH a AS (SELECT 1) SELECT * FROM a) b, a", "a");
        row("SELECT a IS DISTINCT FROM b, c FROM A.B JOIN C.D ON a IS NOT DISTINCT FROM b", "A.B, C.D");
        row("SELECT EXTRACT(year FROM o.d), SUBSTRING(a FROM 1 FOR 2), TRIM(BOTH 'x' FROM b) FROM A.B",
            "A.B");
        row("SELECT 1 FROM \"STG\".\"Order Details\", \"STG.Order Lines\" l, STG.[a.b]",
            "STG.Order Details, STG.Order Lines+, STG.a.b");
        row("SELECT 1 FROM json_each(x) j, LATERAL (SELECT 1 FROM A.B) l, pg_catalog.unnest(y) WITH "
            "ORDINALITY, C.D",
            "A.B, C.D");
        row("SELECT * FROM (VALUES (a), (b)) v, A.B", "A.B");
        row("SELECT A.B.x, A.B.*, \"A.B\".y, B.z FROM A.B", "A.B., A.B., A.B., A.B");
        row("SELECT 'FROM X.Y', t.from, u /* FROM X.Y */ FROM /* c */ A.B -- JOIN X.Y", "A.B");
        row("SELECT 1 FROM Order.Group JOIN A.B ON x = ANY(ARRAY[a, b])", "Order.Group, A.B");
        row("SELECT 1 FROM A.B JOIN C.D ON offset = 1 AND window > 2 JOIN E.F ON true", "A.B, C.D, E.F");
        row("SELECT 1 FROM A.B WINDOW v AS (), w AS ()", "A.B");
        row("SELECT 1 FROM A.B WHERE x IN (TABLE C.D)", "A.B, C.D");
        row(")) SELECT FROM , JOIN (", "");
    }

    void findsReferences()
    {
        QFETCH(QString, sql);
        QTEST(describedReferences(sql), "expected");
    }

    void referenceSpansItsWholeName()
    {
        const QString sql = "SELECT 1 FROM STG . \"Order Details\" d";
        const SqlReference reference = sqlReferences(sql).value(0);
        QCOMPARE(sql.mid(reference.start, reference.length), "STG . \"Order Details\"");
    }

    void namesAreQuotedOnlyWhereNeeded()
    {
        QCOMPARE(sqlObjectSpelling("STG.Orders"), "STG.Orders");
        QCOMPARE(sqlObjectSpelling("STG.Order"), "STG.\"Order\"");
        QCOMPARE(sqlObjectSpelling("1st.a\"b.c"), "\"1st\".\"a\"\"b.c\"");
    }
};

QTEST_GUILESS_MAIN(SqlTest)
#include "sql_test.moc"
